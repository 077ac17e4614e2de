// The colours and sizes that every part of a figure shares.
#pragma once

#include <array>
#include <cstddef>

#include "graphics/axis.h"

namespace chaosmap::chart {

constexpr Theme theme = {
    .em = 18, .paper = rgb(0xffffff), .ink = rgb(0x1c1e26), .faint_ink = rgb(0x5c606c)};
constexpr Rgb grid_color = rgb(0xe6e8ec);

/// For legends and for the labels of bars, in pixels.
constexpr double small_text = 0.9 * theme.em;

/// Okabe and Ito's colours, strongest on white first, and without their yellow.
constexpr Rgb nth_color(std::size_t n) {
  constexpr std::array colors = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                 0xe69f00, 0x56b4e9, 0x333333};
  return rgb(colors[n % colors.size()]);
}

}  // namespace chaosmap::chart
