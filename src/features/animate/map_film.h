// Films whose frames are maps.
#pragma once

#include <memory>

#include "features/animate/film.h"
#include "features/animate/script.h"

namespace chaosmap {

/// Computes each frame's map.
std::unique_ptr<Film> map_film(Script script);

/// For a `time_script`: computes only the last map, and hides from each frame the events that come
/// after its t-max.
std::unique_ptr<Film> filling_film(Script script);

}  // namespace chaosmap
