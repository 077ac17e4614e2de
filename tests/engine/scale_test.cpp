// The same motion in other units has the same values, the same `auto` and the same verdicts.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "support/maps.h"

namespace chaosmap::test {
namespace {

/// By how much each unit is multiplied.
struct Scaling {
  double mass = 1, length = 1, time = 1;
};

struct Trial {
  std::string map, axes;
  double m2, l2, t_max, damping, shake;

  std::string settings(const Scaling& s) const {
    const std::string window =
        axes == "rates" ? fmt::format("x=alpha x-range={}:{} y=beta y-range={}:{}", -9 / s.time,
                                      10 / s.time, -20 / s.time, 19 / s.time)
                        : axes;
    return fmt::format(
        "size=6 map={} {} m1={} m2={} l1={} l2={} g={} t-max={} damping={} drive-y={} "
        "drive-frequency={}",
        map, window, s.mass, m2 * s.mass, s.length, l2 * s.length,
        9.81 * s.length / (s.time * s.time), t_max * s.time,
        damping * s.mass * s.length * s.length / s.time, shake * s.length,
        shake > 0 ? 5 / s.time : 0);
  }
};

TEST(Scale, ChangesNoValueNoAutoAndNoVerdict) {
  std::mt19937 random(15);
  const auto pick = [&](const auto& choices) { return choices.at(random() % choices.size()); };
  int doubted = 0;
  int in_f64 = 0;
  constexpr int trials = 16;
  for (int i = 0; i < trials; ++i) {
    const std::string map = i % 2 == 0 ? "flip" : "tension";
    const Trial trial{
        map,
        pick(std::array{"x-range=-3:3.1 y-range=-2.9:3.05", "center=2.2,-1 span=0.01", "rates"}),
        pick(std::array{0.5, 1.0, 3.0}),
        pick(std::array{0.5, 1.0, 2.0}),
        (map == "flip" ? 2 : 1) * pick(std::array{2.0, 15.0, 15.0}),
        map == "flip" ? pick(std::array{0.0, 0.0, 0.05}) : 0,
        pick(std::array{0.0, 0.0, 0.1})};
    // Powers of two scale without rounding, so that chaos has nothing to magnify.
    const std::array powers{0x1p-8, 0x1p-2, 1.0, 0x1p4, 0x1p8};
    const Scaling scaling{pick(powers), pick(powers), pick(powers)};
    const std::string scaled = trial.settings(scaling);
    SCOPED_TRACE(scaled);

    // An automatic step is rounded down to two digits, which takes off up to a tenth.
    const MapPlan plan = plan_of(trial.settings({}) + " verify=on");
    EXPECT_NEAR(plan_of(scaled).experiment.dt / scaling.time / plan.experiment.dt, 1, 0.11);

    MapPlan other =
        plan_of(fmt::format("{} verify=on dt={}", scaled, plan.experiment.dt * scaling.time));
    EXPECT_EQ(other.experiment.precision, plan.experiment.precision);
    EXPECT_EQ(other.warnings.size(), plan.warnings.size());
    other.ladder.rungs.front().dt = plan.ladder.rungs.front().dt * scaling.time;  // Rounded too.

    const Map usual = map_of(plan);
    Map same = map_of(other);
    const double unit =
        map == "flip" ? scaling.time : scaling.mass * scaling.length / std::pow(scaling.time, 2);
    for (double& value : same.values) value /= unit;
    EXPECT_TRUE(same_bits(same.values, usual.values));
    EXPECT_EQ(same.confirmed, usual.confirmed);
    doubted += static_cast<int>(std::ranges::count(usual.confirmed, 0));
    in_f64 += plan.experiment.precision == Precision::f64 ? 1 : 0;
  }
  EXPECT_GT(doubted, 5);
  EXPECT_GT(in_f64, 2);
  EXPECT_LT(in_f64, trials - 2);
}

/// These count rates in rad/s, so a change of time changes them, but mass and size must not.
TEST(Scale, InMassAndSizeChangesNoMapOfSensitivity) {
  for (const std::string map : {"divergence", "separation", "lyapunov"}) {
    const Trial trial{map, "x-range=-3:3.1 y-range=-2.9:3.05", 2, 0.5, 10, 0, 0};
    const Map usual = map_of(plan_of(trial.settings({}) + " verify=on"));
    const Map same = map_of(plan_of(trial.settings({0x1p-10, 0x1p6, 1}) + " verify=on"));
    EXPECT_TRUE(same_bits(same.values, usual.values)) << map;
    EXPECT_EQ(same.confirmed, usual.confirmed) << map;
  }
}

double share_confirmed(const std::string& settings) {
  const Map map = map_of(plan_of("size=10 x-range=-3:3.1 y-range=-2.9:3.05 verify=on " + settings));
  return static_cast<double>(std::ranges::count(map.confirmed, 1)) / 100;
}

TEST(Scale, ALightOrSlowPendulumIsDoubtedAsMuch) {
  // These scalings round, so a few chaotic samples of the hundred fall the other way.
  EXPECT_NEAR(share_confirmed("map=tension m1=1e-3 m2=1e-3"), share_confirmed("map=tension"), 0.05);
  EXPECT_NEAR(share_confirmed("map=lyapunov g=9.81e-4 t-max=2000"),
              share_confirmed("map=lyapunov t-max=20"), 0.05);
  EXPECT_LT(share_confirmed("map=lyapunov g=9.81e-4 t-max=2000"), 0.7);
}

}  // namespace
}  // namespace chaosmap::test
