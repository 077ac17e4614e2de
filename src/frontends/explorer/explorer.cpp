#include "frontends/explorer/explorer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "base/errors.h"
#include "frontends/explorer/describe.h"
#include "frontends/explorer/edit.h"
#include "frontends/explorer/page_files.h"
#include "frontends/explorer/swing.h"
#include "output/recipe_file.h"
#include "output/style.h"
#include "plan/reframe.h"

namespace chaosmap::explorer {
namespace {

std::string type_of(std::string_view file) {
  if (file.ends_with(".html")) return "text/html; charset=utf-8";
  if (file.ends_with(".css")) return "text/css; charset=utf-8";
  return file.ends_with(".js") ? "text/javascript; charset=utf-8" : "image/svg+xml";
}

/// A path is only ever compared with the names of the files that are built in.
Reply page(const std::string& path) {
  for (const PageFile& file : page_files()) {
    if (path == fmt::format("/{}", file.name == "index.html" ? "" : file.name)) {
      return {.type = type_of(file.name), .body = std::string(file.bytes)};
    }
  }
  return {.status = 404, .body = describe_refusal("there is nothing at " + quote(path))};
}

/// Each sample's first value as a double, then a byte for each status, and then for each
/// confirmation if any.
std::string bytes_of(const Tile& tile) {
  std::string bytes;
  const auto append = [&](const auto& items) {
    bytes.append(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
  };
  append(first_channel(tile.band()));
  append(tile.status);
  append(tile.confirmed);
  return bytes;
}

Subwindow frame_of(const std::vector<double>& edges) {
  const auto is_near = [](double edge) { return std::abs(edge) <= 1e40; };
  if (edges[0] < edges[1] && edges[2] < edges[3] && std::ranges::all_of(edges, is_near)) {
    return {{edges[0], edges[1]}, {edges[2], edges[3]}};
  }
  throw InvalidSetting("frame", fmt::to_string(fmt::join(edges, ",")),
                       "must be LEFT,RIGHT,BOTTOM,TOP, each pair ascending and within 1e40");
}

Reply open(const HttpRequest& request, const SharedSchema& schema) {
  std::istringstream file{std::string(request.body)};
  const std::string name = Query(request.query).take("name");
  const Recipe recipe = read_recipe(file, name, schema);
  if (recipe.schema() != schema) {
    throw BadInput(
        fmt::format("{} is of another system; to see it, run chaosmap explore with it as --recipe",
                    quote(name)));
  }
  return {.body = describe_address(faithful_address_of(recipe))};
}

}  // namespace

Explorer::Explorer(const Recipe& start, const Processor& processor, std::int64_t cache_bytes)
    : schema_(start.schema()),
      processor_(processor),
      min_batch_size_(processor.backend->min_batch_size()),
      start_(faithful_address_of(start)),
      tiles_(processor, cache_bytes) {
  view(Query({}));
}

Reply Explorer::answer(const HttpRequest& request) {
  try {
    return route(request);
  } catch (const InvalidSetting& error) {
    return {.status = 400, .body = describe_refusal(error.what(), error.setting())};
  } catch (const BadInput& error) {
    return {.status = 400, .body = describe_refusal(error.what())};
  }
}

Reply Explorer::route(const HttpRequest& request) {
  const std::string& path = request.path;
  if (path == "/api/setup")
    return {.body = describe_setup(*schema_, start_, processor_.description())};
  if (path == "/api/view") return view(Query(request.query));
  if (path == "/api/tile") return tile(Query(request.query));
  if (path == "/api/start") return start(Query(request.query));
  if (path == "/api/swing") return swing(Query(request.query));
  if (path == "/api/picture") return picture(Query(request.query));
  if (path == "/api/open") return open(request, schema_);
  if (path == "/api/figures") return {.body = describe_figures(tiles_.figures(), swings_.load())};
  return page(path);
}

Reply Explorer::view(Query query) const {
  if (query.is_empty()) query = Query(start_);
  const auto edges = query.take_numbers("frame", 4);
  const Recipe changes = query.take_recipe(schema_, "set.");
  Recipe recipe = query.take_recipe(schema_);
  if (edges) recipe = reframed(std::move(recipe), frame_of(*edges));
  // Through its address, so that it is the very recipe that later requests will bring.
  recipe = Query(address_of(edited(std::move(recipe), changes))).take_recipe(schema_);
  TiledView view = view_of(recipe);
  const ColorMap colors = resolve_colors(view.plan);
  return {.body = describe_view(recipe, view, colors)};
}

Reply Explorer::tile(Query query) {
  const std::vector<double> place = query.take_numbers("tile", 2).value_or(std::vector{0.0, 0.0});
  const double shrink = query.take_numbers("shrink", 1).value_or(std::vector{1.0}).front();
  TiledView view = view_of(query.take_recipe(schema_));
  if (std::ranges::count(view.shrinks, shrink) == 0) {
    throw InvalidSetting("shrink", fmt::to_string(shrink),
                         fmt::format("must be one of {}", fmt::join(view.shrinks, ", ")));
  }
  if (shrink > 1) view = view.preview(static_cast<int>(shrink));
  const Region region = view.tile_at(place[0], place[1]);
  return {.type = "application/octet-stream", .work = [this, view, region](const Wanted& wanted) {
            return bytes_of(*tiles_.tile(view, region, wanted));
          }};
}

Reply Explorer::start(Query query) const {
  const std::string pixel = query.take("pixel");
  const TiledView view = view_of(query.take_recipe(schema_));
  return {.body = describe_start(view, sample_at(pixel, view.plan.recipe))};
}

Reply Explorer::swing(Query query) {
  const std::string pixel = query.take("pixel");
  const TracePlan plan = plan_trace(view_of(query.take_recipe(schema_)).plan.recipe, pixel);
  return {.work = [this, plan](const Wanted& wanted) {
    std::string json;
    swings_.run([&](Backend& cpu, Progress& progress) { json = swing_of(plan, cpu, progress); },
                wanted);
    return json;
  }};
}

Reply Explorer::picture(Query query) {
  TiledView view = view_of(query.take_recipe(schema_));
  resolve_colors(view.plan);  // Called only so that it throws for bad settings.
  return {.type = "image/png",
          .work = [this, view](const Wanted& wanted) { return tiles_.picture(view, wanted); }};
}

}  // namespace chaosmap::explorer
