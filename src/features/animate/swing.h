#pragma once

#include <memory>

#include "features/animate/film.h"

namespace chaosmap {

/// As many as the options give, or else one for t = 0 and as many more as so many seconds take.
/// Throws InvalidSetting.
int frames_in_real_time(double seconds, const FilmOptions& options);

/// A film of the start that `trace` would follow, among its neighbours, from 0 to t-max. Throws
/// BadInput.
std::unique_ptr<Film> swing_film(const Recipe& recipe, const FilmOptions& options);

}  // namespace chaosmap
