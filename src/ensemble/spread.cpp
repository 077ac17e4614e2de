#include "ensemble/spread.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_set>
#include <vector>

#include "engine/precision.h"

namespace chaosmap {
namespace {

using Column = Ensemble::Column;

/// Judges them as if they were a grid that filled their box. Arrays that were broadcast against
/// each other are the sides of one. Those that run side by side share the samples out equally.
std::optional<std::string> grid_shortfall(Precision precision, const Spread& spread) {
  const auto varies = [](const Column& column) { return column.extent.lo < column.extent.hi; };
  const auto weight = [](const Column& column) { return std::log(column.own_count); };
  double total = 0;
  for (const Column& column : spread.columns) total += varies(column) ? weight(column) : 0;
  for (const Column& column : spread.columns) {
    if (!varies(column)) continue;
    const auto [lo, hi] = column.extent;
    const double gaps = std::max(std::pow(spread.size, weight(column) / total) - 1, 1.0);
    const double pitch = (hi - lo) / gaps;
    if (pitch < least_pitch(precision, column.quantity, (lo + hi) / 2)) {
      return fmt::format("the values of {} are about {:.2g} apart, which is too close for {}",
                         column.setting->name, pitch, name_of(precision));
    }
  }
  return std::nullopt;
}

/// Folds a number into a hash. Each bit of the number reaches the hash's low bits.
std::uint64_t folded(std::uint64_t hash, double number) {
  hash ^= std::bit_cast<std::uint64_t>(number + 0.0);  // -0 is 0.
  for (int round = 0; round < 2; ++round) hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

/// Starts may fill their box loosely and yet huddle, as when each has a slightly disturbed copy.
/// This cuts the box into cells as fine as the precision can tell, and counts starts against cells.
std::optional<std::string> huddle_shortfall(Precision precision, const Spread& spread) {
  std::vector<double> sides;
  for (const Column& column : spread.columns) {
    const double smallest = std::clamp(0.0, column.extent.lo, column.extent.hi);
    sides.push_back(least_pitch(precision, column.quantity, smallest));
  }
  // A large set is judged by some of its cells. Some of its starts would not include their copies.
  const std::uint64_t one_in = 1 + spread.size / 20'000;
  std::unordered_set<std::uint64_t> cells;
  std::unordered_set<std::uint64_t> starts;
  for (std::int64_t i = 0; i < spread.size; ++i) {
    std::uint64_t cell = 1;
    std::uint64_t start = 1;
    for (std::size_t c = 0; c < sides.size(); ++c) {
      const double value = spread.columns[c].values[i];
      cell = folded(cell, std::round(value / sides[c]));
      start = folded(start, value);
    }
    if (cell % one_in != 0) continue;
    cells.insert(cell);
    starts.insert(start);
  }
  // Pairs make two starts a cell. Random starts make under 1.6, unless they are too many as a grid.
  if (10 * starts.size() <= 16 * cells.size()) return std::nullopt;
  return fmt::format("many of the starts are too close to another for {} to tell them apart",
                     name_of(precision));
}

}  // namespace

std::optional<std::string> precision_shortfall(const Experiment& experiment, const Spread& spread) {
  if (auto shortfall = grid_shortfall(experiment.precision, spread)) return shortfall;
  if (auto shortfall = huddle_shortfall(experiment.precision, spread)) return shortfall;
  return precision_shortfall(experiment, spread.corners);
}

}  // namespace chaosmap
