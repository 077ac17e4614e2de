// Seeded random Lagrangians.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "backends/backend_suite.h"
#include "lagrangian/systems.h"

namespace chaosmap::test {
namespace {

/// Its functions are smooth and bounded, so that every motion is too.
class RandomSystem {
 public:
  explicit RandomSystem(unsigned seed) : random_(seed), count_(2 + seed % 2) {}

  std::string table() {
    std::vector<std::string> names;
    std::string lagrangian;
    for (unsigned i = 0; i < count_; ++i) {
      names.push_back(fmt::format("'q{}'", i));
      const std::string inertia = bounded(2);
      const std::string coupling = bounded(1);
      const std::string gauge = bounded(1);
      const std::string potential = bounded(3);
      lagrangian += fmt::format(
          "+ (2 + {1})*q{0}_dot^2/2 + (q{0}_dot + {2}*q{3}_dot)^2/4 + {4}*q{0}_dot - {5}", i,
          inertia, coupling, (i + 1) % count_, gauge, potential);
    }
    return fmt::format(
        "coordinates = [{}]\nangles = ['q0']\nparameters = {{ k = 0.8 }}\nlagrangian = '{}'",
        fmt::join(names, ", "), lagrangian);
  }

 private:
  /// Between -1 and 1.
  std::string bounded(int depth) {  // NOLINT(misc-no-recursion)
    if (depth == 0) {
      const unsigned first = pick(count_);
      const unsigned second = pick(count_);
      return fmt::format(fmt::runtime(pick_of({"sin(q{0})", "cos(q{0} - 2*q{1})", "cos(k*q{0} + 1)",
                                               "tanh(q{1}/3)"})),
                         first, second);
    }
    const std::string a = bounded(depth - 1);
    const std::string b = bounded(depth - 1);
    return fmt::format(
        fmt::runtime(pick_of({"({0}*{1})", "(({0} - {1})/2)", "({0}/(2 + {1}))", "(exp({0})/3*{1})",
                              "(log(2 + {0})/2)", "(sqrt(2 + {0}*{1})/2)", "((2 + {0})^({1}*k)/3)",
                              "(tan({0})/2)", "({0}^2)", "sin(2*{0} + {1})"})),
        a, b);
  }

  unsigned pick(unsigned count) { return random_() % count; }
  std::string pick_of(const std::vector<std::string>& choices) {
    return choices[pick(choices.size())];
  }

  std::mt19937 random_;
  unsigned count_;
};

TEST(RandomLagrangians, ConserveTheirEnergy) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const std::string table = RandomSystem(seed).table();
    const Map map =
        map_of(system_plan(table,
                           "map=energy-error size=2 x-range=0:2 y-range=0:1 set.q1_dot=1 t-max=2 "
                           "dt=0.01 integrator=rk8 precision=f64"));
    ASSERT_EQ(map.tally.measured, 4) << table;
    // A wrong derivative would show in the first digits, and rk8's own error is below this.
    EXPECT_LT(std::ranges::max(map.values), 1e-11) << table;
  }
}

TEST_P(AnyBackend, RandomLagrangiansGiveTheScalarInterpretersBits) {
  CpuBackend scalar(instruction_sets().back(), 1);
  constexpr std::array maps{"flip", "lyapunov", "separation", "energy-error"};
  constexpr std::array methods{"precision=f32", "precision=f64 integrator=rk8", "precision=f64x2"};
  for (unsigned seed = 0; seed < 6; ++seed) {
    const std::string table = RandomSystem(seed).table();
    const MapPlan plan = system_plan(
        table,
        fmt::format(
            "size=3x1 x-range=2.9:3.2 y=k y-range=0.5:1 set.q0_dot=2 t-max=0.14 dt=0.04 map={} {}",
            maps.at(seed % 4), methods.at(seed % 3)));
    const Map truth = map_of(plan, scalar);
    EXPECT_GT(truth.tally.measured, 0) << table;
    EXPECT_TRUE(same_bits(map_of(plan, backend()).values, truth.values)) << table;
  }
}

}  // namespace
}  // namespace chaosmap::test
