#pragma once

#include <memory>

#include "features/animate/film.h"

namespace chaosmap {

/// A film of the `state` map from 0 to t-max, which is integrated once. Throws BadInput.
std::unique_ptr<Film> evolve_film(const Recipe& recipe, const FilmOptions& options);

}  // namespace chaosmap
