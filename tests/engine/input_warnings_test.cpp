#include "plan/input_warnings.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "plan/plan.h"
#include "plan/reframe.h"
#include "recipe/toml.h"
#include "support/maps.h"
#include "support/refusal.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> likely_mistakes_in(const MapPlan& plan) {
  return input_warnings({{plan, RecipeUse::of_map(plan.recipe)}});
}

std::vector<std::string> likely_mistakes_in(const Recipe& recipe, MapKind map,
                                            const RecipeUse& use) {
  return input_warnings(
      {{resolve(recipe, {.map = map, .use = use, .corners = {start_of(recipe)}}, {}), use}});
}

std::vector<std::string> slips_in_map(const std::string& settings) {
  return likely_mistakes_in(plan_of(settings));
}

std::vector<std::string> slips_in_trace(const std::string& settings) {
  return likely_mistakes_in(recipe_of(settings), MapKind::separation,
                            {.finds_flips = true, .is_trace = true});
}

auto names(const std::string& advice) { return ElementsAre(HasSubstr(advice)); }

TEST(InputWarnings, BareDegreesInAStart) {
  EXPECT_THAT(slips_in_trace("theta=90"), names("--theta 90deg,"));
  EXPECT_THAT(slips_in_trace("theta=120 theta2=-10"), names("--theta 120deg --theta2 -10deg,"));
  EXPECT_THAT(slips_in_trace("theta=179.99 phi=5"), names("--theta 179.99deg --phi 5deg,"));
  EXPECT_THAT(slips_in_trace("theta=pi/2 phi=45"), names("give --phi 45deg,"));
  EXPECT_THAT(slips_in_map("phi=30 y=l2 y-range=1:20"), names("give --phi 30deg,"));
  for (const char* meant : {"theta=90deg", "theta=90rad", "theta=6", "theta=7.853981633974483",
                            "theta=5pi/2", "alpha=90", "theta=2 x-range=-180:180"}) {
    EXPECT_THAT(slips_in_trace(meant), IsEmpty()) << meant;
  }
}

TEST(InputWarnings, BareDegreesInAWindow) {
  EXPECT_THAT(slips_in_map("x-range=-180:180"), names("--x-range -180deg:180deg,"));
  EXPECT_THAT(slips_in_map("y-range=0:90"), names("--y-range 0:90deg,"));
  EXPECT_THAT(slips_in_map("x-range=-10:10deg"), names("--x-range -10deg:10deg,"));
  EXPECT_THAT(slips_in_map("span=360"), names("--span 360deg,"));
  EXPECT_THAT(slips_in_map("center=124.3,-63.3 span=2"),
              names("--center 124.3deg,-63.3deg --span 2deg,"));
  EXPECT_THAT(slips_in_map("y=g center=90,20 span=1"), names("--center 90deg,20 --span 1deg,"));
  for (const char* meant :
       {"x-range=-10:10", "x-range=0:90deg", "span=360rad", "span=20pi", "x-range=-3.14:3.14",
        "center=3.14,0 span=0.1", "x=alpha x-range=-90:90"}) {
    EXPECT_THAT(slips_in_map(meant), IsEmpty()) << meant;
  }
}

TEST(InputWarnings, ARoundedPiWhereAnArmWouldBeAtTheTop) {
  EXPECT_THAT(slips_in_trace("model=rods theta=pi/2 theta2=3.1416"), names("give --theta2 pi,"));
  EXPECT_THAT(slips_in_trace("theta=-3.1415 phi=1"), names("give --theta -pi,"));
  EXPECT_THAT(slips_in_trace("theta=1.57 phi=1.571"), names("--theta pi/2 --phi pi/2,"));
  EXPECT_THAT(slips_in_trace("theta=1 phi=3.14 flip=elbow"), names("give --phi pi,"));
  EXPECT_THAT(slips_in_map("theta2=3.14 y=l2 y-range=1:2"), names("give --theta2 pi,"));
  for (const char* meant : {"theta=pi", "theta=3.141592653589793", "theta=3.14rad", "theta=3.1",
                            "theta=3.15", "theta=pi-0.01", "theta=1.5708", "theta=1 phi=3.14",
                            "theta=3.14 flip=fall", "theta2=3.14 flip=upper"}) {
    EXPECT_THAT(slips_in_trace(meant), IsEmpty()) << meant;
  }
  EXPECT_THAT(slips_in_map("phi=3.14 y=l2 y-range=1:2"), IsEmpty());
  EXPECT_THAT(slips_in_map("map=tension theta2=3.14 y=l2 y-range=1:2"), IsEmpty());
}

