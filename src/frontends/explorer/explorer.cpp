#include "frontends/explorer/explorer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "frontends/explorer/crossings.h"
#include "frontends/explorer/describe.h"
#include "frontends/explorer/navigation.h"
#include "frontends/explorer/page_files.h"
#include "frontends/explorer/picture.h"
#include "frontends/explorer/place.h"
#include "frontends/explorer/search.h"
#include "frontends/explorer/start.h"
#include "frontends/explorer/swing.h"
#include "frontends/explorer/tile_image.h"
#include "frontends/explorer/window.h"
#include "plan/view.h"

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

/// The fields `tile` and `shrink`.
class TileRequest {
 public:
  explicit TileRequest(Query& query)
      : place_(query.take_numbers("tile", 2).value_or(std::vector{0.0, 0.0})),
        shrink_(query.take_numbers("shrink", 1).value_or(std::vector{1.0}).front()) {}

  /// Throws InvalidSetting unless the shrink is one of these.
  template <class Number>
  double shrink_among(const std::vector<Number>& passes) const {
    if (std::ranges::count(passes, shrink_) > 0) return shrink_;
    throw InvalidSetting("shrink", fmt::to_string(shrink_),
                         fmt::format("must be one of {}", fmt::join(passes, ", ")));
  }

  Region region_in(const TiledView& view) const { return view.tile_at(place_[0], place_[1]); }

 private:
  std::vector<double> place_;
  double shrink_;
};

SharedSource system_in(Query& query, Systems& systems) {
  const std::optional<std::string> field = query.take_if_there("system");
  return field ? systems.named(*field) : systems.first();
}

const std::string& clicked_in(const Address& address) {
  if (!address.start) throw BadInput("the request lacks start");
  return *address.start;
}

/// A refusal of a system's text points into the text that the request brought.
Reply refusal_of(const BadInput& error, Query query) {
  const std::string text =
      query.take_if_there("set.system").value_or(query.take_if_there("system").value_or(""));
  const std::optional<Fault> fault = fault_in(text, error);
  const bool is_of_system = fault || std::string_view(error.what()).starts_with("\"system\"");
  return {.status = 400,
          .body = describe_refusal(error.what(), is_of_system ? "system" : "", fault)};
}

}  // namespace

Explorer::Explorer(const Recipe& start, const Processor& processor, std::int64_t cache_bytes)
    : processor_(processor),
      min_batch_size_(processor.backend->min_batch_size()),
      systems_(start),
      planner_(processor.threads),
      start_(faithful_address_of(start, systems_, planner_, [] { return true; }).fields()),
      tiles_(processor, cache_bytes) {
  setup(Query(Fields{}));  // What it works out once is then ready for the first page.
  view(Query(Fields{}), [] { return true; });
}

Reply Explorer::answer(const HttpRequest& request) {
  try {
    return route(request);
  } catch (const InvalidSetting& error) {
    return {.status = 400, .body = describe_refusal(error.what(), error.setting())};
  } catch (const BadInput& error) {
    return refusal_of(error, Query(request.query));
  }
}

Reply Explorer::route(const HttpRequest& request) {
  const std::string& path = request.path;
  const Query query(request.query);
  const Wanted& wanted = request.wanted;
  if (path == "/api/setup") return setup(query);
  if (path == "/api/view") return view(query, wanted);
  if (path == "/api/tile") return tile(query, wanted);
  if (path == "/api/image") return image(query, wanted);
  if (path == "/api/start") return start(query, wanted);
  if (path == "/api/swing") return swing(query, wanted);
  if (path == "/api/seek") return seek(query, wanted);
  if (path == "/api/section") return section(query, wanted);
  if (path == "/api/picture") return picture(query, wanted);
  if (path == "/api/save") return save(query, wanted);
  if (path == "/api/progress") return progress(query);
  if (path == "/api/open") return open(query, request.body, wanted);
  if (path == "/api/figures")
    return {.body = describe_figures(tiles_.figures(), orbits_.load() + planner_.load())};
  return page(path);
}

TiledView Explorer::tiled(const Recipe& recipe, const Wanted& wanted) {
  return {planner_.resolve(recipe, wanted), min_batch_size_};
}

TiledView Explorer::shown(Query query, const Wanted& wanted) {
  return tiled(fit_to_show(read_address(std::move(query), systems_).recipe), wanted);
}

Reply Explorer::setup(Query query) {
  const SharedSource system = system_in(query, systems_);
  // A system from a file may have no window of its own, so it goes back to how it was started.
  const bool was_started_with =
      system == systems_.first() && system->base.schema()->table() != nullptr;
  const Fields usual = was_started_with ? start_ : Address{system, system->base}.fields();
  return {.body = describe_setup(*system, usual, processor_.description())};
}

Reply Explorer::view(Query query, const Wanted& wanted) {
  const Address address = Navigator{systems_, planner_, wanted}.next(std::move(query), start_);
  const TiledView view = tiled(fit_to_show(address.recipe), wanted);
  const std::shared_ptr<const ResolvedView> whole = planner_.resolve(address.recipe, wanted);
  return {.body = describe_view({address, whole->plan, view, view.passes(tiles_.cache_bytes()),
                                 planner_.flatness(*view.resolved, address.system->base, wanted)})};
}

Reply Explorer::tile(Query query, const Wanted& wanted) {
  const TileRequest request(query);
  const TiledView whole = shown(std::move(query), wanted);
  const TiledView view = whole.pass(request.shrink_among(whole.shrinks));
  return {.type = "application/octet-stream",
          .work = [this, view, region = request.region_in(view)](const Send& send,
                                                                 const Wanted& waits) {
            send(bytes_of(*tiles_.tile(view, region, waits)));
          }};
}

