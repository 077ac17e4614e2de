#pragma once

#include "backend.h"

namespace chaosmap::cli {

/// The program's one Progress. From the first call on, Ctrl-C and its like cancel it, so that the
/// work unwinds and removes its temporary files, and a write that fails is an error, not a signal.
Progress& interruptible_progress();

}  // namespace chaosmap::cli
