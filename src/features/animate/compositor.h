// Makes a frame from pictures whose pixels do not line up with its own.
#pragma once

#include <array>
#include <span>

#include "features/animate/keyframes.h"
#include "graphics/image.h"

namespace chaosmap {

/// A part of a map in colour, with a pixel for each sample.
struct Patch {
  Region region;
  Image image;
};

/// A mixture of two patches of one map. Both hold all of the map that lies in `place`.
struct Overlay {
  std::array<const Patch*, 2> patches;
  double later;     ///< The second one's share.
  Footprint place;  ///< Of the frame.
  double opacity;
};

/// Lays each overlay over those before it, wherever it has samples. A pixel is the average, in
/// linear light, of the samples under it, weighted by area. Runs on OpenMP's threads.
Image composite(Size size, std::span<const Overlay> overlays);

/// So much of the way from one picture to another of its size, in linear light.
Image dissolved(const Image& from, const Image& to, double share);

}  // namespace chaosmap
