#include "frontends/explorer/swing.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "features/trace/neighbours.h"
#include "plan/precision.h"
#include "recipe/number.h"

namespace chaosmap::explorer {
namespace {

/// Fewer digits keep the reply short.
double to_digits(double value, int digits) {
  const std::string text = fmt::format("{:.{}g}", value, digits);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

/// A row of numbers: the time, the energy error and the pivot, and then for each trajectory its
/// joints and its distance. Lengths are in ten-thousandths of `reach`, from `center`.
nlohmann::json frame_of(const Snapshot& snapshot, Point center, double reach) {
  nlohmann::json row{to_digits(snapshot.t, 6), to_digits(snapshot.energy_error, 3)};
  const auto put = [&](const Point& point) {
    for (const double offset : {point.x - center.x, point.y - center.y}) {
      row.push_back(std::lround(std::clamp(1e4 * offset / reach, -1e8, 1e8)));
    }
  };
  put(snapshot.pendulums.front().joints.front());
  for (const auto& [joints, distance] : snapshot.pendulums) {
    std::for_each(joints.begin() + 1, joints.end(), put);
    row.push_back(to_digits(distance, 3));
  }
  return row;
}

}  // namespace

void keep_neighbours_in_view(TracePlan& plan, const Plane& view) {
  // The furthest neighbour is then under a tenth of the view away.
  const double width = std::min(view.x.width.hi, view.y.width.hi);
  const double round = parse_number(fmt::format("1e{}", std::floor(std::log10(width / 100))));
  Experiment& experiment = plan.experiment;
  const double epsilon = std::max(round, least_epsilon(experiment.precision));
  if (epsilon >= experiment.epsilon) return;
  experiment.epsilon = epsilon;
  plan.recipe = plan.recipe.with("epsilon", fmt::to_string(epsilon));
}

std::string swing_of(TracePlan plan, Backend& backend, Progress& progress) {
  refine(plan, backend, progress);
  const Experiment& experiment = plan.experiment;
  const Linkage& linkage = plan.readout->linkage;
  const double duration = std::min(experiment.t_max, longest_swing);
  const Extent extent = extent_of(plan, duration, progress);
  const double reach = linkage.reach > 0
                           ? linkage.reach + std::hypot(linkage.stroke.x, linkage.stroke.y)
                           : std::max(extent.half_width, extent.half_height);
  const int intervals = std::max(static_cast<int>(60 * duration), 600);

  Neighbours pendulums(plan, neighbours);
  nlohmann::json frames = nlohmann::json::array();
  bool failed = false;
  for (int frame = 0; frame <= intervals && !failed; ++frame) {
    const std::optional<Snapshot> snapshot = pendulums.at(duration * frame / intervals, progress);
    failed = !snapshot;
    if (snapshot) frames.push_back(frame_of(*snapshot, extent.center, reach));
  }

  // Of a system's flips and its events, the page tells of those that the map shows.
  const MapKind told =
      experiment.map == MapKind::flip ? MapKind::flip : labelled_map(*plan.recipe.schema());
  const Outcome flip = outcome_of(plan, told, backend, progress);
  return nlohmann::json{
      {"flip", flip.value},  // It is written as null unless it is finite.
      {"awaited", flip.status == Status::not_computed ? "" : traits_of(told).name},
      {"name", told == MapKind::event ? name_of_outcome(plan, backend, progress) : ""},
      {"hasReach", linkage.reach > 0},
      {"unit", plan.recipe.setting("epsilon").unit},
      {"never", flip.status == Status::never},
      {"failed", failed},
      {"conserved", plan.system->traits().conserves_energy()},
      {"rods", linkage.rods},
      {"masses", masses_of(*plan.readout)},
      {"epsilon", experiment.epsilon},
      {"replaced", experiment.epsilon != plan.recipe.number("epsilon")},
      {"frames", std::move(frames)}}
      .dump();
}

}  // namespace chaosmap::explorer
