#include "features/fraction/study.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "backends/backend_suite.h"
#include "lagrangian/systems.h"

namespace chaosmap::test {
namespace {

using fraction::Options;
using fraction::Report;
using fraction::Study;
using testing::ElementsAre;
using testing::HasSubstr;

Report report_of(const Recipe& recipe, const Options& options, Backend& backend = fastest_cpu()) {
  Progress progress;
  Study study(recipe, options);
  Report report = study.run(backend, progress);
  EXPECT_EQ(progress.finished, study.sampling().starts());
  return report;
}

TEST(Fraction, ThePendulumHasTheReferenceShares) {
  // A separate program, which followed twins for as long, found these to within 0.035.
  const Report report =
      report_of(recipe_of("g=1 t-max=1000"), {.energy = "-2.5,-1.5,1", .count = "128"});
  const std::vector reference{0.0, 0.46, 1.0};
  for (std::size_t i = 0; i < reference.size(); ++i) {
    const fraction::Row& row = report.rows.at(i);
    EXPECT_NEAR(row.share(), reference[i], 0.035 + 2 * row.standard_error()) << row.energy;
  }
  EXPECT_THAT(report.warnings, testing::IsEmpty());
}

TEST(Fraction, HenonAndHeilesSectionHasTheReferenceShare) {
  const Map map = map_of(system_plan("henon-heiles.toml",
                                     "map=sali t-max=1000 energy=1/8 solve=x_dot x=y y=y_dot "
                                     "x-range=-0.45:0.7 y-range=0:0.5 size=24x12"));
  const auto chaotic = std::ranges::count_if(map.values, [](double sali) { return sali < -8; });
  // A separate program found 0.50 ± 0.011, and about 230 points have an error of up to 0.033.
  EXPECT_NEAR(static_cast<double>(chaotic) / static_cast<double>(map.tally.measured), 0.5, 0.07);
}

TEST_P(AnyBackend, ARowOfFractionsDependsOnlyOnItsSeed) {
  const Recipe recipe = recipe_of("t-max=8 dt=0.01");
  const Report alone = report_of(recipe, {.energy = "10", .count = "130"}, backend());
  const Report among = report_of(recipe, {.energy = "-20,10", .count = "130"});
  EXPECT_EQ(alone.rows.at(0), among.rows.at(1));
  EXPECT_GT(alone.rows[0].undecided, 0);
  EXPECT_NE(alone.rows, report_of(recipe, {.energy = "10", .count = "130", .seed = "2"}).rows);
}

TEST(Fraction, ARangeThatCutsTheSurfaceEarnsAWarning) {
  // The motion passes x = 0.4 once the energy is about 0.07.
  const Recipe recipe = system_recipe("henon-heiles.toml", "t-max=1 x-range=-1:0.4");
  EXPECT_THAT(report_of(recipe, {"0.12,0.05,0.1", "8", {}, {"y=-0.5:1"}}).warnings,
              ElementsAre(HasSubstr("the range of x cuts the surface from the energy 0.1 on")));
  // A cart moves alike wherever it is.
  const Recipe cart = system_recipe(
      "coordinates = ['x', 'a']\nangles = ['a']\n"
      "lagrangian = 'x_dot^2 + x_dot*a_dot*cos(a) + a_dot^2/2 + cos(a)'",
      "t-max=1");
  EXPECT_THAT(report_of(cart, {"1", "8", {}, {"x=0:1"}}).warnings, testing::IsEmpty());
}

TEST(Fraction, EnergiesAreListedOrSpaced) {
  EXPECT_THAT(fraction::sampling_of(blank_recipe(), {.energy = "-1, 0.1:0.4:4,5mJ"}).energies,
              ElementsAre(-1, 0.1, 0.2, 0.3, 0.4, 0.005));
  EXPECT_THAT(fraction::sampling_of(recipe_of("energy=2"), {}).energies, ElementsAre(2));
}

TEST(Fraction, RefusalsNameTheirCause) {
  const auto expect = [](const Recipe& recipe, const Options& options, const std::string& cause) {
    EXPECT_THAT([&] { Study(recipe, options); },
                testing::ThrowsMessage<BadInput>(HasSubstr(cause)));
  };
  expect(recipe_of("damping=0.1"), {"0"}, "friction");
  expect(recipe_of("drive-y=0.1 drive-frequency=3"), {"0"}, "a moving pivot");
  expect(recipe_of("model=tutorial"), {"0"}, "no Lagrangian");
  expect(system_recipe("spherical.toml"), {"0"}, "constraints");
  expect(blank_recipe(), {"5,-30"}, "that was found is -29.43");
  expect(blank_recipe(), {"0:5"}, "LO:HI:N");
  expect(blank_recipe(), {"0:1:1000,2"}, "the limit is 1000");
  expect(blank_recipe(), {"0", "0"}, "count");
  expect(blank_recipe(), {.energy = "0", .ranges = {"theta=0:1"}}, "whole turn");
  const Recipe stars = system_recipe("henon-heiles.toml");
  expect(stars, {.energy = "0.1", .ranges = {"x=-1:1"}}, "give --range y=LO:HI");
  expect(stars, {.energy = "0.1", .ranges = {"z=-1:1"}}, "no parameter, coordinate");
  expect(stars, {.energy = "0", .ranges = {"x=-1:1", "y=-0.5:1"}}, "no motion has so little");
}

}  // namespace
}  // namespace chaosmap::test
