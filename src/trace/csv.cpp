#include "trace/csv.h"

#include <fmt/format.h>

#include <array>
#include <span>

#include "engine/resolve.h"

namespace chaosmap {
namespace {

/// The pull of each massless arm, from Newton's law for its bob along the arm.
std::array<double, 2> tensions(const physics::Pose& pose, const Parameters& p,
                               const Mechanics& mechanics) {
  const physics::Units seconds(mechanics, 2);
  const double a1 = physics::Equations<double>(mechanics, seconds)
                        .slope(physics::pendulum_of<double>(pose, seconds))
                        .upper.acceleration;
  const auto& [upper, lower] = pose.arms;
  const auto [s, c] = physics::bend_of(pose.arms);
  const double inward = p.l1 * upper.rate * upper.rate;  // The elbow's acceleration.
  const double second =
      p.m2 * (p.g * lower.cos + p.l2 * lower.rate * lower.rate + inward * c - p.l1 * a1 * s);
  return {p.m1 * (p.g * upper.cos + inward) + second * c, second};
}

}  // namespace

CsvFormat::CsvFormat(const TracePlan& plan)
    : parameters_(parameters_of(plan.recipe)),
      mechanics_(plan.experiment.mechanics),
      has_tensions_(plan.recipe.text("model") == "point") {}

std::string CsvFormat::header() const {
  return fmt::format("t,theta,phi,alpha,beta,theta2,omega2,x1,y1,x2,y2,energy{}\n",
                     has_tensions_ ? ",tension1,tension2" : "");
}

std::string CsvFormat::row(const Moment& moment) const {
  const auto [elbow, tip] = positions_of(moment, parameters_);
  const auto [first, second] = tensions(moment.pose, parameters_, mechanics_);
  const std::array cells{
      moment.t,      moment.theta,  moment.phi(), moment.w1(),
      moment.beta(), moment.theta2, moment.w2(),  elbow.x,
      elbow.y,       tip.x,         tip.y,        physics::energy_of(moment.pose, mechanics_).total,
      first,         second};
  return fmt::format(
      "{:.17g}\n", fmt::join(std::span(cells).first(cells.size() - (has_tensions_ ? 0 : 2)), ","));
}

}  // namespace chaosmap
