// Answers the page's requests. docs/explorer.md lists them.
#pragma once

#include <cstdint>

#include "compute/processor.h"
#include "frontends/explorer/exchange.h"
#include "frontends/explorer/query.h"
#include "frontends/explorer/tile_provider.h"

namespace chaosmap::explorer {

/// It keeps nothing of a visitor but cached tiles, so any number of pages may share it.
class Explorer {
 public:
  static constexpr std::int64_t usual_cache_bytes = std::int64_t{128} << 20;

  /// `start` is what an address with no settings shows. Throws BadInput if it cannot be shown.
  Explorer(const Recipe& start, const Processor& processor,
           std::int64_t cache_bytes = usual_cache_bytes);

  /// From any thread. Bad input is a reply like any other. A reply's work needs this explorer.
  Reply answer(const HttpRequest& request);

 private:
  Reply route(const HttpRequest& request);
  Reply view(Query query) const;
  Reply tile(Query query);
  Reply start(Query query) const;
  Reply swing(Query query);
  Reply picture(Query query);
  TiledView view_of(const Recipe& recipe) const { return {recipe, min_batch_size_}; }

  SharedSchema schema_;
  const Processor& processor_;
  std::int64_t min_batch_size_;
  Fields start_;
  TileProvider tiles_;
  /// A thread for swings, so that a click never waits for tiles.
  Processor one_core_ = choose_processor({.backend = "cpu", .threads = "1"});
  JobQueue swings_{one_core_};
};

}  // namespace chaosmap::explorer
