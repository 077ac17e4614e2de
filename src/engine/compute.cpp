#include "engine/compute.h"

#include <algorithm>
#include <memory>

#include "support/errors.h"
#include "support/stopwatch.h"

namespace chaosmap {
namespace {

/// Room for samples. It is not cleared first: a back end's threads touch it sooner than one could.
class Samples {
 public:
  explicit Samples(std::int64_t count)
      : values_(std::make_unique_for_overwrite<double[]>(count)),    // NOLINT(*-c-arrays)
        status_(std::make_unique_for_overwrite<Status[]>(count)) {}  // NOLINT(*-c-arrays)

  std::span<double> values(std::int64_t first, std::size_t count) {
    return {&values_[first], count};
  }
  std::span<Status> status(std::int64_t first, std::size_t count) {
    return {&status_[first], count};
  }

 private:
  std::unique_ptr<double[]> values_;  // NOLINT(*-c-arrays)
  std::unique_ptr<Status[]> status_;  // NOLINT(*-c-arrays)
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
  return plan.samples() - mirrored_rows(plan, limits) * plan.grid.x.count;
}

Computed compute(const Plan& plan, Backend& backend, Progress& progress,
                 const std::function<void(const Band&)>& take, const ComputeLimits& limits) {
  const std::int64_t width = plan.grid.x.count;
  const std::int64_t band = std::max(limits.band_samples / width, std::int64_t{1}) * width;
  const std::int64_t to_run = pendulums_to_run(plan, limits);
  const std::int64_t to_keep = plan.samples() - to_run;
  Computed computed;

  const auto deliver = [&](const Band& rows) {
    if (progress.cancelled) throw Interrupted();
    take(rows);
  };
  // Runs `count` samples from `first` on, into `room` from `offset` on.
  const auto run = [&](std::int64_t first, std::int64_t count, Samples& room, std::int64_t offset) {
    const Batch batch{plan.experiment,
                      {.grid = plan.grid, .first = first, .count = count},
                      room.values(offset, count),
                      room.status(offset, count)};
    const Stopwatch stopwatch;
    computed.tally += backend.run(batch, progress);
    computed.seconds += stopwatch.seconds();
    deliver({batch.values, batch.status});
  };

  Samples kept(to_keep);
  for (std::int64_t first = 0; first < to_keep; first += band) {
    run(first, std::min(band, to_keep - first), kept, first);
  }
  computed.tally += reflection_of(computed.tally);

  Samples passing(std::min(band, to_run - to_keep));
  for (std::int64_t first = to_keep; first < to_run; first += band) {
    run(first, std::min(band, to_run - first), passing, 0);
  }

  // Turning a picture about its centre reverses the order of its samples.
  for (std::int64_t end = to_keep; end > 0; end -= band) {
    const std::int64_t count = std::min(band, end);
    const std::span values = kept.values(end - count, count);
    const std::span status = kept.status(end - count, count);
    std::ranges::reverse(values);
    std::ranges::reverse(status);
    deliver({values, status});
  }
  return computed;
}

}  // namespace chaosmap
