#include "features/render/recolor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "output/style.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

Size pixels_of(const MapPlan& stored, const Recipe& changes) {
  return (changes.has("size") ? changes : stored.recipe).size("size");
}

}  // namespace

MapPlan recolored(MapPlan plan, const Recipe& changes) {
  Recipe overrides;
  for (const Setting& setting : all_settings()) {
    if (setting.decides == Setting::Decides::picture && changes.has(setting.name)) {
      overrides.set(setting.name, changes.text(setting.name));
    }
  }
  const Size pixels = pixels_of(plan, changes);
  const int samples = plan.grid.x.count / pixels.width;
  if (Size{samples * pixels.width, samples * pixels.height} ==
          Size{plan.grid.x.count, plan.grid.y.count} &&
      samples <= find_setting("samples").limits.most) {
    overrides.set("size", fmt::format("{}x{}", pixels.width, pixels.height));
    overrides.set("samples", std::to_string(samples));
  }

  const Recipe stored = plan.recipe;
  plan.recipe.override_with(overrides);
  for (const Setting& setting : all_settings()) {
    const auto value = stored.resolved(setting.name);
    if (value && !overrides.has(setting.name)) plan.recipe.record_resolved(setting.name, *value);
  }
  return plan;
}

bool can_recolor(const Setting& setting) {
  return setting.name == "size" ||
         (setting.decides == Setting::Decides::picture && setting.name != "verify");
}

Recolor::Recolor(std::unique_ptr<Source> source, const Recipe& changes,
                 const std::filesystem::path& picture)
    : source_(std::move(source)),
      plan_(recolored(source_->plan(), changes)),
      colors_(resolve_colors(plan_)),
      pixels_(pixels_of(plan_, changes)),
      picture_(picture, colors_, {{plan_.grid.x.count, plan_.grid.y.count}, pixels_},
               margins_of(plan_, colors_, Contents::of_every_kind()), format_recipe(plan_.recipe)) {
}

std::vector<std::string> Recolor::run(Progress& progress) {
  // A few rows can be many pixels, and Ctrl-C is heard only between pieces.
  const std::size_t width = plan_.grid.x.count;
  const std::int64_t area = std::int64_t{pixels_.width} * pixels_.height;
  const std::size_t piece =
      width * std::max((std::int64_t{plan_.grid.y.count} << 23) / area, std::int64_t{1});

  Contents contents;
  source_->read(progress, [&](const Band& band) {
    contents.count(band);
    for (std::size_t first = 0; first < band.values.size(); first += piece) {
      if (progress.cancelled) throw Interrupted();
      const std::size_t count = std::min(piece, band.values.size() - first);
      picture_.add_rows(
          band.values.subspan(first, count), band.status.subspan(first, count),
          band.confirmed.empty() ? band.confirmed : band.confirmed.subspan(first, count));
      progress.finished += static_cast<double>(count);
    }
  });
  picture_.finish(margins_of(plan_, colors_, contents), progress.cancelled);
  if (progress.cancelled) throw Interrupted();
  picture_.commit();

  std::vector<std::string> warnings = source_->warnings(contents);
  const double fitting_height =
      static_cast<double>(pixels_.width) * plan_.grid.y.count / plan_.grid.x.count;
  if (std::abs(fitting_height - pixels_.height) > 1 + fitting_height / 100) {
    warnings.push_back(
        fmt::format("this size stretches the map; --size {}x{:.0f} would keep its shape",
                    pixels_.width, std::max(fitting_height, 1.0)));
  }
  return warnings;
}

}  // namespace chaosmap
