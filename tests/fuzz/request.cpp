// The input is a request: a path and then NAME=VALUE, a line each, and after an empty line a body.

#include "frontends/explorer/explorer.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "fuzz/fuzz.h"
#include "support/schema.h"

namespace chaosmap::fuzz {
namespace {

using explorer::HttpRequest;
using explorer::Reply;

/// Takes what comes before the separator, or all of it.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + separator.size(), text.size()));
  return part;
}

HttpRequest request_of(std::string_view input) {
  std::string_view head = take_until(input, "\n\n");
  HttpRequest request{.path = std::string(take_until(head, "\n")), .body = input};
  while (!head.empty()) {
    std::string_view field = take_until(head, "\n");
    const std::string_view name = take_until(field, "=");
    request.query.emplace_back(name, field);
  }
  return request;
}

/// Nothing if the work outlasts a little patience.
std::optional<Reply> answer(HttpRequest request) {
  static const Processor processor = choose_processor({.backend = "cpu", .threads = "1"});
  static explorer::Explorer explorer(test::blank_recipe(), processor, 1 << 20);
  request.wanted = [patience = 45]() mutable { return --patience > 0; };
  try {
    Reply reply = explorer.answer(request);
    const auto take = [&](std::string_view bytes) { reply.body += bytes; };
    if (reply.work) reply.work(take, request.wanted);
    return reply;
  } catch (const Interrupted&) {
    return std::nullopt;
  }
}

}  // namespace

void check(std::string_view input) {
  const HttpRequest request = request_of(input);
  const std::optional<Reply> reply = answer(request);
  if (!reply) return;
  require(reply->status == 200 || reply->status == 400 || reply->status == 404);
  if (!reply->type.starts_with("application/json")) return;

  const auto json = nlohmann::json::parse(reply->body);
  if (reply->status != 200 || request.path != "/api/view") return;
  // A view's address must lead back to it.
  const auto again = answer({"/api/view", json.at("address").get<explorer::Fields>()});
  require(!again || again->body == reply->body);
}

}  // namespace chaosmap::fuzz
