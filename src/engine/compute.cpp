#include "engine/compute.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/maps.h"
#include "support/errors.h"
#include "support/stopwatch.h"

namespace chaosmap {
namespace {

/// Room for samples. It is not cleared first: a back end's threads touch it sooner than one could.
class Samples {
 public:
  Samples(std::int64_t count, bool verified)
      : values_(std::make_unique_for_overwrite<double[]>(count)),  // NOLINT(*-c-arrays)
        status_(std::make_unique_for_overwrite<Status[]>(count)),  // NOLINT(*-c-arrays)
        confirmed_(verified ? count : 0) {}

  std::span<double> values(std::int64_t first, std::size_t count) {
    return {&values_[first], count};
  }
  std::span<Status> status(std::int64_t first, std::size_t count) {
    return {&status_[first], count};
  }
  std::span<std::uint8_t> confirmed(std::int64_t first, std::size_t count) {
    return confirmed_.empty() ? std::span(confirmed_) : std::span(confirmed_).subspan(first, count);
  }

 private:
  std::unique_ptr<double[]> values_;  // NOLINT(*-c-arrays)
  std::unique_ptr<Status[]> status_;  // NOLINT(*-c-arrays)
  std::vector<std::uint8_t> confirmed_;
};

/// The rows at the top whose reflections are the rows at the bottom.
std::int64_t mirrored_rows(const Plan& plan, const ComputeLimits& limits) {
  const std::int64_t rows = plan.grid.y.count / 2;
  return plan.mirrored && rows * plan.grid.x.count <= limits.mirror_samples ? rows : 0;
}

/// The same outcomes, for no work.
Tally reflection_of(Tally tally) {
  tally.steps = tally.lane_steps = 0;
  tally.kernel_seconds = 0;
  return tally;
}

}  // namespace

std::int64_t pendulums_to_run(const Plan& plan, const ComputeLimits& limits) {
  const std::int64_t once = plan.samples() - mirrored_rows(plan, limits) * plan.grid.x.count;
  return plan.verifies() ? 2 * once : once;
}

Computed compute(const Plan& plan, Backend& backend, Progress& progress,
                 const std::function<void(const Band&)>& take, const ComputeLimits& limits,
                 Verification* verification) {
  const std::int64_t width = plan.grid.x.count;
  const std::int64_t band = std::max(limits.band_samples / width, std::int64_t{1}) * width;
  const std::int64_t to_keep = mirrored_rows(plan, limits) * width;
  const std::int64_t to_run = plan.samples() - to_keep;
  Computed computed;
  Verification verified;

  const auto deliver = [&](const Band& rows) {
    if (progress.cancelled) throw Interrupted();
    take(rows);
  };
  // Runs `count` samples from `first` on, into `room` from `offset` on.
  const auto run = [&](std::int64_t first, std::int64_t count, Samples& room, std::int64_t offset) {
    const Batch batch{plan.experiment, plan.starts(first, count), room.values(offset, count),
                      room.status(offset, count)};
    const Stopwatch stopwatch;
    Tally tally = backend.run(batch, progress);
    const std::span confirmed = room.confirmed(offset, count);
    if (plan.verifies() && !progress.cancelled) {
      verified += verify(plan, batch, confirmed, tally, backend, progress);
    }
    computed.tally += tally;
    computed.seconds += stopwatch.seconds();
    deliver({batch.values, batch.status, confirmed});
  };

  Samples kept(to_keep, plan.verifies());
  for (std::int64_t first = 0; first < to_keep; first += band) {
    run(first, std::min(band, to_keep - first), kept, first);
  }
  computed.tally += reflection_of(computed.tally);
  verified += Verification(verified);

  Samples passing(std::min(band, to_run - to_keep), plan.verifies());
  for (std::int64_t first = to_keep; first < to_run; first += band) {
    run(first, std::min(band, to_run - first), passing, 0);
  }

  // Turning a picture about its centre reverses the order of its samples.
  for (std::int64_t end = to_keep; end > 0; end -= band) {
    const std::int64_t count = std::min(band, end);
    const std::span values = kept.values(end - count, count);
    const std::span status = kept.status(end - count, count);
    const std::span confirmed = kept.confirmed(end - count, count);
    std::ranges::reverse(values);
    std::ranges::reverse(status);
    std::ranges::reverse(confirmed);
    deliver({values, status, confirmed});
  }

  if (plan.verifies() && verification != nullptr) {
    const Stopwatch stopwatch;
    if (traits_of(plan.experiment.map).event.empty()) {
      verified.by_time = confirm_at_earlier_times(plan, backend, progress);
      if (progress.cancelled) throw Interrupted();
    }
    computed.seconds += stopwatch.seconds();
    *verification = verified;
  }
  return computed;
}

}  // namespace chaosmap