TEST(InputWarnings, AnUpperRateThatTheLowerArmShares) {
  EXPECT_THAT(slips_in_trace("theta1=0 theta2=0 omega1=4"), names("--omega2 0"));
  EXPECT_THAT(slips_in_map("preset=classic alpha=1"), names("--omega2 0"));
  EXPECT_THAT(slips_in_map("x=alpha x-range=0:5 y=theta2"), names("--omega2 0"));
  for (const char* meant : {"theta2=0 omega1=4 omega2=0", "theta2=0 omega1=4 beta=0",
                            "phi=0 alpha=4", "theta2=1 alpha=0"}) {
    EXPECT_THAT(slips_in_trace(meant), IsEmpty()) << meant;
  }
  EXPECT_THAT(slips_in_map("preset=rates theta2=1"), IsEmpty());
}

TEST(InputWarnings, AnAngleWhereThereIsNone) {
  EXPECT_THAT(slips_in_map("map=divergence threshold=1deg"),
              ElementsAre(AllOf(HasSubstr("rates"), HasSubstr("--threshold 0.0175"))));
  EXPECT_THAT(slips_in_trace("threshold=1deg"), names("rates"));
  EXPECT_THAT(slips_in_map("l1=90deg"),
              ElementsAre(AllOf(HasSubstr("l1 is a length"), HasSubstr("1.5708 m"))));
  EXPECT_THAT(slips_in_map("y=m2 center=1deg,90deg span=1deg"), names("center is a mass"));
  for (const char* meant :
       {"title=cradle", "title=90degrees", "alpha=300deg", "beta=2rad/s", "threshold=1deg",
        "epsilon=1deg", "damping=0.1Nms/rad", "x=alpha x-range=-90deg:90deg"}) {
    EXPECT_THAT(slips_in_map(meant), IsEmpty()) << meant;
  }
}

TEST(InputWarnings, ATimeThatIsShortForThePendulum) {
  // 30 s times the square root of the ratio of l/g is 3639 s.
  EXPECT_THAT(slips_in_map("l1=150 l2=150 g=0.1"), names("--t-max 3600 "));
  for (const char* meant : {"t-max=3600", "map=separation", "alpha=3", "l2=0.001"}) {
    Recipe recipe = recipe_of("l1=150 l2=150 g=0.1");
    recipe.override_with(recipe_of(meant));
    EXPECT_THAT(likely_mistakes_in(make_plan(recipe)), IsEmpty()) << meant;
  }
  EXPECT_THAT(slips_in_map("g=0"), IsEmpty());
}

TEST(InputWarnings, AScaledPendulumGetsTheSameVerdict) {
  std::mt19937_64 random(1);
  const auto decades = [&](double count) {
    return std::pow(10, count * (static_cast<double>(random() >> 11) * 0x1p-53 - 0.5));
  };
  int warned = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const double t_max = decades(2) / 2;
    const double l2 = decades(1);
    const auto count_at = [&](double length, double gravity, double mass) {
      return slips_in_map(fmt::format("l1={} l2={} g={} m1={} m2={} t-max={} precision=f64", length,
                                      l2 * length, 9.81 * gravity, mass, mass,
                                      t_max * std::sqrt(length / gravity)))
          .size();
    };
    // All are slow enough for t-max to be over a second, below which nothing is said.
    const std::size_t count = count_at(1e3, 1, 1);
    warned += static_cast<int>(count);
    const double length = 1e5 * decades(4);
    const double gravity = 1e-2 * decades(4);
    ASSERT_EQ(count_at(length, gravity, decades(6)), count) << trial;
  }
  EXPECT_GT(warned, 5);
  EXPECT_LT(warned, 35);
}

