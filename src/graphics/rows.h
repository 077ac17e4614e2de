// A picture too large for memory passes from stage to stage in strips of whole rows, top first.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "graphics/color.h"

namespace chaosmap {

/// Takes the next strip, which is valid only during the call.
template <class Pixel>
using RowSinkOf = std::function<void(std::span<const Pixel> rows)>;

/// Copies row `y` of a picture into `row`.
using RowSource = std::function<void(int y, std::span<Rgb> row)>;

/// A strip has enough rows to be worth waking the threads for, but still fits in the cache.
inline int strip_height(int width) { return std::max((1 << 20) / width, 1); }

}  // namespace chaosmap
