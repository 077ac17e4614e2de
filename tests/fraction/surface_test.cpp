// The samples are seeded, and a mean may miss its exact value by four of its standard errors.

#include "features/fraction/surface.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <string>
#include <vector>

#include "features/fraction/options.h"
#include "lagrangian/systems.h"
#include "system/lagrangian/model.h"

namespace chaosmap::fraction {
namespace {

using physics::square;
using std::numbers::pi;

std::vector<Phase> sample(const Recipe& recipe, const std::vector<std::string>& ranges,
                          double energy, int blocks = 24) {
  const auto system =
      recipe.schema()->system().make(recipe, {.map = MapKind::sali, .corners = {start_of(recipe)}});
  const Landscape landscape(system->model()->equations, ranges_of(recipe, {.ranges = ranges}));
  const Surface surface(landscape, energy, 1);
  std::vector<Phase> states;
  for (int i = 0; i < blocks; ++i) {
    const std::vector<Phase> block = surface.block(i);
    states.insert(states.end(), block.begin(), block.end());
  }
  return states;
}

Recipe system_of(const std::string& coordinates, const std::string& lagrangian,
                 const std::string& angles = "") {
  return test::system_recipe(fmt::format("coordinates = [{}]\nangles = [{}]\nlagrangian = \"{}\"",
                                         coordinates, angles, lagrangian));
}

void expect_mean(const std::vector<Phase>& states, const std::function<double(const Phase&)>& of,
                 double exact) {
  const auto count = static_cast<double>(states.size());
  double sum = 0;
  double squares = 0;
  for (const Phase& state : states) {
    sum += of(state);
    squares += square(of(state) - exact);
  }
  EXPECT_NEAR(sum / count, exact, 4 * std::sqrt(squares) / count);
}

/// By the midpoint rule.
double integral(const std::function<double(double)>& f, double lo, double hi, int parts = 20'000) {
  double sum = 0;
  for (int i = 0; i < parts; ++i) sum += f(lo + (hi - lo) * (i + 0.5) / parts);
  return sum * (hi - lo) / parts;
}

TEST(Surface, OneOscillatorIsEvenInItsPhase) {
  const auto states = sample(system_of("'x'", "x_dot^2/2 - x^2/2"), {"x=-50:90"}, 0.5);
  for (const Phase& s : states) ASSERT_NEAR(square(s[0]) + square(s[1]), 1, 1e-12);
  for (const int k : {1, 2, 3, 4, 10}) {
    expect_mean(states, [&](const Phase& s) { return std::cos(k * std::atan2(s[1], s[0])); }, 0);
    expect_mean(states, [&](const Phase& s) { return std::sin(k * std::atan2(s[1], s[0])); }, 0);
  }
}

TEST(Surface, AChainJustAboveRestSharesItsEnergyEqually) {
  // The allowed region is about 1e-18 of all the angles. There the chain is five oscillators, and
  // the potential's share of the energy has the distribution Beta(5/2, 5/2).
  constexpr double above = 1e-6;
  const auto states = sample(test::system_recipe("chain-5", "set.g=1"), {}, above - 15, 12);
  const auto share = [](const Phase& s) {
    double potential = 0;
    for (int i = 0; i < 5; ++i) potential += (5 - i) * square(s[i]) / 2;
    return potential / above;
  };
  expect_mean(states, share, 0.5);
  expect_mean(states, [&](const Phase& s) { return square(share(s) - 0.5); }, 1.0 / 24);
  // Each rate has the variance of its entry in the inverse of M, which is 1 and then all 2.
  expect_mean(states, [](const Phase& s) { return square(s[5]) / above; }, 1.0 / 5);
  expect_mean(states, [](const Phase& s) { return square(s[9]) / above; }, 2.0 / 5);
}

TEST(Surface, ThePendulumsAnglesHaveTheDensityOfItsInertia) {
  constexpr double energy = 0.5;
  const auto states = sample(test::recipe_of("g=1"), {}, energy);
  const auto potential = [](double a, double b) { return -2 * std::cos(a) - std::cos(b); };
  for (const Phase& s : states) {
    const double kinetic = square(s[2]) + s[2] * s[3] * std::cos(s[0] - s[1]) + square(s[3]) / 2;
    ASSERT_NEAR(kinetic + potential(s[0], s[1]), energy, 1e-12);
  }
  const auto total = [&](const std::function<double(const Phase&)>& of) {
    const auto inner = [&](double a) {
      const auto density = [&](double b) {
        return potential(a, b) < energy ? of({a, b}) * std::sqrt(1 + square(std::sin(a - b))) : 0;
      };
      return integral(density, -pi, pi, 300);
    };
    return integral(inner, -pi, pi, 300);
  };
  const double whole = total([](const Phase& /*s*/) { return 1; });
  const auto bend = [](const Phase& s) { return std::cos(2 * (s[0] - s[1])); };
  const auto height = [](const Phase& s) { return std::cos(s[1]); };
  expect_mean(states, bend, total(bend) / whole);
  expect_mean(states, height, total(height) / whole);
}

TEST(Surface, WellsThatNoMotionJoinsHaveTheirOwnShares) {
  // With two coordinates and a constant M, the density is flat.
  const auto states =
      sample(system_of("'x', 'y'", "(x_dot^2 + y_dot^2)/2 - (x^2 - 1)^2 - x/20 - y^2"),
             {"x=-9:9", "y=-9:9"}, 0.08);
  const auto width = [](double x) {
    return std::sqrt(std::max(0.08 - square(x * x - 1) - x / 20, 0.0));
  };
  expect_mean(
      states, [](const Phase& s) { return s[0] > 0 ? 1 : 0; },
      integral(width, 0, 2) / integral(width, -2, 2));
}

TEST(Surface, AMagneticFieldLeavesTheRatesEvenAboutZero) {
  const auto states =
      sample(system_of("'x', 'y'", "(x_dot^2 + y_dot^2 - x^2 - y^2)/2 + 3*x*y_dot + 5*x_dot"),
             {"x=-2:2", "y=-2:2"}, 0.5);
  for (const Phase& s : states) {
    ASSERT_NEAR(square(s[0]) + square(s[1]) + square(s[2]) + square(s[3]), 1, 1e-12);
  }
  expect_mean(states, [](const Phase& s) { return s[0] * s[3]; }, 0);
  // That is the fourth moment on a sphere in four dimensions.
  for (const int i : {0, 3})
    expect_mean(states, [&](const Phase& s) { return std::pow(s[i], 4); }, 0.125);
}

}  // namespace
}  // namespace chaosmap::fraction
