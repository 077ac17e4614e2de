#include "compute/tile.h"

#include <algorithm>
#include <stdexcept>

#include "base/parallel.h"

namespace chaosmap {
namespace {

/// As std::ranges::count, but short sums let the compiler count a vector of bytes at a time.
template <class Byte>
std::int64_t count_of(std::span<const Byte> bytes, Byte wanted) {
  constexpr std::size_t block = 128;
  std::int64_t total = 0;
  for (; bytes.size() >= block; bytes = bytes.subspan(block)) {
    std::uint8_t sum = 0;
    for (std::size_t i = 0; i < block; ++i) sum += bytes[i] == wanted ? 1 : 0;
    total += sum;
  }
  return total + std::ranges::count(bytes, wanted);
}

}  // namespace

void require_one_channel(const Band& band) {
  if (band.channels != 1) throw std::logic_error("there is room for only one value a sample");
}

void Tile::reset(const Region& where, bool verified, bool as_floats) {
  single = as_floats;
  region = where;
  value_bytes.resize(region.samples() * Values::item_size(single));
  status.resize(region.samples());
  confirmed.resize(verified ? region.samples() : 0);
}

void Tile::copy_from(const Band& other, const Region& from) {
  require_one_channel(other);
  const std::int32_t left = std::max(region.left, from.left);
  const std::int32_t length = std::min(region.left + region.width, from.left + from.width) - left;
  const std::int32_t bottom = std::min(region.top + region.height, from.top + from.height);
  if (length <= 0) return;
  for (std::int32_t row = std::max(region.top, from.top); row < bottom; ++row) {
    const auto offset = [&](const Region& in) {
      return std::int64_t{row - in.top} * in.width + (left - in.left);
    };
    const auto copy = [&](const auto& source, auto&& target) {
      std::copy_n(source.begin() + offset(from), length, target.begin() + offset(region));
    };
    other.values.visit(
        [&](auto source) { values().visit([&](auto target) { copy(source, target); }); });
    copy(other.status, status);
    if (!confirmed.empty()) copy(other.confirmed, confirmed);
  }
}

void Tile::reflect(const Tile& other, std::int32_t map_width, std::int32_t map_height) {
  reset(other.region.reflected(map_width, map_height), !other.confirmed.empty(), other.single);
  parallel_for_runs(status.size(), [&](std::size_t first, std::size_t count) {
    const auto reverse = [&](const auto& source, auto&& target) {
      std::reverse_copy(source.begin() + first, source.begin() + first + count,
                        target.end() - first - count);
    };
    other.values().visit(
        [&](auto source) { values().visit([&](auto target) { reverse(source, target); }); });
    reverse(other.status, status);
    if (!confirmed.empty()) reverse(other.confirmed, confirmed);
  });
}

void Contents::count(const Band& band) {
  if (band.contents != nullptr) {
    *this += *band.contents;
    return;
  }
  *this += parallel_sum_of_runs(band.status.size(), [&](std::size_t first, std::size_t length) {
    const std::span status = band.status.subspan(first, length);
    Contents run;
    run.outcomes.measured = count_of(status, Status::value);
    run.outcomes.not_yet = count_of(status, Status::not_yet);
    run.outcomes.never = count_of(status, Status::never);
    run.outcomes.failed = count_of(status, Status::failed);
    run.not_computed = count_of(status, Status::not_computed);
    if (!band.confirmed.empty()) {
      run.unconfirmed = count_of(band.confirmed.subspan(first, length), std::uint8_t{0});
    }
    return run;
  });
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

Work compute_tile(const Plan& plan, const Starts& starts, Tile& tile, Backend& backend,
                  Progress& progress) {
  const Batch batch{plan.system->kernels(), plan.experiment, starts,
                    tile.values(),          tile.status,     plan.worth};

  Work work{.tally = backend.run(batch, progress)};
  if (plan.verifies() && !progress.cancelled) {
    work.verification = verify(plan.ladder, batch, tile.confirmed, work.tally, backend, progress);
  }
  return work;
}

}  // namespace chaosmap
