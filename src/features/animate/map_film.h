// Films whose frames are maps.
#pragma once

#include <memory>

#include "features/animate/film.h"
#include "features/animate/script.h"

namespace chaosmap {

/// Computes each frame's map, or if the script shares, its keyframes. With a folder for `data`, the
/// maps are kept there, and those that it already has are not computed.
std::unique_ptr<Film> map_film(Script script, const std::optional<std::string>& data = {});

/// For a `time_script`: computes only the last map, and hides from each frame the events that come
/// after its t-max.
std::unique_ptr<Film> time_film(Script script);

}  // namespace chaosmap
