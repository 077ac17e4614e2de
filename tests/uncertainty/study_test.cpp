// The pendulum itself. As for the estimator, a tolerance is four standard errors.

#include "features/uncertainty/study.h"

#include <gmock/gmock.h>

#include "base/errors.h"
#include "support/maps.h"

namespace chaosmap::uncertainty {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Report report_of(const std::string& settings, const std::string& epsilons, const std::string& count,
                 Backend& backend = test::fastest_cpu()) {
  Study study(test::recipe_of(settings), {.epsilon_range = epsilons, .count = count});
  Progress progress;
  Report report = study.run(backend, progress);
  EXPECT_EQ(progress.finished, study.sampling().places());
  return report;
}

MapPlan plan_of(const std::string& settings, const std::string& epsilons = "1e-6:1e-3") {
  return Study(test::recipe_of(settings), {.epsilon_range = epsilons}).plan();
}

TEST(Study, EarlyFlipsHaveASmoothBoundary) {
  const Report report = report_of("t-max=1.5", "1e-3:1e-2", "20000");
  const PowerLaw law = report.fit.law.value_or(PowerLaw{});
  EXPECT_NEAR(law.exponent, 1, 4 * law.error);
  EXPECT_LT(law.error, 0.1);
}

TEST(Study, TheDefaultMapIsFractal) {
  const Report report = report_of("", "1e-6:1e-3", "2500");
  // Long runs give 0.26, in f32 and in f64, and so few starts are good to 0.016.
  EXPECT_NEAR(report.fit.law.value_or(PowerLaw{}).exponent, 0.26, 4 * 0.016);
}

TEST(Study, ADeepZoomOnABoundaryFindsItSmooth) {
  // Without gravity, arms in line turn as one, and flip by 1 s where theta + alpha passes pi.
  const Report report = report_of(
      "g=0 flip=upper t-max=1 integrator=rk8 dt=0.1 y=alpha center=pi-1e-6,1e-6 span=1e-20",
      "0.01:0.1", "3000");
  EXPECT_EQ(report.plan.experiment.precision, Precision::f64x2);
  const PowerLaw law = report.fit.law.value_or(PowerLaw{});
  EXPECT_NEAR(law.exponent, 1, 4 * law.error);
  EXPECT_LT(law.error, 0.15);
}

TEST(Study, NotYetAndNeverAreOneOutcome) {
  // The energy bound runs through this window, and nothing in it flips so soon.
  const Report report = report_of("t-max=0.1 x-range=0:2 y-range=-0.5:0.5", "0.01:0.1", "500");
  EXPECT_THAT(report.fit.why_none, HasSubstr("no boundary"));
}

TEST(Study, EveryThreadCountAndInstructionSetGivesTheSameReport) {
  const auto json = [](Backend&& backend) {
    return json_of(
        report_of("t-max=8 theta=2 x=l2 x-range=0.5:2 x-scale=log", "0.01:0.1", "100", backend));
  };
  const std::string expected = json(CpuBackend(instruction_sets().front(), 1));
  EXPECT_THAT(expected, HasSubstr("\"exponent\""));
  for (const InstructionSet& set : instruction_sets()) {
    EXPECT_EQ(json(CpuBackend(set, 2)), expected) << set.name;
  }
}

TEST(Study, MeasuresBasinsIfAskedAndSaysSo) {
  // With so much friction an arm creeps to the bottom, so there is one basin; yet some arms flip.
  const std::string settings = "damping=2 t-max=40 ";
  const Report basins = report_of(settings + "map=basin", "0.01:0.1", "50");
  EXPECT_THAT(table_of(basins),
              AllOf(HasSubstr("basin: which attractor"), HasSubstr("no boundary")));
  EXPECT_THAT(json_of(basins), AllOf(HasSubstr(R"("map": "basin")"), HasSubstr("at rest at")));
  EXPECT_THAT(basins.plan.warnings, IsEmpty());
  const Report outcomes = report_of(settings, "0.01:0.1", "50");
  EXPECT_GT(outcomes.census.chance, 0);
  EXPECT_THAT(json_of(outcomes), HasSubstr(R"("map": "outcome")"));
}

TEST(Study, ForbiddenStartsAreLeftOutAndAreNoFailures) {
  const Report report = report_of("energy=0 t-max=1", "0.001:0.01", "200");
  // The potential is odd under a half turn of theta, so half of the window lies above this energy.
  EXPECT_NEAR(report.census.rows[0].pairs, 100, 4 * 7.1);
  EXPECT_NEAR(report.forbidden, 600, 4 * 24.5);
  EXPECT_THAT(report.warnings, Not(Contains(HasSubstr("failed"))));
}

TEST(Study, FailuresAreLeftOutAndOwnedUpTo) {
  const Report some = report_of("dt=0.2", "0.01:0.1", "200");
  EXPECT_LT(some.census.rows[0].pairs, 200);
  EXPECT_THAT(some.warnings, Contains(AllOf(HasSubstr("failed"), HasSubstr("--dt 0.01"))));

  const Report all = report_of("dt=5 alpha=50", "0.01:0.1", "20");
  EXPECT_THAT(table_of(all) + json_of(all),
              AllOf(HasSubstr("no pair"), Not(ContainsRegex("nan|NaN|inf"))));
}

TEST(Study, ThePrecisionClimbsWithTheLeastDisplacementAndNotWithThePixels) {
  const auto precision = [](auto... words) { return plan_of(words...).experiment.precision; };
  EXPECT_EQ(precision(""), Precision::f32);
  EXPECT_EQ(precision("", "1e-7:1e-2"), Precision::f64);
  EXPECT_EQ(precision("", "1e-16:1e-2"), Precision::f64x2);
  EXPECT_EQ(precision("center=2,1 span=1e-3"), Precision::f64);
  EXPECT_EQ(precision("center=2,1 span=1e-3 size=100000", "0.01:0.1"), Precision::f32);
  EXPECT_THROW(precision("center=2,1 span=1e-28"), InvalidSetting);
}

TEST(Study, WarnsOfACoarsePrecisionAndOfSettingsThatItIgnores) {
  EXPECT_THAT(plan_of("precision=f32").warnings, IsEmpty());
  EXPECT_THAT(plan_of("precision=f32", "1e-20:1e-2").warnings,
              ElementsAre(HasSubstr("--precision f64x2")));
  EXPECT_THAT(plan_of("epsilon=1e-8").warnings, ElementsAre(HasSubstr("--epsilon-range")));
}

TEST(Study, AnEstimateHasThePlacesThatItsErrorEarns) {
  EXPECT_EQ(estimate_text(0.12345, 0.0042), "0.123 ± 0.004");
  EXPECT_EQ(estimate_text(0.12345, 0.014), "0.123 ± 0.014");
}

}  // namespace
}  // namespace chaosmap::uncertainty
