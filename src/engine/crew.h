// Several back ends at work on one map.
#pragma once

#include <functional>
#include <span>

#include "backend.h"

namespace chaosmap {

using Crew = std::span<Backend* const>;

/// Gives each back end a thread, which calls `work` until it returns false. The first exception
/// cancels `progress`, and is thrown here once all have stopped. A crew of one needs no thread.
void put_to_work(Crew crew, Progress& progress, const std::function<bool(Backend&)>& work);

}  // namespace chaosmap
