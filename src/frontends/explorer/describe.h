// What the page is told, as JSON. docs/explorer-api.md describes it, and page/api.js has the types.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontends/explorer/address.h"
#include "frontends/explorer/fault.h"
#include "frontends/explorer/saves.h"
#include "frontends/explorer/tile_provider.h"
#include "plan/reframe.h"

namespace chaosmap::explorer {

/// The settings, presets, palettes and systems from which the page makes its controls. `usual` is
/// the address of the system's own first view.
std::string describe_setup(const SystemSource& system, const Fields& usual,
                           std::string_view processor);

struct ViewFacts {
  const Address& address;  ///< Its recipe may be larger than the view.
  const MapPlan& whole;    ///< What that recipe resolves to.
  const TiledView& view;
  std::vector<double> passes;
  std::optional<Flat> flat;
};

std::string describe_view(const ViewFacts& facts);

/// Where a sample is on both axes, in as many digits as tell it from the next, and what it holds.
/// `sample` is a tile of that one alone.
std::string describe_start(const TiledView& view, const Tile& sample);

std::string describe_address(const Fields& address);
std::string describe_found(const Fields& address, std::string_view kind, const Subwindow& frame);
std::string describe_progress(const Saves::Report& report);
std::string describe_figures(const TileProvider::Figures& figures, std::int64_t other_jobs);

/// `setting` is the one to blame, or empty.
std::string describe_refusal(std::string_view message, std::string_view setting = "",
                             std::optional<Fault> fault = {});

}  // namespace chaosmap::explorer
