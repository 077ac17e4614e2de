#pragma once

#include "features/animate/script.h"

namespace chaosmap {

/// A flight through the options' stops, at the size of the first. The frames at a stop have its own
/// recipe. Throws BadInput, naming the setting, for stops that cannot be flown between.
Script tour_script(const FilmOptions& options);

}  // namespace chaosmap
