// Which precision can tell any set of starts apart.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>
#include <vector>

#include "plan/ensemble.h"
#include "plan/precision.h"

namespace chaosmap {
namespace {

using Column = Ensemble::Column;

/// Judges them as if they were a grid that filled their box. Arrays that were broadcast against
/// each other are the sides of one. Those that run side by side share the samples out equally.
Warning grid_shortfall(const Plan& plan, const Ensemble& ensemble) {
  const auto varies = [](const Column& column) { return column.extent.lo < column.extent.hi; };
  const auto weight = [](const Column& column) { return std::log(column.own_count); };
  double total = 0;
  for (const Column& column : ensemble.columns) total += varies(column) ? weight(column) : 0;
  for (const Column& column : ensemble.columns) {
    if (!varies(column)) continue;
    const auto [lo, hi] = column.extent;
    const double gaps = std::max(std::pow(ensemble.size, weight(column) / total) - 1, 1.0);
    const double pitch = (hi - lo) / gaps;
    if (pitch < least_pitch(plan, *column.setting, (lo + hi) / 2)) {
      return fmt::format("the values of {} are about {:.2g} apart, which is too close for {}",
                         column.setting->name, pitch, name_of(plan.experiment.precision));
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

/// Starts may fill their box loosely and yet cluster, as when each has a slightly disturbed copy.
/// This cuts the box into cells as fine as the precision can tell, and counts starts against cells.
Warning cluster_shortfall(const Plan& plan, const Ensemble& ensemble) {
  std::vector<double> sides;
  for (const Column& column : ensemble.columns) {
    const double smallest = std::clamp(0.0, column.extent.lo, column.extent.hi);
    sides.push_back(least_pitch(plan, *column.setting, smallest));
  }
  struct Cell {
    std::uint64_t first_start;
    std::size_t other_starts = 0;
  };
  std::unordered_map<std::uint64_t, Cell> cells;
  // Past this many, only a sample of the cells is kept. Sampling starts would lose their copies.
  constexpr std::size_t most_cells = 20'000;
  std::uint64_t must_be_zero = 0;
  for (std::int64_t i = 0; i < ensemble.size; ++i) {
    std::uint64_t place = 1;
    std::uint64_t start = 1;
    for (std::size_t c = 0; c < sides.size(); ++c) {
      const double value = ensemble.columns[c].values[i];
      place = folded(place, std::round(value / sides[c]));
      start = folded(start, value);
    }
    if ((place & must_be_zero) != 0) continue;
    Cell& cell = cells.try_emplace(place, Cell{start}).first->second;
    if (start != cell.first_start) ++cell.other_starts;
    if (cells.size() <= most_cells) continue;
    must_be_zero = 2 * must_be_zero + 1;
    std::erase_if(cells, [&](const auto& entry) { return (entry.first & must_be_zero) != 0; });
  }

  std::size_t others = 0;
  for (const auto& [place, cell] : cells) others += cell.other_starts;
  // Close pairs give one extra start for each cell. Random starts give under 0.6, unless there are
  // so many that `grid_shortfall` would warn.
  if (10 * others <= 6 * cells.size()) return std::nullopt;
  return fmt::format("many of the starts are too close to another for {} to tell them apart",
                     name_of(plan.experiment.precision));
}

}  // namespace

Warning spread_shortfall(const Plan& plan, const Ensemble& ensemble) {
  if (Warning shortfall = grid_shortfall(plan, ensemble)) return shortfall;
  return cluster_shortfall(plan, ensemble);
}

}  // namespace chaosmap
