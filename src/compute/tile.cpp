#include "compute/tile.h"

#include <algorithm>

namespace chaosmap {

void Tile::reset(const Region& where, bool verified) {
  region = where;
  values.resize(region.samples());
  status.resize(region.samples());
  confirmed.resize(verified ? region.samples() : 0);
}

void Tile::copy_from(const Tile& other) {
  const Region& from = other.region;
  const std::int32_t left = std::max(region.left, from.left);
  const std::int32_t length = std::min(region.left + region.width, from.left + from.width) - left;
  const std::int32_t bottom = std::min(region.top + region.height, from.top + from.height);
  if (length <= 0) return;
  for (std::int32_t row = std::max(region.top, from.top); row < bottom; ++row) {
    const auto offset = [&](const Region& in) {
      return std::int64_t{row - in.top} * in.width + (left - in.left);
    };
    const auto copy = [&](const auto& source, auto& target) {
      std::copy_n(source.begin() + offset(from), length, target.begin() + offset(region));
    };
    copy(other.values, values);
    copy(other.status, status);
    if (!confirmed.empty()) copy(other.confirmed, confirmed);
  }
}

void Tile::reflect(std::int32_t map_width, std::int32_t map_height) {
  region.left = map_width - region.left - region.width;
  region.top = map_height - region.top - region.height;
  std::ranges::reverse(values);
  std::ranges::reverse(status);
  std::ranges::reverse(confirmed);
}

void Contents::count(const Band& band) {
  outcomes.measured += std::ranges::count(band.status, Status::value);
  outcomes.not_yet += std::ranges::count(band.status, Status::not_yet);
  outcomes.never += std::ranges::count(band.status, Status::never);
  outcomes.failed += std::ranges::count(band.status, Status::failed);
  not_computed += std::ranges::count(band.status, Status::not_computed);
  unconfirmed += std::ranges::count(band.confirmed, 0);
}

Contents& Contents::operator+=(const Contents& other) {
  outcomes += other.outcomes;
  not_computed += other.not_computed;
  unconfirmed += other.unconfirmed;
  return *this;
}

Work& Work::operator+=(const Work& other) {
  tally += other.tally;
  verification += other.verification;
  return *this;
}

Work compute_tile(const MapPlan& plan, Tile& tile, Backend& backend, Progress& progress) {
  const Region& region = tile.region;
  Starts starts = plan.starts(std::int64_t{region.top} * region.width, region.samples());
  starts.first_column = region.left;
  starts.columns = region.width;
  const Batch batch{plan.experiment, starts, tile.values, tile.status, plan.worth};

  Work work{.tally = backend.run(batch, progress)};
  if (plan.verifies() && !progress.cancelled) {
    work.verification = verify(plan, batch, tile.confirmed, work.tally, backend, progress);
  }
  return work;
}

}  // namespace chaosmap
