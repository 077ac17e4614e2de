#include "system/double_pendulum/schema.h"

#include <algorithm>
#include <iterator>

#include "system/double_pendulum/double_pendulum.h"
#include "system/energy.h"
#include "system/lagrangian/schema.h"

namespace chaosmap {
namespace {

std::vector<Setting> pendulum_settings() {
  using enum Quantity::Role;
  using Q = PendulumQuantity;
  constexpr auto choice = Setting::Kind::choice;
  constexpr Limits positive = parameter_limits;
  constexpr Limits zero_or_positive{positive.least, positive.most, true};
  constexpr Limits any = coordinate_limits;
  constexpr std::string_view single_pendulum =
      "for a single pendulum, keep both arms and make m2 1e-5 times m1";

  // The choices are in the order of FlipRule and of Model.
  // clang-format off
  std::vector<Setting> rows{
    {.name = "flip", .kind = choice, .default_text = "either",
     .choices = {{"either"}, {"upper"}, {"lower"}, {"elbow"}, {"fall"}},
     .group = "Map",
     .help = "Which arm must go over the top; elbow is one arm against the other, and fall is "
             "either arm dropping below level"},

    {.name = "model", .kind = choice, .default_text = "point",
     .choices = {{"point"}, {"rods"}, {"tutorial"}},
     .group = "Pendulum",
     .help = "Bobs on massless arms, uniform bars, or a web tutorial's unphysical equations"},
    {.name = "m1", .default_text = "1", .limits = positive, .unit = "kg",
     .group = "Pendulum", .help = "Upper mass",
     .if_zero = "for a light elbow, try a hundredth of m2, as a lighter one takes far more steps",
     .quantity = {Q::m1, parameter, "m₁", "upper mass m₁ (kg)", "0.1:5"}},
    {.name = "m2", .default_text = "1", .limits = positive, .unit = "kg",
     .group = "Pendulum", .help = "Lower mass",
     .if_zero = "for an upper arm that swings as if alone, use 1e-5 times m1",
     .quantity = {Q::m2, parameter, "m₂", "lower mass m₂ (kg)", "0.1:5"}},
    {.name = "l1", .default_text = "1", .limits = positive, .unit = "m",
     .group = "Pendulum", .help = "Length of the upper arm", .if_zero = single_pendulum,
     .quantity = {Q::l1, parameter, "l₁", "upper length l₁ (m)", "0.2:3"}},
    {.name = "l2", .default_text = "1", .limits = positive, .unit = "m",
     .group = "Pendulum", .help = "Length of the lower arm", .if_zero = single_pendulum,
     .quantity = {Q::l2, parameter, "l₂", "lower length l₂ (m)", "0.2:3"}},
    {.name = "g", .default_text = "9.81", .limits = zero_or_positive, .unit = "m/s^2",
     .group = "Pendulum", .help = "Gravity",
     .if_negative = "it already points down, so leave out the minus sign",
     .quantity = {Q::g, parameter, "g", "gravity g (m/s²)", "0:25"}},
    {.name = "damping", .default_text = "0", .limits = zero_or_positive, .unit = "N m s",
     .group = "Pendulum", .help = "Friction at each joint, as torque over rate",
     .if_negative = "it already opposes the motion, so leave out the minus sign",
     .quantity = {Q::damping, parameter, "c", "damping c (N m s)", "0:0.5"}},
    {.name = "drive-x", .default_text = "0", .limits = any, .unit = "m",
     .group = "Pendulum", .help = "Amplitude of the pivot's sideways motion",
     .quantity = {Q::drive_x, parameter, "drive x", "sideways drive (m)", "0:0.5"}},
    {.name = "drive-y", .default_text = "0", .limits = any, .unit = "m",
     .group = "Pendulum", .help = "Amplitude of the pivot's vertical motion",
     .quantity = {Q::drive_y, parameter, "drive y", "vertical drive (m)", "0:0.5"}},
    {.name = "drive-frequency", .default_text = "0", .limits = {0, any.most}, .unit = "rad/s",
     .group = "Pendulum", .help = "Angular frequency of the pivot's motion",
     .if_negative = "to start the stroke at its other end, negate drive-x or drive-y",
     .quantity = {Q::drive_frequency, parameter, "Ω", "drive frequency (rad/s)", "0:15"}},

    {.name = "theta", .aliases = {"theta1"}, .default_text = "0", .limits = any, .unit = "rad",
     .group = "Start", .help = "Upper arm's angle, counter-clockwise from straight down",
     .quantity = {Q::theta, angle, "θ", "upper arm θ (rad)", "-pi:pi", "the upper arm's angle"}},
    {.name = "phi", .default_text = "0", .limits = any, .unit = "rad",
     .group = "Start", .help = "Lower arm's angle relative to the upper arm",
     .quantity = {Q::lower_angle, angle, "φ", "lower arm, relative: φ (rad)", "-pi:pi",
                  "the lower arm's angle"}},
    {.name = "theta2", .default_text = "0", .limits = any, .instead_of = {"phi"}, .unit = "rad",
     .group = "Start", .help = "Lower arm's angle from straight down, instead of phi",
     .quantity = {Q::lower_angle, angle, "θ₂", "lower arm θ₂ (rad)", "-pi:pi",
                  "the lower arm's angle"}},
    {.name = "alpha", .aliases = {"omega1"}, .default_text = "0", .limits = any, .unit = "rad/s",
     .group = "Start", .help = "Rate of theta",
     .quantity = {Q::alpha, rate, "α", "upper arm's rate α (rad/s)", "-12:12"}},
    {.name = "beta", .default_text = "0", .limits = any, .unit = "rad/s",
     .group = "Start", .help = "Rate of phi", .adds_to = "alpha",
     .quantity = {Q::lower_rate, rate, "β", "elbow's rate β (rad/s)", "-24:24",
                  "the lower arm's rate"}},
    {.name = "omega2", .default_text = "0", .limits = any, .instead_of = {"beta"}, .unit = "rad/s",
     .group = "Start", .help = "Rate of theta2, instead of beta",
     .quantity = {Q::lower_rate, rate, "ω₂", "lower arm's rate ω₂ (rad/s)", "-12:12",
                  "the lower arm's rate"}},
    {.name = "p1", .default_text = "0", .limits = any, .is_optional = true, .instead_of = {"alpha"},
     .unit = "N m s",
     .group = "Start", .help = "Momentum conjugate to theta beside theta2, instead of alpha",
     .quantity = {Q::alpha, rate, "p₁", "momentum p₁ (kg m²/s)", "-20:20", "the upper arm's rate"}},
    {.name = "p2", .default_text = "0", .limits = any, .is_optional = true,
     .instead_of = {"beta", "omega2"}, .unit = "N m s",
     .group = "Start", .help = "Momentum conjugate to theta2, instead of beta",
     .quantity = {Q::lower_rate, rate, "p₂", "momentum p₂ (kg m²/s)", "-10:10",
                  "the lower arm's rate"}},
    {.name = "p-theta", .default_text = "0", .limits = any, .is_optional = true,
     .instead_of = {"alpha", "p1"}, .unit = "N m s",
     .group = "Start", .help = "Momentum conjugate to theta beside phi, which is p1 + p2",
     .quantity = {Q::alpha, rate, "p_θ", "momentum of θ (kg m²/s)", "-30:30",
                  "the upper arm's rate"}},
    {.name = "p-phi", .default_text = "0", .limits = any, .is_optional = true,
     .instead_of = {"beta", "omega2", "p2"}, .unit = "N m s",
     .group = "Start", .help = "Momentum conjugate to phi, which equals p2",
     .quantity = {Q::lower_rate, rate, "p_φ", "momentum of φ (kg m²/s)", "-10:10",
                  "the lower arm's rate"}},
  };
  // clang-format on
  std::ranges::move(
      energy_settings(Q::energy, "J", "-29:60", {{"alpha", {"omega1"}}, {"beta"}, {"omega2"}}),
      std::back_inserter(rows));
  return rows;
}

std::vector<MapKind> pendulum_maps() {
  std::vector<MapKind> maps = all_maps();
  std::erase(maps, MapKind::event);  // Its only events are flips.
  return maps;
}

std::shared_ptr<const System> make_pendulum(const Recipe& recipe, const Scope& scope) {
  return std::make_shared<double_pendulum::DoublePendulum>(recipe, scope);
}

}  // namespace

const SharedSchema& double_pendulum_schema() {
  static const SharedSchema schema =
      std::make_shared<Schema>(SystemDeclaration{.settings = pendulum_settings(),
                                                 .maps = pendulum_maps(),
                                                 .presets = double_pendulum::presets(),
                                                 .default_map_fits_f32 = true,
                                                 .start_noun = "pendulum",
                                                 .system_noun = "pendulum",
                                                 .starts_fill_a_box = true,
                                                 .make = make_pendulum,
                                                 .schema_for = lagrangian::schema_for});
  return schema;
}

}  // namespace chaosmap
