#include "compute/verify.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "base/parallel.h"
#include "compute/tile.h"

namespace chaosmap {
namespace {

/// About how much of t-max a run of `confirm_at_earlier_times` takes.
constexpr double mean_share = 0.5;

struct Results {
  Results(std::size_t count, int values_each)
      : values(count * values_each), status(count), channels(values_each) {}

  Band band() const { return {.values = values, .status = status, .channels = channels}; }

  std::vector<double> values;
  std::vector<Status> status;
  int channels;
  Tally tally;
};

Results run(const SystemKernels& kernels, const Experiment& experiment, const Starts& starts,
            double weight, Backend& backend, Progress& progress) {
  Results results(starts.count, experiment.channels());
  results.tally =
      backend.run({kernels, experiment, starts, results.values, results.status, weight}, progress);
  return results;
}

/// Runs some of a batch's starts once more.
Results rerun(const Batch& batch, const Experiment& experiment, std::span<const std::int64_t> picks,
              double weight, Backend& backend, Progress& progress) {
  StartTable table = StartTable::like(batch.starts);
  for (const std::int64_t pick : picks) table.add(start_at(batch.starts, pick));
  return run(batch.kernels, experiment, table.starts(), weight, backend, progress);
}

/// Whether a sample of `finer` confirms one of `own`, in each of the map's own channels. The
/// time beside a label only shades it, and need not agree.
bool confirms(const Ladder& ladder, const Band& own, std::size_t sample, const Band& finer,
              std::size_t finer_sample) {
  if (own.status[sample] == Status::forbidden)
    return finer.status[finer_sample] == Status::forbidden;
  for (int i = 0; i < ladder.rungs.front().own_channels(); ++i) {
    if (!ladder.agree(own.values[sample * own.channels + i],
                      finer.values[finer_sample * own.channels + i])) {
      return false;
    }
  }
  return true;
}

void replace_sample(const Batch& batch, std::size_t sample, const Band& finer,
                    std::size_t finer_sample) {
  for (int i = 0; i < finer.channels; ++i) {
    batch.values.set(sample * finer.channels + i, finer.values[finer_sample * finer.channels + i]);
  }
  batch.status[sample] = finer.status[finer_sample];
}

Share& share_for(double time, double t_max, Verification& verification) {
  if (!(time <= t_max)) return verification.without_event;
  const auto period = static_cast<int>(time / t_max * Verification::periods);
  return verification.by_time[std::min(period, Verification::periods - 1)];
}

/// The same window with fewer samples, or none if the plan has no use for
/// `confirm_at_earlier_times`.
std::optional<MapPlan> sparse_plan(const MapPlan& plan) {
  if (!plan.verifies() || holds_times(plan.experiment.map)) return std::nullopt;
  return plan.resampled(std::min(plan.width(), 31), std::min(plan.height(), 32));
}

}  // namespace

Tally outcomes_of(Tally tally) {
  tally.steps = tally.lane_steps = 0;
  tally.kernel_seconds = 0;
  return tally;
}

Tally work_of(const Tally& tally) {
  return {
      .steps = tally.steps, .lane_steps = tally.lane_steps, .kernel_seconds = tally.kernel_seconds};
}

Share& Share::operator+=(const Share& other) {
  confirmed += other.confirmed;
  all += other.all;
  return *this;
}

std::int64_t Verification::unconfirmed() const {
  return by_rung.empty() ? 0 : by_rung.back().all - by_rung.back().confirmed;
}

Verification& Verification::operator+=(const Verification& other) {
  for (int i = 0; i < periods; ++i) by_time[i] += other.by_time[i];
  without_event += other.without_event;
  by_rung.resize(std::max(by_rung.size(), other.by_rung.size()));
  for (std::size_t i = 0; i < other.by_rung.size(); ++i) by_rung[i] += other.by_rung[i];
  return *this;
}

Verification verify(const Ladder& ladder, const Batch& batch, std::span<std::uint8_t> confirmed,
                    Tally& tally, Backend& backend, Progress& progress) {
  const bool has_times = holds_times(batch.experiment.map);
  Verification verification{.by_rung = std::vector<Share>(ladder.rungs.size())};
  const Band own{
      .values = batch.values, .status = batch.status, .channels = batch.experiment.channels()};

  std::vector<std::int64_t> open(batch.starts.count);
  std::iota(open.begin(), open.end(), 0);
  double weight_left = batch.weight * ladder.weight;  // Of each open sample.
  for (std::size_t rung = 0; rung < ladder.rungs.size() && !open.empty(); ++rung) {
    // A sample may need any number of rungs, so each but the last counts for half of what is left.
    const double weight = rung + 1 < ladder.rungs.size() ? weight_left / 2 : weight_left;
    weight_left -= weight;
    const Experiment& experiment = ladder.rungs[rung];
    const Results finer =
        rung == 0 ? run(batch.kernels, experiment, batch.starts, weight, backend, progress)
                  : rerun(batch, experiment, open, weight, backend, progress);
    if (progress.cancelled) return verification;
    tally += work_of(finer.tally);
    const Band checks = finer.band();

    verification += parallel_sum_of_runs(open.size(), [&](std::size_t first, std::size_t count) {
      Verification part{.by_rung = std::vector<Share>(ladder.rungs.size())};
      for (std::size_t i = first; i < first + count; ++i) {
        const std::int64_t sample = open[i];
        const bool agree = confirms(ladder, own, sample, checks, i);
        confirmed[sample] = agree ? 1 : 0;
        part.by_rung[rung].add(agree);
        if (rung == 0 && has_times && finer.status[i] != Status::forbidden) {
          share_for(finer.values[i], batch.experiment.t_max, part).add(agree);
        }
        if (ladder.refines) replace_sample(batch, sample, checks, i);
      }
      return part;
    });
    const auto settled =
        std::erase_if(open, [&](std::int64_t sample) { return confirmed[sample] != 0; });
    progress.finished += static_cast<double>(settled) * weight_left;
  }

  // The drift of a run whose values have been replaced is of no concern.
  Contents recount;
  recount.count({.status = batch.status});
  tally = work_of(tally) + recount.outcomes + Tally{.drifted = ladder.refines ? 0 : tally.drifted};
  return verification;
}

std::int64_t work_at_earlier_times(const MapPlan& plan) {
  const std::optional<MapPlan> sparse = sparse_plan(plan);
  if (!sparse) return 0;
  return sparse->samples() * plan.sample_weight() *
         static_cast<int>(Verification::periods * mean_share);
}

double earlier_t_max(const Experiment& experiment, int period) {
  return experiment.transient +
         (experiment.t_max - experiment.transient) * (period + 1) / Verification::periods;
}

void confirm_at_earlier_times(const MapPlan& plan, Verification& verification, Backend& backend,
                              Progress& progress) {
  const std::optional<MapPlan> sparse = sparse_plan(plan);
  if (verification.samples() == 0 || !sparse) return;
  const SystemKernels& kernels = plan.system->kernels();
  const Starts starts = sparse->starts();

  for (int period = 0; period < Verification::periods; ++period) {
    Experiment own = plan.experiment;
    Experiment finer = plan.ladder.rungs.front();
    own.t_max = finer.t_max = earlier_t_max(plan.experiment, period);
    const Results first = run(kernels, own, starts, mean_share, backend, progress);
    const Results second =
        run(kernels, finer, starts, mean_share * plan.ladder.weight, backend, progress);
    for (std::int64_t i = 0; i < starts.count; ++i) {
      if (first.status[i] == Status::forbidden) continue;
      verification.by_time[period].add(confirms(plan.ladder, first.band(), i, second.band(), i));
    }
  }
}

Experiment refined_experiment(const Plan& plan, const Starts& start, Backend& backend,
                              Progress& progress) {
  const SystemKernels& kernels = plan.system->kernels();
  Results own = run(kernels, plan.experiment, start, 0, backend, progress);
  std::uint8_t confirmed = 0;
  const Verification verification =
      verify(plan.ladder, {kernels, plan.experiment, start, own.values, own.status, 0},
             {&confirmed, 1}, own.tally, backend, progress);
  const auto reached = std::ranges::count(verification.by_rung, 1, &Share::all);
  return reached > 0 ? plan.ladder.rungs[reached - 1] : plan.experiment;
}

}  // namespace chaosmap
