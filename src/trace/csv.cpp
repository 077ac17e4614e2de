#include "trace/csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>

#include "engine/resolve.h"

namespace chaosmap {

CsvFormat::CsvFormat(const TracePlan& plan)
    : parameters_(physics::parameters_of<double>(plan.setup)),
      model_(plan.experiment.model),
      rig_(physics::rig_of<double>(plan.setup, model_)),
      apparatus_(physics::apparatus_of<double>(rig_, seconds_)),
      gauge_(physics::gauge_of<double>(rig_, seconds_)),
      has_tensions_(has_tensions(plan.experiment)) {}

std::span<const std::string_view> CsvFormat::names() const {
  static constexpr auto all =
      std::to_array<std::string_view>({"t", "theta", "phi", "alpha", "beta", "theta2", "omega2",
                                       "x1", "y1", "x2", "y2", "energy", "tension1", "tension2"});
  return std::span(all).first(all.size() - (has_tensions_ ? 0 : 2));
}

std::vector<double> CsvFormat::cells(const Moment& moment) const {
  const auto [elbow, tip] = positions_of(moment, parameters_, {rig_.drive_x, rig_.drive_y});
  const double energy = physics::energy_of(moment.pose, rig_.mechanics, model_).total;
  const auto [first, second] = gauge_.read(moment.pose.arms, apparatus_, moment.stroke);
  std::vector cells{moment.t,      moment.theta, moment.phi(), moment.w1(), moment.beta(),
                    moment.theta2, moment.w2(),  elbow.x,      elbow.y,     tip.x,
                    tip.y,         energy,       first,        second};
  cells.resize(names().size());
  return cells;
}

std::string CsvFormat::header() const { return fmt::format("{}\n", fmt::join(names(), ",")); }

std::string CsvFormat::row(const Moment& moment) const {
  return fmt::format("{:.17g}\n", fmt::join(cells(moment), ","));
}

}  // namespace chaosmap
