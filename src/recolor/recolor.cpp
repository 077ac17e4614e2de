#include "recolor/recolor.h"

#include <fmt/format.h>

#include <utility>

#include "engine/look.h"
#include "recipe/toml.h"
#include "support/errors.h"

namespace chaosmap {
namespace {

Size pixels_of(const Plan& stored, const Recipe& changes) {
  return (changes.has("size") ? changes : stored.recipe).size("size");
}

/// The recipe of the new picture. A size at which each pixel is N by N of the stored samples can be
/// said in a recipe; for any other, it keeps the size that gives the same values.
Plan changed(Plan plan, const Recipe& changes) {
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

}  // namespace

bool can_recolor(const Setting& setting) {
  return setting.name == "size" ||
         (setting.decides == Setting::Decides::picture && setting.name != "verify");
}

Recolor::Recolor(std::unique_ptr<Source> source, const Recipe& changes,
                 const std::filesystem::path& picture)
    : source_(std::move(source)),
      plan_(changed(source_->plan(), changes)),
      colors_(resolve_colors(plan_)),
      picture_(picture, colors_,
               {{plan_.grid.x.count, plan_.grid.y.count}, pixels_of(plan_, changes)},
               margins_of(plan_, colors_, Contents::of_every_kind()), format_recipe(plan_.recipe)) {
}

std::vector<std::string> Recolor::run(Progress& progress) {
  Contents contents;
  source_->read(progress, [&](const Band& band) {
    contents.count(band);
    picture_.add_rows(band.values, band.status, band.confirmed);
    progress.finished += std::ssize(band.values);
  });
  picture_.finish(margins_of(plan_, colors_, contents), progress.cancelled);
  if (progress.cancelled) throw Interrupted();
  picture_.commit();

  if (contents.not_computed == 0) return {};
  return {
      fmt::format("{} of the store's {} samples are missing or damaged; give it to render as both "
                  "--recipe and --data to compute them",
                  contents.not_computed, samples())};
}

}  // namespace chaosmap
