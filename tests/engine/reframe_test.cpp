#include "plan/reframe.h"

#include <gtest/gtest.h>

#include <random>

#include "integrate/starts-inl.h"
#include "plan/precision.h"
#include "plan/view.h"
#include "support/maps.h"

namespace chaosmap::test {
namespace {

using physics::F64x2;

/// How far `share` of the way along `before` is from `edge` of the way along `after`, in samples.
double miss(const PlaneAxis& before, double share, const PlaneAxis& after, double edge) {
  const auto place = [](const PlaneAxis& axis, double at) {
    return fma(F64x2(at) - F64x2(0.5), F64x2(axis.width), F64x2(axis.center));
  };
  return std::abs((place(before, share) - place(after, edge)).hi) / after.width.hi * after.count;
}

double headroom_of(const Recipe& recipe) {
  const MapPlan plan = draft_plan(recipe);
  return zoom_headroom(plan, plan.plane);
}

TEST(Reframe, EachOfManyZoomsLandsWhereItWasAimed) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> corner(0, 0.9);
  for (const char* settings :
       {"size=300x200 span=5", "size=300x200", "x=l2 x-range=0.2:5 x-scale=log",
        "x=alpha x-range=-9:9 y=g y-range=0:20"}) {
    Recipe recipe = recipe_of(settings);
    int zooms = 0;
    for (; headroom_of(recipe) > 1e4; ++zooms) {
      const Point at{corner(random), corner(random)};
      const Subwindow frame{{at.x, at.x + 0.1}, {at.y, at.y + 0.1}};
      const Plane before = plane_of(recipe);
      recipe = reframed(recipe, frame);
      const Plane after = plane_of(recipe);
      // A thousandth of a sample, and as much again for the rounding of 32 digits.
      EXPECT_LT(
          std::max({miss(before.x, frame.x.lo, after.x, 0), miss(before.x, frame.x.hi, after.x, 1),
                    miss(before.y, frame.y.lo, after.y, 0),
                    miss(before.y, frame.y.hi, after.y, 1)}),
          2e-3)
          << settings << ", zoom " << zooms;
    }
    EXPECT_GE(zooms, 23) << settings;
    EXPECT_EQ(make_plan(recipe).experiment.precision, Precision::f64x2);
  }
}

TEST(Reframe, WritesNoMoreDigitsThanMatter) {
  const Recipe square = reframed(recipe_of("center=1,2 span=4"), {{0.5, 0.75}, {0, 0.25}});
  EXPECT_EQ(square.text("center"), "1.5,0.5");
  EXPECT_EQ(square.text("span"), "1");

  const Recipe oblong = reframed(recipe_of("x=g x-range=0.1:0.4"), {{-1.0 / 3, 1}, {0, 1}});
  EXPECT_EQ(oblong.text("x-range"), "0:0.4");
  EXPECT_EQ(oblong.text("y-range"), "-3.14159:3.14159");
}

TEST(Reframe, TheRoomToZoomEndsWhereThePlanRefuses) {
  const Recipe recipe = recipe_of("center=2.2,-1.1 span=1e-20");
  const auto narrowed = [&](double times) {
    const double half = times / headroom_of(recipe) / 2;
    return make_plan(reframed(recipe, {{0.5 - half, 0.5 + half}, {0.5 - half, 0.5 + half}}));
  };
  EXPECT_NO_THROW(narrowed(1.01));
  EXPECT_THROW(narrowed(0.99), InvalidSetting);
}

}  // namespace
}  // namespace chaosmap::test
