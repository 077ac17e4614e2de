// What the page is told, as JSON. page/api.js gives the types.
#pragma once

#include <string>

#include "features/trace/trace_plan.h"
#include "frontends/explorer/exchange.h"
#include "frontends/explorer/tile_provider.h"
#include "frontends/explorer/tiled_view.h"
#include "graphics/color_map.h"

namespace chaosmap::explorer {

/// The settings and presets from which the page makes its controls.
std::string describe_setup(const Schema& schema, const Fields& start, std::string_view processor);

/// `asked` is the recipe as the user has it, which may be larger than the view.
std::string describe_view(const Recipe& asked, const TiledView& view, const ColorMap& colors);

/// Where a sample is on both axes, in as many digits as tell it from the next.
std::string describe_start(const TiledView& view, SampleIndex sample);

std::string describe_address(const Fields& address);
std::string describe_figures(const TileProvider::Figures& figures, std::int64_t swings);

/// `setting` is the one to blame, or empty.
std::string describe_refusal(std::string_view message, std::string_view setting = "");

}  // namespace chaosmap::explorer
