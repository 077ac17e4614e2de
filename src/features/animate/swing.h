#pragma once

#include <memory>

#include "features/animate/film.h"

namespace chaosmap {

/// A film of the start that `trace` would follow, among its neighbours, from 0 to t-max. Throws
/// BadInput.
std::unique_ptr<Film> swing_film(const Recipe& recipe, const FilmOptions& options);

}  // namespace chaosmap
