#include "features/animate/film.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <initializer_list>
#include <span>

#include "base/errors.h"
#include "features/animate/map_film.h"
#include "features/animate/swing.h"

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
  only_for("pixel", options.pixel, {"swing"});
  only_for("neighbours", options.neighbours, {"swing"});
  only_for("trail", options.trail, {"swing"});
  only_for("frame-size", options.frame_size, {"swing"});
}

}  // namespace

std::unique_ptr<Film> make_film(const Recipe& recipe, const FilmOptions& options) {
  if (!options.kind) throw BadInput("say which film: chaosmap animate zoom, sweep, time or swing");
  const std::string kind = checked({.name = "film",
                                    .kind = Setting::Kind::choice,
                                    .choices = {{"zoom"}, {"sweep"}, {"time"}, {"swing"}}},
                                   options.kind);
  refuse_unused_options(options, kind);
  if (kind == "zoom") return map_film(zoom_script(recipe, options));
  if (kind == "sweep") return map_film(sweep_script(recipe, options));
  if (kind == "time") return filling_film(time_script(recipe, options));
  return swing_film(recipe, options);
}

}  // namespace chaosmap