TEST(InputWarnings, PresetsAndTheirWrittenRecipesHaveNone) {
  for (const Preset& preset : pendulum_schema().system().presets) {
    const MapPlan plan = plan_of(fmt::format("preset={}", preset.name));
    EXPECT_THAT(likely_mistakes_in(plan), IsEmpty()) << preset.name;
    const Recipe written = parse_toml(format_recipe(plan.recipe), "written");
    EXPECT_THAT(likely_mistakes_in(make_plan(written)), IsEmpty()) << preset.name;
  }
}

TEST(InputWarnings, WindowsThatTheProgramWritesHaveNone) {
  for (const char* start :
       {"span=2pi", "center=pi,0 span=5", "center=3,-2 span=0.1", "x-range=-5:5 y-range=0:1"}) {
    Recipe recipe = recipe_of(start);
    for (int step = 0; step < 8; ++step) {
      recipe = reframed(recipe, {{0, 2}, {-0.5, 1.5}});
      EXPECT_THAT(likely_mistakes_in(make_plan(recipe)), IsEmpty()) << format_recipe(recipe);
    }
  }
}

TEST(InputWarnings, AFilmIsJudgedByItsEnds) {
  const auto slips = [](const std::string& first, const std::string& last) {
    return film_warnings(plan_of(first), plan_of(last), "");
  };
  const std::string slow = "g=9.81e-4 t-max=";
  EXPECT_THAT(slips(slow + "10", slow + "3000"), IsEmpty());
  EXPECT_THAT(slips(slow + "3000", slow + "10"), IsEmpty());
  EXPECT_THAT(slips(slow + "10", slow + "20"), names("--t-max 3000 "));
  EXPECT_THAT(slips("span=1", "span=100"), IsEmpty());
  EXPECT_THAT(slips("span=360", "span=36"), names("--span 360deg"));
  EXPECT_THAT(slips("y=g y-range=1:2 phi=0", "y=g y-range=1:2 phi=90"), names("--phi 90deg"));
}

TEST(InputWarnings, AnArrayMayBeInDegreesButIsNoRoundedPi) {
  const auto slips = [](const std::string& settings, const std::string& array) {
    return likely_mistakes_in(recipe_of(settings), MapKind::flip,
                              {.varied = {array}, .finds_flips = true});
  };
  EXPECT_THAT(slips("theta=180", "theta"), names("180deg"));
  EXPECT_THAT(slips("theta=3.14", "theta"), IsEmpty());
  EXPECT_THAT(slips("theta=3.14 phi=1", "phi"), names("--theta pi"));
}

TEST(WindowUnits, AreThoseOfTheAxes) {
  const Plane typed = plan_of("x=l2 x-range=5cm:2m y=drive-frequency y-range=0:50Hz").plane;
  const Plane in_si = plan_of("x=l2 x-range=0.05:2 y=drive-frequency y-range=0:100pi").plane;
  EXPECT_EQ(typed.x.center, in_si.x.center);
  EXPECT_EQ(typed.y.width, in_si.y.width);
  const Plane centered = plan_of("x=l2 center=9.1cm,2 span=1mm").plane;
  EXPECT_EQ(centered.x.center, parse_wide("0.091"));
  EXPECT_EQ(centered.x.width, parse_wide("0.001"));

  expect_refusal("x-range=1cm:2cm", "x-range \"1cm:2cm\": x is theta", "an angle");
  expect_refusal("y=m2 y-range=1kg:2m", "y-range", "a mass");
  expect_refusal("x=l2 center=1m,1m span=1cm", "center \"1m,1m\": y is phi", "an angle");
  expect_refusal("x=l2 center=1m,1 span=1s", "span", "a length");
  expect_refusal("x=l1 y=l2 center=10,20cm span=1cm", "center", "give each its unit");
}

}  // namespace
}  // namespace chaosmap::test
