// Several back ends at work on one map.
#pragma once

#include <functional>
#include <span>

#include "backend.h"

namespace chaosmap {

using Backends = std::span<Backend* const>;

/// Gives each back end a thread, which calls `work` until it returns false. The first exception
/// cancels `progress`, and is thrown here once all have stopped. A backends of one needs no thread.
void run_on_all(Backends backends, Progress& progress, const std::function<bool(Backend&)>& work);

}  // namespace chaosmap
