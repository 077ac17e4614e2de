#include "frontends/explorer/swing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "features/trace/neighbours.h"
#include "plan/plan.h"

namespace chaosmap::explorer {
namespace {

/// A row of numbers: the time, the energy error and the pivot, and then for each pendulum its
/// elbow, its tip and its distance. Lengths are in ten-thousandths of `reach`.
void append_frame(std::string& json, const Snapshot& snapshot, double reach) {
  const auto out = std::back_inserter(json);
  const auto put = [&](const Point& point) {
    fmt::format_to(out, ",{},{}", std::lround(1e4 * point.x / reach),
                   std::lround(1e4 * point.y / reach));
  };
  fmt::format_to(out, "[{:.6g},{:.3g}", snapshot.t, snapshot.energy_error);
  put(snapshot.pendulums.front().pivot);
  for (const JointPositions& pendulum : snapshot.pendulums) {
    put(pendulum.elbow);
    put(pendulum.tip);
    fmt::format_to(out, ",{:.3g}", pendulum.distance);
  }
  json += "],";
}

}  // namespace

std::string swing_of(TracePlan plan, Backend& backend, Progress& progress) {
  refine(plan, backend, progress);
  const Experiment& experiment = plan.experiment;
  const auto value = [&](Quantity quantity) { return plan.setup[quantity].hi; };
  const double reach =
      value(Quantity::l1) + value(Quantity::l2) + std::hypot(plan.drive().x, plan.drive().y);
  const double duration = std::min(experiment.t_max, longest_swing);
  const int intervals = std::max(static_cast<int>(60 * duration), 600);

  Neighbours fan(plan, neighbours);
  std::string frames;
  bool failed = false;
  for (int frame = 0; frame <= intervals && !failed; ++frame) {
    const std::optional<Snapshot> snapshot = fan.at(duration * frame / intervals, progress);
    failed = !snapshot;
    if (snapshot) append_frame(frames, *snapshot, reach);
  }
  if (!frames.empty()) frames.pop_back();

  const Outcome flip = outcome_of(plan, MapKind::flip, backend, progress);
  return fmt::format(
      R"({{"flip":{},"never":{},"failed":{},"conserved":{},"rods":{},"masses":[{},{}],)"
      R"("epsilon":{},"replaced":{},"frames":[{}]}})",
      flip.status == Status::value ? fmt::to_string(flip.value) : "null",
      flip.status == Status::never, failed, conserves_energy(experiment),
      experiment.model == Model::rods, value(Quantity::m1), value(Quantity::m2), experiment.epsilon,
      experiment.epsilon != plan.recipe.number("epsilon"), frames);
}

}  // namespace chaosmap::explorer
