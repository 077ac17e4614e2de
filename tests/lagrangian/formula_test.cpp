// What formulas mean, and how bad ones are refused.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <string>

#include "base/errors.h"
#include "lagrangian/systems.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

const std::string spring_table = "coordinates = ['x']\nlagrangian = 'x_dot^2/2 - x^2/2'\n";

/// At x = 0.7, where the algebra cannot work it out beforehand.
double value_of(const std::string& formula) {
  return system_trace(spring_table + fmt::format("let = {{ y = '{}' }}", formula),
                      "set.x=0.7 set.x_dot=-0.4 t-max=0.01")
      .rows[0]["y"];
}

std::string refusal_of(const std::string& table, const std::string& settings = "") {
  try {
    system_trace(table, "t-max=0.01 " + settings);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "nothing was refused";
}

std::string refusal_of_lagrangian(const std::string& formula, const std::string& more = "") {
  return refusal_of(
      fmt::format("coordinates = ['x', 'y']\nparameters = {{ mass = 1, zero = 0 }}\n"
                  "lagrangian = '{}'\n{}",
                  formula, more));
}

TEST(Formula, OperatorsBindAsInMathematics) {
  const double x = 0.7;
  for (const auto& [formula, truth] : std::initializer_list<std::pair<std::string, double>>{
           {"-x^2", -x * x},
           {"2^x^2", std::pow(2, x * x)},
           {"x**-2", 1 / x / x},
           {"1 - x - 2", -1 - x},
           {"6/x/2", 3 / x},
           {"2*-x + +.5e1", 5 - 2 * x},
           {"(-x)^3", -x * x * x},
           {"x^1.5 * x^0.3", std::pow(x, 1.8)},
           {"tan(x) + tanh(x) + abs(x_dot)", std::tan(x) + std::tanh(x) + 0.4},
           {"log(sqrt(x))*exp(x)", std::log(x) / 2 * std::exp(x)},
           {"sin(2*x + 1)*cos(x/2 - pi)", -std::sin(2 * x + 1) * std::cos(x / 2)},
           {"sin(x)^5 - cos(3*x)^2", std::pow(std::sin(x), 5) - std::pow(std::cos(3 * x), 2)},
           {"p_x + energy", -0.4 + (0.16 + x * x) / 2}}) {
    EXPECT_NEAR(value_of(formula), truth, 4e-15) << formula;  // A few roundings of numbers near 4.
  }
}

TEST(Formula, ADotIsTheDerivativeAlongTheMotion) {
  const std::string let =
      "let = { f = 'tan(x)*exp(x_dot) + log(2 + t)*tanh(x)/sqrt(1 + x^2) + abs(x)^(1 + t)', "
      "g = 'f_dot' }";
  const auto rows =
      system_trace(spring_table + let, "set.x=0.7 set.x_dot=-0.4 t-max=2e-5 dt=1e-5").rows;
  // A central difference errs by h² f''' / 6, and by its rounding over h.
  EXPECT_NEAR(rows[1]["g"], (rows[2]["f"] - rows[0]["f"]) / 2e-5, 1e-9);
}

TEST(Formula, ASineSquaredKeepsItsDigitsNearZero) {
  const auto rows =
      system_trace(spring_table + "let = { y = 'sin(x)^2' }", "set.x=1e-9 t-max=0.01").rows;
  EXPECT_DOUBLE_EQ(rows[0]["y"], 1e-18);
}

TEST(Formula, ASlipIsPointedAt) {
  const std::string kinetic = "x_dot^2 + y_dot^2";
  for (const auto& [rest, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {" - mas*x", R"(column 21, at "mas*x": unknown name "mas"; did you mean mass?)"},
           {" - (x + y", R"(column 21, at "(x + y": this bracket is never closed)"},
           {" - x)", "closes none that is open"},
           {" - 2x", "an operator is missing"},
           {" - x*", "at its end: expected a number"},
           {" - sinh(x)", R"("sinh" is not one of the functions)"},
           {" - sin x", "sin needs a bracket"},
           {" - 9,81*x", "a decimal has a point"},
           {" - θ", R"("θ" has no meaning here)"},
           {" - 1.2.3", "is not a number"},
           {" - energy", "follows from this formula"},
           {" - x/zero", R"(at "/zero": with the parameters' values, this has no finite value)"},
           {" + x_dot^4", "not quadratic in the rates"},
           {" + abs(y_dot)", "see its terms in y_dot"},
           {" + 2*x_dot*y_dot", "x has no inertia of its own"}}) {
    EXPECT_THAT(refusal_of_lagrangian(kinetic + rest), HasSubstr(message));
  }
  EXPECT_THAT(refusal_of_lagrangian("x_dot^2 + zero*y_dot^2"), HasSubstr("y has no inertia"));
}

TEST(Formula, ASystemThatCannotMoveIsExplained) {
  const std::string kinetic = "x_dot^2 + y_dot^2";
  for (const auto& [more, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"let = { a = 'b + 1', b = '2*a_dot' }", "a needs b needs a"},
           {"let = { t = '1' }", "is reserved"},
           {"let = { x = '1' }", "already the name of something"},
           {"angles = ['x', 'x']", "is listed twice"},
           {"angles = ['z']", "is not a coordinate"},
           {"constraints = ['x_dot - y']", "it has a rate in it"},
           {"constraints = ['mass - 1']", "depends on no coordinate"},
           {"constraints = ['x', 'y']", "no freedom to move"},
           {"constraints = ['x - 1']", "a start breaks it"},
           {"constraints = ['x - t']", "a start breaks its time derivative"},
           {"let = { v = 'x_dot' }\nforces = { x = 'v_dot' }", "depends on an acceleration"},
           {"events = [{ name = 'e', when = 'x' }]", "expected < or >"},
           {"events = [{ name = 'e', when = '0 < x < 1' }]", "join comparisons with and"}}) {
    EXPECT_THAT(refusal_of_lagrangian(kinetic, more), HasSubstr(message));
  }
  EXPECT_THAT(refusal_of(spring_table + "parameters = { a = 'b', b = 1 }", "set.b=2*a"),
              HasSubstr("a needs b needs a"));
  EXPECT_THAT(refusal_of("coordinates = ['p', 'dot']\nlagrangian = 'p_dot^2 + dot_dot^2'"),
              HasSubstr("the rate of p and the momentum of dot"));
}

/// A spring whose potential is the last of so many names, each of which is made of the one before.
std::string nested_table(const std::string& formula, int levels) {
  std::string table = fmt::format(
      "coordinates = ['x', 'y']\nlagrangian = 'x_dot^2 + y_dot^2 - a{}'\n[system.let]\na0 = "
      "'x*y'\n",
      levels);
  for (int i = 0; i < levels; ++i) {
    table += fmt::format("a{} = '{}'\n", i + 1, fmt::format(fmt::runtime(formula), i));
  }
  return table;
}

TEST(Formula, DifferentiatingDoesNotExplode) {
  // Multiplied out, this derivative would have 2^60 terms.
  const Traced traced = system_trace(nested_table("sin(a{0}) + cos(a{0} + y)/2", 60),
                                     "set.x=0.3 set.y=1 t-max=0.1 dt=0.01");
  EXPECT_LT(traced.report.errors.energy, 1e-9);
}

TEST(Formula, PastALimitItIsRefused) {
  EXPECT_THAT(refusal_of_lagrangian(std::string(101, '(') + "x" + std::string(101, ')')),
              HasSubstr("nested more than 100 deep"));
  EXPECT_THAT(refusal_of(nested_table("a{0} + 1", 101)), HasSubstr("more than 100 names"));
  EXPECT_THAT(refusal_of(nested_table("a{0}*a{0}", 40)), HasSubstr("too large"));
  EXPECT_THAT(refusal_of(nested_table("exp(tanh(exp(a{0})))", 90)), HasSubstr("levels of nesting"));
  std::string many = "coordinates = ['x'";
  for (int i = 0; i < 32; ++i) many += fmt::format(", 'x{}'", i);
  EXPECT_THAT(refusal_of(many + "]\nlagrangian = 'x'"), HasSubstr("the limit is 32"));
}

}  // namespace
}  // namespace chaosmap::test
