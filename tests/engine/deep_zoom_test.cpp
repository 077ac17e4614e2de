#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "recipe/toml.h"
#include "support/maps.h"
#include "support/refusal.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

TEST(DeepZoom, AutoClimbsAndThenRefuses) {
  const auto precision = [](const std::string& settings) {
    const MapPlan plan = plan_of(settings);
    EXPECT_THAT(plan.warnings, testing::IsEmpty()) << settings;
    return plan.experiment.precision;
  };
  EXPECT_EQ(precision("center=2,1 span=1e-9"), Precision::f64);
  EXPECT_EQ(precision("center=2,1 span=1e-12"), Precision::f64x2);
  EXPECT_EQ(precision("center=3,-3 span=1e-28"), Precision::f64x2);
  EXPECT_EQ(precision("x=l2 x-range=1:1.00000000000000000001"), Precision::f64x2);
  EXPECT_EQ(precision("map=divergence epsilon=1e-15"), Precision::f64x2);
  expect_refusal("center=2,1 span=1e-29", "span \"1e-29\"", "no precision is finer");
  expect_refusal("y-range=1:1.000000000000000000000000000001", "y-range", "too narrow for f64x2");
}

TEST(DeepZoom, AWindow1eMinus22WideIsASmoothSlopeWithNoBlocks) {
  // By 20 s the differences have grown enough for a double to hold them, but are still linear.
  const std::string view = "map=lyapunov t-max=20 size=9x2 center=2,1 span=1e-22";
  const std::vector<double> values = map_of(plan_of(view)).values;
  const double slope = (values[8] - values[0]) / 8;
  EXPECT_GT(std::abs(slope), 1e-14);
  for (int i = 0; i < 8; ++i) EXPECT_NEAR((values[i + 1] - values[i]) / slope, 1, 0.05) << i;
  EXPECT_EQ(std::set(values.begin(), values.end()).size(), 18);

  const std::vector<double> blocks = map_of(plan_of(view + " precision=f64")).values;
  EXPECT_EQ(std::set(blocks.begin(), blocks.end()).size(), 1);
}

TEST(DeepZoom, EveryDigitReachesTheKernelAndComesBackInTheRecipe) {
  // By 45 s, an error in the 27th digit shows.
  const auto value = [](const std::string& window) {
    const MapPlan plan = plan_of("map=lyapunov t-max=45 size=1 precision=f64x2 " + window);
    const double first = map_of(plan).values[0];
    EXPECT_EQ(map_of(make_plan(parse_toml(format_recipe(plan.recipe), "stored"))).values[0], first);
    return first;
  };
  const double exact = value("center=2pi/3,1 span=1e-20");
  const double typed = value("center=2.0943951023931954923084289221863352,1 span=1e-20");
  const double moved = value("center=2.0943951023931954923084289321863352,1 span=1e-20");
  EXPECT_NE(moved, exact);
  EXPECT_LT(std::abs(typed - exact), std::abs(moved - exact) / 1000);
  const double ranges = value("x-range=120deg-1e-20:120deg+1e-20 y-range=1-1e-20:1+1e-20");
  EXPECT_LT(std::abs(ranges - exact), std::abs(moved - exact) / 1000);
}

}  // namespace
}  // namespace chaosmap::test
