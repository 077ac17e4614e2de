// What the compiler promises beyond the right motion: its shortcuts, its choices and its bits.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/digest.h"
#include "lagrangian/systems.h"
#include "system/lagrangian/lagrangian_system.h"
#include "systems/compiled/kernels.h"

namespace chaosmap::test {
namespace {

std::ptrdiff_t operations_in_a_step(const std::string& system, const std::string& settings = "") {
  const MapPlan plan = system_plan(system, "map=flip precision=f32 dt=0.01 " + settings);
  const auto trial =
      dynamic_cast<const CompiledKernels&>(plan.system->kernels()).trial(plan.experiment);
  std::ptrdiff_t count = 0;
  for (const std::int32_t block : trial->step.order) {
    count += std::ranges::count_if(trial->step.blocks[block], [](const tape::Instruction& i) {
      return i.op > tape::Op::store;
    });
  }
  return count;
}

TEST(Compiler, TheAlgebraKeepsAStepShort) {
  // With polynomial sines and no algebra, two links take about 270 and three about 490.
  EXPECT_LE(operations_in_a_step("chain-2"), 129);
  EXPECT_LE(operations_in_a_step("double.toml"), 141);
  EXPECT_LE(operations_in_a_step("chain-3"), 268);
  // The drive costs nothing until it is turned on.
  EXPECT_GT(operations_in_a_step("chain-2", "set.drive_y=0.1 set.drive_frequency=9"),
            operations_in_a_step("chain-2", "set.drive_frequency=9"));
}

TEST(Compiler, TheAutomaticStepFollowsTheSystemsPace) {
  EXPECT_EQ(system_plan("chain-2").experiment.dt, 0.01);
  EXPECT_EQ(system_plan("double.toml").experiment.dt, 0.01);
  EXPECT_EQ(system_plan("chain-2", "map=lyapunov precision=f64").experiment.dt, 0.01);
  // Time scales as the root of a length over gravity.
  EXPECT_EQ(system_plan("chain-2", "set.g=98100 precision=f32").experiment.dt, 1e-4);
  EXPECT_EQ(system_plan("chain-2", "set.l1=1e6 set.l2=1e6 precision=f32").experiment.dt, 10);
}

TEST(Compiler, TheAutomaticStepSuitsTheNeighboursOfAnEquilibrium) {
  // Every start hangs at rest, but its tangent swings at 30 to 100 rad/s.
  const std::string view =
      "map=lyapunov x=l1 x-range=0.001:0.01 y=m1 y-range=1:2 set.drive_y=1e-5 "
      "set.drive_frequency=3";
  EXPECT_LE(system_plan("chain-1", view + " precision=f64").natural_step, 0.003);
}

TEST(Compiler, MotionWithoutBoundsNeedsNoFinerPrecision) {
  for (const std::string potential : {"9.81*x", "-x^2/2"}) {
    const std::string table = "coordinates = ['x']\nlagrangian = 'x_dot^2/2 - (" + potential + ")'";
    EXPECT_EQ(system_plan(table, "x-range=0:1 y-range=-1:1 size=8 t-max=1").experiment.precision,
              Precision::f32);
  }
}

TEST(Compiler, TheMirrorAndTheEnergyBoundChangeNoValue) {
  for (const std::string system : {"chain-3", "double.toml"}) {
    MapPlan plan = system_plan(system, "size=13x12 t-max=8");
    ASSERT_TRUE(plan.mirrored);
    const Map quick = map_of(plan);
    plan.mirrored = plan.experiment.use_energy_bound = false;
    const Map full = map_of(plan);
    EXPECT_TRUE(same_bits(quick.values, full.values));
    EXPECT_GT(quick.tally.never, 10);
    EXPECT_EQ(full.tally.never, 0);
  }
  EXPECT_FALSE(system_plan("chain-3", "set.theta3=0.1").mirrored);
  EXPECT_FALSE(system_plan("chain-2", "set.drive_x=0.1 set.drive_frequency=3").mirrored);
  EXPECT_FALSE(
      system_plan("henon-heiles.toml", "map=lyapunov x-range=-0.1:0.1 y-range=-0.1:0.1").mirrored);
}

TEST(Compiler, TheEnergyBoundIsTheKnownOneForTwoLinks) {
  const std::string view = "size=40 t-max=0.1 precision=f32";
  const auto is_never = [](const Map& map) {
    std::vector<bool> never;
    never.reserve(map.status.size());
    for (const Status status : map.status) never.push_back(status == Status::never);
    return never;
  };
  EXPECT_EQ(is_never(map_of(system_plan("chain-2", view))),
            is_never(map_of(plan_of("y=theta2 " + view))));
}

TEST(Compiler, EachPrecisionKeepsItsDigits) {
  const std::string view = "map=energy-error size=2 center=1,2 span=0.1 t-max=0.2 integrator=rk8 ";
  const auto worst = [&](const std::string& method) {
    return std::ranges::max(map_of(system_plan("double.toml", view + method)).values);
  };
  EXPECT_LT(worst("precision=f32 dt=0.01"), 2e-6);
  EXPECT_LT(worst("precision=f64 dt=0.002"), 1e-14);
  EXPECT_LT(worst("precision=f64x2 dt=5e-5"), 1e-28);
}

TEST(Compiler, AParameterOnAnAxisGivesWhatAFixedOneDoes) {
  const std::string common = "map=lyapunov t-max=2 dt=0.005 precision=f64 x-range=1:2 size=1 ";
  const std::string drive = "set.drive_y=0.2 set.drive_frequency=5 set.drive_phase=0.5 ";
  for (const std::string name : {"l1", "m2", "drive_frequency", "drive_phase", "damping2"}) {
    Recipe varied = system_recipe("chain-2", drive + common);
    varied.override_with(recipe_of("y-range=1:2 y=" + name, varied.schema()));
    const Recipe fixed =
        system_recipe("chain-2", drive + common + "y-range=-1:1").with("set." + name, "1.5");
    EXPECT_NEAR(map_of(make_plan(varied)).values[0], map_of(make_plan(fixed)).values[0], 1e-12)
        << name;
  }
}

TEST(Compiler, ATraceOfAPixelHasTheMapsBits) {
  const std::string view = "map=separation size=3 t-max=4.005 precision=f32";
  const MapPlan plan = system_plan("chain-3", view);
  const TracePlan trace = plan_trace(plan.recipe, "2,0");
  const auto trajectory = trace.trajectory();
  while (!trajectory->at_end()) trajectory->advance();
  EXPECT_EQ(static_cast<float>(std::log10(trajectory->now().distance)), map_of(plan).values[2]);
}

/// A change to the algebra, or to the order of a sum, changes what stored recipes give.
TEST(Compiler, ItsBitsAreThoseOfItsVersion) {
  ASSERT_EQ(lagrangian::compiler_version, 1);
  const auto digest = [](const std::string& system, const std::string& settings) {
    std::string all;
    for (const char* method :
         {"precision=f32", "precision=f64 integrator=rk8", "precision=f64x2"}) {
      const MapPlan plan =
          system_plan(system, fmt::format("size=3 t-max=3 {} {}", method, settings));
      all += fmt::format("{} {:a}\n", plan.experiment.dt, fmt::join(map_of(plan).values, " "));
    }
    return digest_of(all);
  };
  EXPECT_EQ(digest("chain-3", "map=flip center=2,2 span=2"), "99dd1ac5e9b11d34");
  EXPECT_EQ(digest("double.toml", "map=divergence epsilon=0.01 center=2,2 span=2"),
            "91dcf69fad36517c");
  EXPECT_EQ(digest("magnetic.toml", "map=separation x-range=0:1 y-range=0:1"), "511d1be194159f53");
  EXPECT_EQ(digest("duffing.toml", "map=lyapunov x-range=0:1 y=w y-range=1:2"), "bdf104b3a3bf4b17");
  EXPECT_EQ(digest("spherical.toml", "map=energy-error x=a x-range=1:2 y=b y-range=1:2"),
            "f413a791f3bb251f");
  EXPECT_EQ(
      digest("spring.toml", "map=event x=theta x-range=2:3 y=k y-range=20:80 set.theta_dot=3"),
      "eb208f9324c56617");
}

}  // namespace
}  // namespace chaosmap::test