Reply Explorer::image(Query query, const Wanted& wanted) {
  const TileRequest request(query);
  const TiledView whole = shown(std::move(query), wanted);
  const double shrink = request.shrink_among(whole.passes(tiles_.cache_bytes()));
  const TiledView view = whole.pass(shrink);
  const int samples = shrink == anti_aliasing ? 2 : 1;
  const Region pixels = request.region_in(samples > 1 ? whole : view);
  return {.type = "application/octet-stream",
          .work = [this, view, pixels, samples](const Send& send, const Wanted& waits) {
            send(tile_image(tiles_, view, pixels, samples, waits));
          }};
}

Reply Explorer::start(Query query, const Wanted& wanted) {
  const std::string pixel = query.take("pixel");
  const TiledView view = shown(std::move(query), wanted);
  const SampleIndex index = sample_at(pixel, view.plan.recipe);
  Tile sample = view.blank({index.column, index.row, 1, 1});
  if (const auto known = tiles_.recall(view, view.tiles_under(sample.region).front())) {
    sample.copy_from(*known);
  } else {
    orbits_.run([&](Backend& cpu, Progress& own) { compute_tile(view.plan, sample, cpu, own); },
                wanted);
  }
  return {.body = describe_start(view, sample)};
}

Reply Explorer::swing(Query query, const Wanted& wanted) {
  const std::optional<std::string> pixel = query.take_if_there("pixel");
  const std::optional<std::string> near = query.take_if_there("neighbours");
  if (near && *near != "view") throw InvalidSetting("neighbours", *near, "can only be view");
  const Address address = read_address(std::move(query), systems_);
  const MapPlan map = planner_.resolve(fit_to_show(address.recipe), wanted)->plan;
  const std::string& clicked = pixel ? *pixel : clicked_in(address);
  TracePlan plan = pixel ? plan_pixel_of(map, clicked)
                         : plan_point_of(map, parse_start(map.recipe, clicked), clicked);
  if (near) keep_neighbours_in_view(plan, map.plane);
  return {.work = [this, plan](const Send& send, const Wanted& waits) {
    std::string json;
    orbits_.run([&](Backend& cpu, Progress& own) { json = swing_of(plan, cpu, own); }, waits);
    send(json);
  }};
}

Reply Explorer::seek(Query query, const Wanted& wanted) {
  const Point at = query.take_shares("at").value_or(Point{0.5, 0.5});
  const double zoom = query.take_numbers("zoom", 1).value_or(std::vector{1.0}).front();
  if (zoom < 0.01 || zoom > 1e6)
    throw InvalidSetting("zoom", fmt::to_string(zoom), "must be from 0.01 to 1e6");
  Address address = read_address(std::move(query), systems_);
  const std::shared_ptr<const ResolvedView> view = planner_.resolve(address.recipe, wanted);
  const Recipe from = Navigator{systems_, planner_, wanted}.with_attractors_kept(address.recipe);
  const Search search{at, zoom, magnification_of(from, address.system->base)};

  Found found{from};
  planner_.run([&](const Progress& own) { found = find_detail(from, view->plan, search, own); },
               wanted);
  address.recipe = found.recipe;
  return {.body = describe_found(address.fields(), found.kind,
                                 frame_within(view->plan.plane, plane_of(found.recipe)))};
}

Reply Explorer::section(Query query, const Wanted& wanted) {
  const Address address = read_address(std::move(query), systems_);
  const std::string& clicked = clicked_in(address);
  const std::shared_ptr<const ResolvedView> view =
      planner_.resolve(fit_to_show(address.recipe), wanted);
  Reply reply;
  orbits_.run([&](Backend& cpu,
                  Progress& own) { reply.body = crossings_of(view->plan, clicked, cpu, own); },
              wanted);
  return reply;
}

Reply Explorer::picture(Query query, const Wanted& wanted) {
  return {.type = "image/png",
          .work = [this, view = shown(std::move(query), wanted)](const Send& send,
                                                                 const Wanted& waits) {
            Progress unwatched;
            send_picture(tiles_, view, unwatched, send, waits);
          }};
}

Reply Explorer::save(Query query, const Wanted& wanted) {
  const bool only_checks = query.take_switch("check");
  const std::string job = query.take_if_there("job").value_or("");
  try {
    const Recipe recipe = read_address(std::move(query), systems_).recipe;
    check_picture_size(recipe);
    const TiledView view = tiled(recipe, wanted);
    saves_.check_room();
    if (only_checks) return {.body = "{}"};
    const auto ticket = saves_.begin(job, static_cast<double>(view.plan.samples()));
    const auto work = [this, view, ticket](const Send& send, const Wanted& waits) {
      Progress& own = ticket->progress();
      try {
        send_picture(tiles_, view, own, send, [&] { return !own.cancelled && waits(); });
      } catch (const Interrupted&) {
        ticket->end("cancelled");
        throw;
      } catch (const std::exception& error) {
        ticket->end("failed", error.what());
        throw;
      }
      ticket->end("done");
    };
    return {.type = "image/png", .file_name = recipe.text("map") + ".png", .work = work};
  } catch (const BadInput& error) {
    if (!only_checks) saves_.refuse(job, error.what());
    throw;
  }
}

Reply Explorer::progress(Query query) {
  const std::string job = query.take("job");
  if (query.take_switch("cancel")) saves_.cancel(job);
  return {.body = describe_progress(saves_.report(job))};
}

Reply Explorer::open(Query query, std::string_view file, const Wanted& wanted) {
  const SharedSource here = system_in(query, systems_);
  const Recipe recipe = read_any_recipe(file, query.take("name"), *here);
  return {.body =
              describe_address(faithful_address_of(recipe, systems_, planner_, wanted).fields())};
}

}  // namespace chaosmap::explorer
