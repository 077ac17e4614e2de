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
  for (std::size_t i = 0; i < chunk.values.size(); ++i) {
    const Status status = chunk.status[i / chunk.channels];
    const bool has_no_number = status == Status::failed || status == Status::forbidden;
    if (std::isfinite(chunk.values[i]) != (status == Status::value) ||
        std::isnan(chunk.values[i]) != has_no_number) {
      return false;
    }
  }
  return true;
}

/// Picks some samples of each status, confirmed or not, since a chunk may be nearly all of one.
std::vector<std::int64_t> spots_in(const Band& chunk) {
  constexpr int of_each_kind = 16;
  std::map<std::pair<Status, bool>, std::vector<std::int64_t>> kinds;
  for (std::int64_t i = 0; i < std::ssize(chunk.status); ++i) {
    kinds[{chunk.status[i], chunk.confirmed.empty() || chunk.confirmed[i] != 0}].push_back(i);
  }
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a chunk gets the same verdict on every run.
  std::minstd_rand random;
  std::vector<std::int64_t> spots;
  for (const auto& [kind, samples] : kinds) {
    std::ranges::sample(samples, std::back_inserter(spots), of_each_kind, random);
  }
  return spots;
}

}  // namespace

bool passes_spot_check(const MapPlan& plan, const Region& region, const Band& chunk) {
  if (!values_suit_their_status(chunk)) return false;
  const std::vector<std::int64_t> spots = spots_in(chunk);
  CpuBackend cpu(instruction_sets().front(), 1);
  Progress progress;
  Tile right;
  compute_samples(plan, region, spots, right, cpu, progress);

  const std::size_t channels = chunk.channels;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const std::int64_t spot = spots[i];
    if (chunk.status[spot] != right.status[i]) return false;
    for (std::size_t c = 0; c < channels && right.status[i] == Status::value; ++c) {
      if (chunk.values[spot * channels + c] != right.values()[i * channels + c]) return false;
    }
    if (plan.verifies() && chunk.confirmed[spot] != right.confirmed[i]) return false;
  }
  return true;
}

}  // namespace chaosmap
