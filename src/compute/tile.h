// A rectangle of a map's samples, and the work of computing one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backend.h"
#include "compute/verify.h"
#include "plan/map_plan.h"

namespace chaosmap {

struct Contents;

/// Whole rows of a map: their samples, or their part of a picture, or both.
struct Band {
  ConstValues values;
  std::span<const Status> status;
  std::span<const std::uint8_t> confirmed;  ///< Empty unless the plan verifies.
  int channels = 1;                         ///< How many values each sample has, side by side.

  // From a computation that was given an `Encoding`. It may then have no values or status.
  std::span<const std::string> picture;  ///< Strips of a PNG, or else pixels.
  bool is_png = false;
  const Contents* contents = nullptr;

  /// The same samples, with these values, one each, in place of their own.
  Band with_values(ConstValues others) const {
    Band band = *this;
    band.values = others;
    band.channels = 1;
    return band;
  }
};

/// What each of a sample's own values is. It is empty for a map that has only one.
std::vector<std::string> channel_names(const Plan& plan);

/// Where a map of labels has times, this is their channel.
constexpr int time_channel = 1;

/// One value of each sample.
std::vector<double> channel_of(const Band& band, int channel);
inline std::vector<double> first_channel(const Band& band) { return channel_of(band, 0); }

/// Whether the starts are given by their energy, so that some may be forbidden.
bool may_forbid(const Plan& plan);

/// A region's samples, in reading order.
struct Tile {
  Region region{};
  std::vector<std::byte> value_bytes;
  bool single = false;  ///< Whether the values are floats, or else doubles.
  int channels = 1;
  std::vector<Status> status;
  std::vector<std::uint8_t> confirmed;

  Tile() = default;
  Tile(const Region& where, bool verified, int values_each = 1) {
    reset(where, verified, false, values_each);
  }

  /// Makes room for another region, in the same memory if that is enough.
  void reset(const Region& where, bool verified, bool as_floats = false, int values_each = 1);

  Values values() { return {value_bytes, single}; }
  ConstValues values() const { return {value_bytes, single}; }

  /// Takes the samples that `other`, which covers `from`, has of this region.
  void copy_from(const Band& other, const Region& from);
  void copy_from(const Tile& other) { copy_from(other.band(), other.region); }

  /// Becomes `other` turned half a turn about the centre of a map of this size, which reverses its
  /// samples. Runs on OpenMP's threads.
  void reflect(const Tile& other, std::int32_t map_width, std::int32_t map_height);

  Band band() const { return {values(), status, confirmed, channels}; }
};

/// How many samples there are of each kind.
struct Contents {
  Tally outcomes;
  std::int64_t not_computed = 0, unconfirmed = 0;

  /// For the longest key that a picture could need.
  static Contents of_every_kind() {
    return {{.not_yet = 1, .never = 1, .failed = 1, .forbidden = 1}, 1, 1};
  }

  void count(const Band& band);
  Contents& operator+=(const Contents& other);
};

/// What computing some samples took, and what it found.
struct Work {
  Tally tally;
  Verification verification;

  Work& operator+=(const Work& other);
};

/// Fills the tile with the plan's channels, verifying or refining them if it says so. If cancelled,
/// the tile is incomplete.
Work compute_tile(const Plan& plan, const Starts& starts, Tile& tile, Backend& backend,
                  Progress& progress);
inline Work compute_tile(const MapPlan& plan, Tile& tile, Backend& backend, Progress& progress) {
  return compute_tile(plan, plan.starts(tile.region), tile, backend, progress);
}

/// Makes `row` the results of only those samples of the region that have these places in it.
Work compute_samples(const MapPlan& plan, const Region& region,
                     std::span<const std::int64_t> places, Tile& row, Backend& backend,
                     Progress& progress);

}  // namespace chaosmap
