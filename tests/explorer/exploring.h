// An explorer that tests ask directly, with no HTTP.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "features/render/render.h"
#include "frontends/explorer/explorer.h"
#include "support/maps.h"
#include "support/schema.h"
#include "support/scratch.h"

namespace chaosmap::test {

using explorer::Explorer;
using explorer::Fields;
using explorer::Reply;
using Json = nlohmann::json;

class Exploring : public testing::Test {
 protected:
  /// `words` is a query, as in "size=31x17 tile=0,0".
  static Fields query_of(const std::string& words, Fields fields = {}) {
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
      fields.emplace_back(word.substr(0, word.find('=')), word.substr(word.find('=') + 1));
    }
    return fields;
  }

  static Reply finished(Reply reply) {
    const auto take = [&](std::string_view bytes) { reply.body += bytes; };
    if (reply.work) reply.work(take, [] { return true; });
    return reply;
  }

  Reply ask(const std::string& path, const std::string& words, std::string_view body = "") {
    return finished(explorer_.answer({path, query_of(words), body}));
  }

  Json json(const std::string& route, const std::string& words, std::string_view body = "") {
    return json_of(ask("/api/" + route, words, body), 200);
  }

  static Json json_of(const Reply& reply, int status) {
    EXPECT_EQ(reply.status, status) << reply.body;
    return Json::parse(reply.body);
  }

  /// Asks with the address in an earlier reply, some `words`, and fields that may have spaces.
  Json after(const Json& reply, const std::string& route, const std::string& words,
             const Fields& more = {}, int status = 200) {
    Fields fields = query_of(words, reply.at("address").get<Fields>());
    fields.insert(fields.end(), more.begin(), more.end());
    return json_of(finished(explorer_.answer({"/api/" + route, fields})), status);
  }

  static std::string words_of(const Json& reply) {
    std::string words;
    for (const auto& [name, value] : reply.at("address").get<Fields>()) {
      words += fmt::format("{}{}={}", words.empty() ? "" : " ", name, value);
    }
    return words;
  }

  std::string address_after(const std::string& words) { return words_of(json("view", words)); }

  /// The view's tiles, put together.
  Map whole(const std::string& words, int shrink = 1) {
    const Json view = json("view", words);
    const int side = view.at("tileSide");
    const int width = (view.at("width").get<int>() + shrink - 1) / shrink;
    const int height = (view.at("height").get<int>() + shrink - 1) / shrink;
    const bool verified = shrink == 1 && plan_of(words).verifies();
    Tile all({0, 0, width, height}, verified);
    for (int top = 0; top < height; top += side) {
      for (int left = 0; left < width; left += side) {
        Tile tile({left, top, std::min(side, width - left), std::min(side, height - top)},
                  verified);
        std::istringstream bytes(ask("/api/tile", fmt::format("{} shrink={} tile={},{}", words,
                                                              shrink, left / side, top / side))
                                     .body);
        const auto read = [&](auto& items) {
          bytes.read(reinterpret_cast<char*>(items.data()), std::ssize(items) * sizeof(items[0]));
        };
        read(tile.value_bytes);
        read(tile.status);
        read(tile.confirmed);
        EXPECT_TRUE(bytes.good() && bytes.peek() == EOF);
        all.copy_from(tile);
      }
    }
    Map map;
    map.append(all.band());
    return map;
  }

  std::string rendered(const std::string& words) const {
    const Scratch scratch;
    Progress progress;
    Render(recipe_of(words), {.picture = scratch / "map.png"}).run(processor_, progress);
    return contents(scratch / "map.png");
  }

  std::int64_t tiles_computed() { return json("figures", "").at("tilesComputed"); }

  Processor processor_ = choose_processor({.backend = "cpu"});
  Explorer explorer_{recipe_of("model=rods size=64"), processor_};
};

}  // namespace chaosmap::test
