// What a film has besides a recipe.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "recipe/settings.h"
#include "recipe/values.h"

namespace chaosmap {

constexpr int max_frames = 10'000;
constexpr int max_frame_side = 8192;

constexpr int max_neighbours = 200;

/// What an option is if it is not given.
namespace usual {
constexpr std::string_view frames = "150", fps = "30", factor = "1000", neighbours = "16",
                           trail = "1";
}

/// As the user typed them.
struct FilmOptions {
  using Text = std::optional<std::string>;

  Text kind;  ///< zoom, sweep, time or swing.
  Text frames, fps;
  Text vary, from, to, scale, factor;
  Text pixel, neighbours, trail, frame_size;
};

/// An option's text or else its default, checked as a setting would be. Throws InvalidSetting.
inline std::string checked(const Setting& option, const FilmOptions::Text& text) {
  return canonical_value(option, text ? *text : option.default_text);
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
