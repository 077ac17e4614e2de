#include "features/animate/film.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <span>

#include "base/errors.h"
#include "features/animate/evolve.h"
#include "features/animate/map_film.h"
#include "features/animate/swing.h"
#include "features/animate/tour.h"

namespace chaosmap {
namespace {

/// A flag of another kind of film is more likely a misunderstanding than something to ignore.
void refuse_unused_options(const FilmOptions& options, std::string_view kind) {
  const auto only_for = [&](std::string_view name, const FilmOptions::Text& text,
                            std::initializer_list<std::string_view> kinds) {
    if (!text || std::ranges::count(kinds, kind) > 0) return;
    throw InvalidSetting(
        name, *text,
        fmt::format("is for {} films, not {}", fmt::join(std::span(kinds), " and "), kind));
  };
  only_for("vary", options.vary, {"sweep"});
  only_for("from", options.from, {"sweep", "time"});
  only_for("to", options.to, {"zoom", "sweep"});
  only_for("scale", options.scale, {"sweep", "time"});
  only_for("factor", options.factor, {"zoom"});
  only_for("hold", options.hold, {"zoom", "tour"});
  only_for("ease", options.ease, {"zoom", "tour"});
  only_for("share", options.share, {"zoom", "tour"});
  only_for("data", options.data, {"zoom", "tour", "sweep"});
  only_for("pixel", options.pixel, {"swing"});
  only_for("neighbours", options.neighbours, {"swing"});
  only_for("trail", options.trail, {"swing"});
  only_for("frame-size", options.frame_size, {"swing"});
  only_for("grid", options.grid, {"evolve"});
}

/// The options, with any duration given as a number of frames.
FilmOptions in_frames(FilmOptions options) {
  if (!options.duration) return options;
  const std::string typed = *options.duration;
  if (options.frames) throw InvalidSetting("duration", typed, "cannot go with --frames; keep one");
  const double seconds =
      parse_number(checked({.name = "duration", .limits = {1e-9, 1e9}, .unit = "s"}, typed));
  const double frames = std::round(seconds * fps_of(options));
  if (frames < 2 || frames > max_frames) {
    throw InvalidSetting(
        "duration", typed,
        fmt::format("makes {:g} frames at {:g} a second, and a film has from 2 to {}", frames,
                    fps_of(options), max_frames));
  }
  options.frames = fmt::format("{:.0f}", frames);
  return options;
}

}  // namespace

std::vector<std::string> frame_warnings(const Recipe& recipe, const Palette& palette) {
  std::vector<std::string> warnings;
  const auto warn = [&](std::string_view loss) {
    warnings.push_back(
        fmt::format("{}; render --recipe makes a numbered PNG again as you asked", loss));
  };
  if (recipe.text("bits") == "16") warn("bits is ignored: a film's frames have 8");
  if (recipe.has("dpi")) warn("dpi is ignored: a film's frames have no size in print");
  if (palette.translucent)
    warn("a film's frames are opaque, so transparent colours lie over black");
  return warnings;
}

std::unique_ptr<Film> make_film(const Recipe& recipe, const FilmOptions& typed) {
  const FilmOptions options = in_frames(typed);
  if (!options.kind)
    throw BadInput("say which film: chaosmap animate zoom, tour, evolve, sweep, time or swing");
  const std::string kind =
      checked({.name = "film",
               .kind = Setting::Kind::choice,
               .choices = {{"zoom"}, {"tour"}, {"evolve"}, {"sweep"}, {"time"}, {"swing"}}},
              options.kind);
  refuse_unused_options(options, kind);
  if (kind == "zoom") return map_film(zoom_script(recipe, options), options.data);
  if (kind == "tour") return map_film(tour_script(options), options.data);
  if (kind == "sweep") return map_film(sweep_script(recipe, options), options.data);
  if (kind == "time") return time_film(time_script(recipe, options));
  if (kind == "evolve") return evolve_film(recipe, options);
  return swing_film(recipe, options);
}

}  // namespace chaosmap
