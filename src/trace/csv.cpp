#include "trace/csv.h"

#include <fmt/format.h>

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

std::string CsvFormat::header() const {
  return fmt::format("t,theta,phi,alpha,beta,theta2,omega2,x1,y1,x2,y2,energy{}\n",
                     has_tensions_ ? ",tension1,tension2" : "");
}

std::string CsvFormat::row(const Moment& moment) const {
  const auto [elbow, tip] = positions_of(moment, parameters_, {rig_.drive_x, rig_.drive_y});
  const double energy = physics::energy_of(moment.pose, rig_.mechanics, model_).total;
  const auto [first, second] = gauge_.read(moment.pose.arms, apparatus_, moment.stroke);
  const std::array cells{moment.t,      moment.theta, moment.phi(), moment.w1(), moment.beta(),
                         moment.theta2, moment.w2(),  elbow.x,      elbow.y,     tip.x,
                         tip.y,         energy,       first,        second};
  return fmt::format(
      "{:.17g}\n", fmt::join(std::span(cells).first(cells.size() - (has_tensions_ ? 0 : 2)), ","));
}

}  // namespace chaosmap
