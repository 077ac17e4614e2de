// A rectangle of a map's samples, and the work of computing one.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend.h"
#include "compute/verify.h"
#include "plan/map_plan.h"

namespace chaosmap {

struct Region {
  std::int32_t left, top, width, height;

  std::int64_t samples() const { return std::int64_t{width} * height; }
};

/// Whole rows of samples.
struct Band {
  std::span<const double> values;
  std::span<const Status> status;
  std::span<const std::uint8_t> confirmed;  ///< Empty unless the plan verifies.
};

/// A region's samples, in reading order.
struct Tile {
  Region region{};
  std::vector<double> values;
  std::vector<Status> status;
  std::vector<std::uint8_t> confirmed;

  Tile() = default;
  Tile(const Region& where, bool verified) { reset(where, verified); }

  /// Makes room for another region, in the same memory if that is enough.
  void reset(const Region& where, bool verified);

  /// Takes the samples that `other` has of this region.
  void copy_from(const Tile& other);

  /// Turns it half a turn about the centre of a map of this size, which reverses its samples.
  void reflect(std::int32_t map_width, std::int32_t map_height);

  Band band() const { return {values, status, confirmed}; }
};

/// How many samples there are of each kind.
struct Contents {
  Tally outcomes;
  std::int64_t not_computed = 0, unconfirmed = 0;

  /// For the longest key that a picture could need.
  static Contents of_every_kind() { return {{.not_yet = 1, .never = 1, .failed = 1}, 1, 1}; }

  void count(const Band& band);
  Contents& operator+=(const Contents& other);
};

/// What computing some samples took, and what it found.
struct Work {
  Tally tally;
  Verification verification;

  Work& operator+=(const Work& other);
};

/// Fills the tile, verifying or refining it if the plan says so. If cancelled, it is incomplete.
Work compute_tile(const MapPlan& plan, Tile& tile, Backend& backend, Progress& progress);

}  // namespace chaosmap
