// Answers the page's requests. docs/explorer-api.md lists them.
#pragma once

#include <cstdint>

#include "compute/processor.h"
#include "frontends/explorer/address.h"
#include "frontends/explorer/exchange.h"
#include "frontends/explorer/saves.h"
#include "frontends/explorer/tile_provider.h"

namespace chaosmap::explorer {

/// It keeps nothing of a visitor but caches and the progress of saves, so any number of pages may
/// share it.
class Explorer {
 public:
  /// Enough for every pass of a view at 3840 by 2160 in f64.
  static constexpr std::int64_t usual_cache_bytes = std::int64_t{512} << 20;

  /// `start` is what an address with no settings shows. Throws BadInput if it cannot be shown.
  Explorer(const Recipe& start, const Processor& processor,
           std::int64_t cache_bytes = usual_cache_bytes);

  /// From any thread. Bad input is a reply like any other. A reply's work needs this explorer.
  /// Throws Interrupted if the request ceases to be wanted.
  Reply answer(const HttpRequest& request);

 private:
  Reply route(const HttpRequest& request);
  Reply setup(Query query);
  Reply view(Query query, const Wanted& wanted);
  Reply tile(Query query, const Wanted& wanted);
  Reply image(Query query, const Wanted& wanted);
  Reply start(Query query, const Wanted& wanted);
  Reply swing(Query query, const Wanted& wanted);
  Reply seek(Query query, const Wanted& wanted);
  Reply section(Query query, const Wanted& wanted);
  Reply picture(Query query, const Wanted& wanted);
  Reply save(Query query, const Wanted& wanted);
  Reply progress(Query query);
  Reply open(Query query, std::string_view file, const Wanted& wanted);

  TiledView tiled(const Recipe& recipe, const Wanted& wanted);
  /// The view of all that is left of the query, at a size that can be shown.
  TiledView shown(Query query, const Wanted& wanted);

  const Processor& processor_;
  std::int64_t min_batch_size_;
  Systems systems_;
  Planner planner_;
  Fields start_;
  TileProvider tiles_;
  Saves saves_;
  /// A thread for the work on one start, so that a click never waits for tiles.
  Processor one_core_ = choose_processor({.backend = "cpu", .threads = "1"});
  JobQueue orbits_{one_core_};
};

}  // namespace chaosmap::explorer
