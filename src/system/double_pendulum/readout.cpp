#include <cmath>
#include <numbers>

#include "system/double_pendulum/double_pendulum.h"
#include "systems/double_pendulum/tension-inl.h"

namespace chaosmap::double_pendulum {
namespace {

double phi_at(const Moment& moment) { return moment.own[1].value - moment.own[0].value; }

class PendulumReadout final : public Readout {
 public:
  PendulumReadout(const PendulumConfig& config, const Start& values, const PhasePoint& point)
      : model_(config.model),
        parameters_(physics::parameters_of<double>(values)),
        si_(physics::si_coefficients_of<double>(values, model_)) {
    start = {{"theta", point.theta},
             {"phi", point.theta2 - point.theta, true},
             {"alpha", point.w1, config.rates.need_solving()},
             {"beta", point.w2 - point.w1, true}};
    columns = other_columns = {"t",      "theta", "phi", "alpha", "beta", "theta2",
                               "omega2", "x1",    "y1",  "x2",    "y2",   "energy"};
    auto& longer = has_tensions(config) ? columns : other_columns;
    longer.insert(longer.end(), {"tension1", "tension2"});
    linkage = {.reach = parameters_.l1 + parameters_.l2,
               .masses = {parameters_.m1, parameters_.m2},
               .rods = model_ == Model::rods,
               .stroke = {si_.drive_x, si_.drive_y},
               .tip = "the lower arm's end"};
    section = {"Poincaré section: θ = 0, with p₁ + p₂ > 0", "φ (rad)", "β (rad/s)"};
    surfaces = {{"theta", "phi", "p-phi"}, {"theta2", "theta", "p1"}, {"phi", "theta", "p-theta"}};
    sums = {{"p-theta", {"p1", "p2"}}, {"p-phi", {"p2"}}};
    energy_title = "Energy, as the pivot sees it";
    limit_exponent = exponent_at_rest(config, values);

    const bool hangs = point.theta == 0 && point.theta2 == 0 && point.w1 == 0 && point.w2 == 0;
    if (hangs && (!config.driven || si_.drive_x == 0)) {
      warning = "the pendulum hangs at rest; give --theta, or --pixel for a map's";
    }
  }

  std::vector<double> cells(const Moment& moment) const override {
    const physics::Pose pose = pose_of(moment.own);
    const Coordinate& upper = moment.own[0];
    const Coordinate& lower = moment.own[1];
    const std::vector<Point> at = joints(moment.own, moment.drive);
    const double energy = physics::energy_of(pose, si_.lagrangian, model_).total;
    const auto [first, second] = gauge_.read(pose.arms, coefficients_, moment.drive);
    std::vector row{moment.t,    upper.value, phi_at(moment), upper.rate, lower.rate - upper.rate,
                    lower.value, lower.rate,  at[1].x,        at[1].y,    at[2].x,
                    at[2].y,     energy,      first,          second};
    row.resize(columns.size());
    return row;
  }

  std::vector<Point> joints(std::span<const Coordinate> arms, double drive) const override {
    const auto [m1, m2, l1, l2, g] = parameters_;
    const Point pivot{si_.drive_x * drive, si_.drive_y * drive};
    const Point elbow{pivot.x + l1 * arms[0].sin, pivot.y - l1 * arms[0].cos};
    return {pivot, elbow, {elbow.x + l2 * arms[1].sin, elbow.y - l2 * arms[1].cos}};
  }

  /// (phi, beta) where theta passes a multiple of 2 pi with its conjugate momentum positive.
  std::optional<Point> section_crossing(const Moment& before, const Moment& after) const override {
    const Coordinate& from = before.own[0];
    const Coordinate& to = after.own[0];
    if ((from.sin > 0) == (to.sin > 0) || to.cos < 0) return std::nullopt;

    // A straight line through the step is finer than a plot's pixels.
    const double share = from.sin / (from.sin - to.sin);
    const double phi = std::lerp(phi_at(before), phi_at(after), share);
    const double w1 = std::lerp(from.rate, to.rate, share);
    const double w2 = std::lerp(before.own[1].rate, after.own[1].rate, share);

    // With phi as the other coordinate, theta's momentum is the whole pendulum's about the pivot.
    const auto [A, B, C, G1, G2] = si_.lagrangian;
    const double coupling = B * std::cos(phi);
    if ((A + coupling) * w1 + (coupling + C) * w2 <= 0) return std::nullopt;
    return Point{std::remainder(phi, 2 * std::numbers::pi), w2 - w1};
  }

 private:
  Model model_;
  Parameters parameters_;
  physics::SiCoefficients<double> si_;
  physics::Units seconds_{physics::step_length};  ///< A Pose's unit of time is the second.
  physics::LaneCoefficients<double> coefficients_ =
      physics::lane_coefficients_of<double>(si_, seconds_);
  physics::TensionGauge<double> gauge_ = physics::gauge_of<double>(si_, seconds_);
};

}  // namespace

std::unique_ptr<Readout> DoublePendulum::readout(const Experiment& experiment,
                                                 const Starts& starts) const {
  // A start that was typed is shown as its doubles, whichever kernels run it.
  const PhasePoint point =
      starts.table() != nullptr && !config().rates.need_solving()
          ? physics::stated_phase_point<double>(config(), config().angles_and_rates)
          : physics::initial_condition_of<double>(kernels_.with_config(experiment), starts, 0)
                .point;
  return std::make_unique<PendulumReadout>(config(), start_at(starts, 0), point);
}

}  // namespace chaosmap::double_pendulum
