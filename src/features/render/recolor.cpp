#include "features/render/recolor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "output/style.h"

namespace chaosmap {

bool can_recolor(const Setting& setting) {
  return setting.name == "size" || setting.decides == Setting::Decides::picture;
}

std::vector<std::string> recolor(const BandSource& source, const Recipe& changes,
                                 const std::filesystem::path& picture, Progress& progress) {
  const MapPlan& plan = source.plan;
  const Size pixels = (changes.has("size") ? changes : plan.recipe).size("size");
  MapPlan changed = recolored(plan, changes);
  resolve_colors(changed);
  PictureSink sink(changed, picture, pixels);
  std::vector<std::string> warnings = warnings_of(source, transfer(source, sink, progress));
  std::ranges::move(picture_warnings(changed.recipe, picture), std::back_inserter(warnings));

  const double fitting_height = static_cast<double>(pixels.width) * plan.height() / plan.width();
  if (std::abs(fitting_height - pixels.height) > 1 + fitting_height / 100) {
    warnings.push_back(
        fmt::format("this size stretches the map; --size {}x{:.0f} would keep its shape",
                    pixels.width, std::max(fitting_height, 1.0)));
  }
  return warnings;
}

}  // namespace chaosmap
