#include "features/animate/frame_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "base/digest.h"
#include "base/errors.h"
#include "graphics/png_encoder.h"
#include "graphics/png_recipe.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

std::string stamp_of(const FilmInfo& film, int frame) {
  return fmt::format("frame {} of film {}", frame, digest_of(film.identity));
}

/// What the recipes resolved to does not count, since that may differ from release to release.
bool have_the_same_settings(const Recipe& a, const Recipe& b) {
  return a.fingerprint() == b.fingerprint() &&
         std::ranges::all_of(a.settings(), [&](const Setting& setting) {
           return setting.decides == Setting::Decides::values ||
                  a.text(setting.name) == b.text(setting.name);
         });
}

}  // namespace

std::string frame_file(const FilmInfo& film, int frame, const Frame& still) {
  std::string png = png_of(still.image, still.recipe);
  if (!film.recipe_of) stamp_png(png, stamp_of(film, frame));
  return png;
}

bool is_frame_file(const FilmInfo& film, int frame, const std::string& png) {
  const std::optional<PngFacts> facts = inspect_png(png);
  if (!facts || facts->size != film.size) return false;
  const auto& [size, recipe, stamp] = *facts;
  if (!film.recipe_of) {
    // The first release wrote no stamps. The film's identity ends with any recipe that it has.
    return stamp.empty() ? film.identity.ends_with(recipe) : stamp == stamp_of(film, frame);
  }
  try {
    const Recipe wanted = film.recipe_of(frame);
    return stamp.empty() && !recipe.empty() &&
           have_the_same_settings(parse_recipe(recipe, "a frame", wanted.schema()), wanted);
  } catch (const BadInput&) {
    return false;
  }
}

}  // namespace chaosmap
