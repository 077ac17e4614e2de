#include "compute/spot_check.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <random>
#include <utility>
#include <vector>

#include "cpu/cpu_backend.h"

namespace chaosmap {
namespace {

bool values_suit_their_status(const Band& chunk) {
  const auto suits = [](double value, Status status) {
    return std::isfinite(value) == (status == Status::value) &&
           std::isnan(value) == (status == Status::failed);
  };
  return chunk.values.visit(
      [&](auto values) { return std::ranges::equal(values, chunk.status, suits); });
}

/// Picks some samples of each status, confirmed or not, since a chunk may be nearly all of one.
std::vector<std::int32_t> spots_in(const Band& chunk) {
  constexpr int of_each_kind = 16;
  std::map<std::pair<Status, bool>, std::vector<std::int32_t>> kinds;
  for (std::int32_t i = 0; i < std::ssize(chunk.status); ++i) {
    kinds[{chunk.status[i], chunk.confirmed.empty() || chunk.confirmed[i] != 0}].push_back(i);
  }
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a chunk gets the same verdict on every run.
  std::minstd_rand random;
  std::vector<std::int32_t> spots;
  for (const auto& [kind, samples] : kinds) {
    std::ranges::sample(samples, std::back_inserter(spots), of_each_kind, random);
  }
  return spots;
}

/// A row of the region's samples with these indices.
Tile compute_spots(const MapPlan& plan, const Region& region,
                   const std::vector<std::int32_t>& spots) {
  std::vector<SampleIndex> indices(spots.size());
  std::ranges::transform(spots, indices.begin(), [&](std::int32_t spot) {
    return SampleIndex{region.top + spot / region.width, region.left + spot % region.width};
  });
  const auto count = static_cast<std::int32_t>(spots.size());
  const Starts starts{plan.plane.fixed, Starts::Samples{plan.plane, indices.data()}, count};
  CpuBackend cpu(instruction_sets().front(), 1);
  Progress progress;
  Tile tile({0, 0, count, 1}, plan.verifies());
  compute_tile(plan, starts, tile, cpu, progress);
  return tile;
}

}  // namespace

bool passes_spot_check(const MapPlan& plan, const Region& region, const Band& chunk) {
  if (!values_suit_their_status(chunk)) return false;
  const std::vector<std::int32_t> spots = spots_in(chunk);
  const Tile right = compute_spots(plan, region, spots);
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const std::int32_t spot = spots[i];
    const double value =
        plan.has_single_values() ? static_cast<float>(right.values()[i]) : right.values()[i];
    if (chunk.status[spot] != right.status[i]) return false;
    if (chunk.status[spot] == Status::value && chunk.values[spot] != value) return false;
    if (plan.verifies() && chunk.confirmed[spot] != right.confirmed[i]) return false;
  }
  return true;
}

}  // namespace chaosmap
