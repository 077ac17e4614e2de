// The colours and sizes that every part of a figure shares.
#pragma once

#include <array>
#include <cstddef>

#include "graphics/color.h"

namespace chaosmap::chart {

/// The size of ordinary text, in pixels.
constexpr double text_size = 18;

/// For legends and for the labels of bars.
constexpr double small_text = 0.9 * text_size;

/// Okabe and Ito's colours, strongest on white first, and without their yellow.
constexpr Rgb nth_color(std::size_t n) {
  constexpr std::array colors = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                 0xe69f00, 0x56b4e9, 0x333333};
  return rgb(colors[n % colors.size()]);
}

}  // namespace chaosmap::chart
