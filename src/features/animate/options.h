// What a film has besides a recipe.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/recipe.h"
#include "recipe/settings.h"
#include "recipe/values.h"

namespace chaosmap {

constexpr int max_frames = 10'000;
constexpr int max_frame_side = 8192;

constexpr int max_neighbours = 200;
constexpr int max_grid = 128;

/// What an option is if it is not given.
namespace usual {
constexpr std::string_view frames = "150", fps = "30", factor = "1000", neighbours = "16",
                           trail = "1";
constexpr std::string_view tour_hold = "1";
constexpr std::string_view evolve_t_max = "8";
}  // namespace usual

/// As the user typed them.
struct FilmOptions {
  using Text = std::optional<std::string>;

  Text kind;  ///< zoom, tour, evolve, sweep, time or swing.
  Text frames, fps;
  Text vary, from, to, scale, factor;
  Text pixel, neighbours, trail, frame_size;
  Text duration, hold, ease, share, data;
  std::vector<Recipe> stops;
  Text grid;
};

/// An option's text or else its default, checked as a setting would be. Throws InvalidSetting.
inline std::string checked(const Setting& option, const FilmOptions::Text& text) {
  return canonical_value(option, text ? *text : option.default_text);
}

inline bool is_on(std::string_view name, const FilmOptions::Text& text, bool otherwise) {
  return text ? checked({.name = name, .kind = Setting::Kind::boolean}, text) == "true" : otherwise;
}

inline double fps_of(const FilmOptions& options) {
  return parse_number(
      checked({.name = "fps", .default_text = usual::fps, .limits = {0.1, 240}}, options.fps));
}

inline int frames_of(const FilmOptions& options) {
  const Setting frames{.name = "frames",
                       .kind = Setting::Kind::integer,
                       .default_text = usual::frames,
                       .limits = {2, max_frames}};
  return static_cast<int>(parse_integer(checked(frames, options.frames)));
}

}  // namespace chaosmap
