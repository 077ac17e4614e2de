// The pendulum as a Lagrangian, for the maps that its own kernels have no observer for.

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "system/double_pendulum/double_pendulum.h"
#include "system/lagrangian/model.h"

namespace chaosmap::double_pendulum {
namespace {

/// Its parameters are in the order of the pendulum's quantities, and its names are a trace's
/// columns. The drive is a force, as the pivot sees it, so that the energy is a trace's too.
SystemTable table_of(const PendulumConfig& config) {
  const bool rods = config.model == Model::rods;
  SystemTable table{
      .coordinates = {"theta", "theta2"},
      .angles = {"theta", "theta2"},
      .let = {{"center", rods ? "1/2" : "1"},
              {"inertia", rods ? "1/3" : "1"},
              {"moment1", "(center*m1 + m2)*l1"},
              {"moment2", "center*m2*l2"},
              {"phi", "theta2 - theta"},
              {"alpha", "theta_dot"},
              {"omega2", "theta2_dot"},
              {"beta", "omega2 - alpha"},
              {"p1", "(inertia*m1 + m2)*l1^2*alpha + moment2*l1*cos(phi)*omega2"},
              {"p2", "inertia*m2*l2^2*omega2 + moment2*l1*cos(phi)*alpha"},
              {"x0", "drive_x*cos(drive_frequency*t)"},
              {"y0", "drive_y*cos(drive_frequency*t)"},
              {"x1", "x0 + l1*sin(theta)"},
              {"y1", "y0 - l1*cos(theta)"},
              {"x2", "x1 + l2*sin(theta2)"},
              {"y2", "y1 - l2*cos(theta2)"},
              {"gx", "drive_frequency^2*x0"},
              {"gy", "drive_frequency^2*y0"}},
      .lagrangian = "(p1*alpha + p2*omega2)/2 + g*(moment1*cos(theta) + moment2*cos(theta2))",
      .dissipation = "damping/2*(alpha^2 + beta^2)",
      .forces = {{"theta", "moment1*(gx*cos(theta) + gy*sin(theta))"},
                 {"theta2", "moment2*(gx*cos(theta2) + gy*sin(theta2))"}},
      .period = "2*pi/drive_frequency",
      .draw = {{"x0", "y0"}, {"x1", "y1"}, {"x2", "y2"}}};
  for (const char* name :
       {"m1", "m2", "l1", "l2", "g", "damping", "drive_x", "drive_y", "drive_frequency"}) {
    table.parameters.push_back({name, "1"});
  }
  if (!has_tensions(config)) return table;
  table.let.push_back({"tension2",
                       "m2*(gx*sin(theta2) + (g - gy)*cos(theta2) + l2*omega2^2 + "
                       "l1*alpha^2*cos(phi) - l1*alpha_dot*sin(phi))"});
  table.let.push_back(
      {"tension1", "m1*(gx*sin(theta) + (g - gy)*cos(theta) + l1*alpha^2) + tension2*cos(phi)"});
  return table;
}

std::vector<tape::Real> first_state(const PendulumConfig& config,
                                    std::span<const tape::Real> start) {
  using tape::Real;
  const physics::PerArm<Real> angles{
      start[Q::theta],
      config.absolute_angle ? start[Q::lower_angle] : start[Q::theta] + start[Q::lower_angle]};
  const auto coefficients = coefficients_of<Real>(
      config.model, {start[Q::m1], start[Q::m2], start[Q::l1], start[Q::l2], start[Q::g]});
  const physics::PerArm<Real> rates =
      physics::solve_rates<Real>(config.rates, {start[Q::alpha], start[Q::lower_rate]},
                                 start[Q::energy], angles, coefficients);
  return {angles.upper, angles.lower, rates.upper, rates.lower};
}

/// The table's p_theta is conjugate to theta beside theta2, and so is not the setting p-theta.
void refuse_other_momenta(const lagrangian::Formula& formula) {
  for (const lagrangian::Token& token : formula.tokens()) {
    if (token.name != "p" && !token.name.starts_with("p_")) continue;
    formula.refuse(token.offset,
                   "write the momenta as p1 and p2; p-theta is p1 + p2, and p-phi is p2");
  }
}

}  // namespace

AllKernels::AllKernels(const PendulumConfig& config, Recipe recipe, const Scope& scope)
    : PendulumKernels(config),
      recipe_(std::move(recipe)),
      map_(scope.map),
      corners_(scope.corners) {}

std::shared_ptr<const lagrangian::Model> AllKernels::model() const {
  const std::scoped_lock lock(mutex_);
  if (model_) return model_;
  const PendulumConfig& config = this->config();
  require_lagrangian(config, "this work");
  auto definition = std::make_shared<const lagrangian::Definition>(table_of(config));
  lagrangian::Given given{
      .formulas = std::vector<std::optional<lagrangian::Formula>>(definition->quantities()),
      .is_momentum = {false, false},
      .own_start = [config](std::span<const tape::Real> start) {
        return first_state(config, start);
      }};
  if (config.rates.by_energy) given.solved = config.rates.solved == RateKind::alpha ? 0 : 1;
  if (map_ == MapKind::value && recipe_.has("of")) refuse_other_momenta({recipe_.text("of"), "of"});
  add_map_settings(given, recipe_, map_, *definition);
  return model_ = std::make_shared<lagrangian::Model>(std::move(definition), given, corners_);
}

const SystemKernels& AllKernels::chosen_for(const Experiment& experiment) const {
  if (with_config(experiment).is_compiled()) return *model();
  return *this;
}

}  // namespace chaosmap::double_pendulum
