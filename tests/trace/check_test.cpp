#include "features/trace/check.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "support/traces.h"

namespace chaosmap::test {
namespace {

TraceReport checked(const std::string& settings, const TraceOptions& options = {}) {
  Progress progress;
  return Trace(recipe_of("verify=true " + settings), options).run(fastest_cpu(), progress);
}

TraceCheck check_of(const std::string& settings, const TraceOptions& options = {}) {
  return checked(settings, options).check.value_or(TraceCheck{});
}

/// The columns of a reference row that are settings.
std::string settings_of(Row row) {
  for (const char* result : {"flip_time", "divergence", "separation", "lyapunov"}) {
    row.cells.erase(result);
  }
  std::string settings;
  for (const auto& [name, value] : row.cells) settings.append(" " + name).append("=" + value);
  return settings;
}

/// `slack` is the error of `truth`.
testing::AssertionResult is_true(const std::optional<Confirmed<Outcome>>& time, double truth,
                                 double slack) {
  if (!time) return testing::AssertionFailure() << "unconfirmed";
  const double value = time->value.value;
  const bool near = std::abs(value - truth) <= time->error + slack && time->error <= 1e-6 * truth;
  if (value == truth || near) return testing::AssertionSuccess();
  return testing::AssertionFailure() << value << " ± " << time->error << ", not " << truth;
}

TEST(Check, ConfirmedFindingsAreWithinTheirErrorOfTheReference) {
  const std::vector<Row> flips = reference("flip_times.csv");
  for (std::size_t i = 0; i < flips.size(); i += flips.size() / 7) {
    EXPECT_TRUE(is_true(check_of(settings_of(flips[i])).flip, flips[i]["flip_time"], 1e-9)) << i;
  }
  const std::vector<Row> twins = reference("sensitivity.csv");
  for (std::size_t i = 0; i < twins.size(); i += twins.size() / 4) {
    const TraceCheck check = check_of(settings_of(twins[i]));
    EXPECT_TRUE(is_true(check.divergence, twins[i]["divergence"], 1e-4)) << i;
    const auto spectrum = check.spectrum.value_or(Confirmed<std::vector<double>>{});
    EXPECT_THAT(spectrum.value,
                testing::Contains(testing::DoubleNear(twins[i]["lyapunov"], spectrum.error + 1e-8)))
        << i;
  }
}

TEST(Check, FindsAFlipThatTheTraceGetsWrongWhateverTMaxIs) {
  // The truth is heyoka's, in long doubles. The trace's own flip is at 20.9 s or at 22.7 s.
  const TraceReport report = checked("theta=1.5886 t-max=40");
  const TraceCheck check = report.check.value_or(TraceCheck{});
  EXPECT_TRUE(is_true(check.flip, 24.7130325677, 1e-9));
  EXPECT_TRUE(check.flip && !check.flip->matches_own);
  EXPECT_LT(check.until, report.flip.value);
  EXPECT_FALSE(check.spectrum);
  EXPECT_TRUE(is_true(check_of("theta=1.5886 t-max=22").flip, INFINITY, 0));
}

TEST(Check, TheTableIsWithinTheToleranceForAsLongAsItSays) {
  const std::string start = "theta=2 phi=0.3 t-max=10 ";
  const TraceOptions rows{.every = "0.02"};
  const std::vector<Row> own = trace_of(start, rows).rows;
  const std::vector<Row> truth = trace_of(start + "integrator=rk8 dt=0.002", rows).rows;
  const auto first_off_by = [&](double angle) {
    const auto near = [&](const Row& a, const Row& b) {
      return std::hypot(a["theta"] - b["theta"], a["theta2"] - b["theta2"]) < angle;
    };
    const auto row = std::ranges::mismatch(own, truth, near).in1;
    return row == own.end() ? INFINITY : (*row)["t"];
  };
  for (const double tolerance : {1e-2, 1e-4}) {
    const double until = check_of(start + "tolerance=" + std::to_string(tolerance)).until;
    // Either arm may be off by the tolerance. The rates can end it sooner, but not far sooner.
    EXPECT_LT(until, first_off_by(1.5 * tolerance));
    EXPECT_GT(until, first_off_by(tolerance / 10));
  }
}

TEST(Check, HoldsASmallSwingToAShareOfItself) {
  // At this step RK4 lags 1% of a radian of the fast mode's phase within seconds.
  EXPECT_LT(check_of("theta=1e-6 phi=1e-6 dt=0.1 t-max=20").until, 10);
  EXPECT_EQ(check_of("theta=1e-6 phi=1e-6 t-max=5").until, 5);
}

TEST(Check, AScaledPendulumGetsTheSameVerdicts) {
  for (const std::string start : {"theta=2 phi=0.3 ", "theta=0.4 phi=1 "}) {
    const TraceCheck usual = check_of(start + "t-max=9");
    for (const auto& [scaling, slowing] : {std::pair{"t-max=9 m1=1e-3 m2=1e-3", 1.0},
                                           {"t-max=900 g=9.81e-4", 100.0},
                                           {"t-max=0.9 l1=0.01 l2=0.01", 0.1}}) {
      const TraceCheck scaled = check_of(start + scaling);
      // Only rounding differs, which may move the parting by one finer step.
      EXPECT_NEAR(scaled.until / slowing, usual.until, 0.021) << start << scaling;
      ASSERT_TRUE(usual.flip);
      EXPECT_TRUE(is_true(scaled.flip, slowing * usual.flip.value().value.value, 1e-9 * slowing));
      EXPECT_EQ(scaled.spectrum.has_value(), usual.spectrum.has_value()) << start << scaling;
    }
  }
}

TEST(Check, APixelIsConfirmedOnlyIfItsMapIsRight) {
  const auto confirms = [](const std::string& settings) {
    return check_of("size=1 span=1e-3 " + settings, {.pixel = "0,0"}).confirms_pixel;
  };
  for (const std::string map : {"flip", "divergence", "separation", "lyapunov", "tension"}) {
    EXPECT_TRUE(confirms("center=2,0.3 t-max=4 map=" + map)) << map;
  }
  EXPECT_FALSE(confirms("center=2,0.3 t-max=4 map=energy-error"));
  EXPECT_FALSE(confirms("center=2,0.3 t-max=20 map=lyapunov"));
  EXPECT_FALSE(confirms("center=1.5886,0 t-max=25"));
}

TEST(Check, ItsWorkIsBoundedAndCountsAsProgress) {
  const auto work_of = [](const std::string& settings) {
    return most_check_work(plan_trace(recipe_of("theta=1 " + settings), {}));
  };
  // No finer run of the second could reach t-max within the limit on steps.
  EXPECT_EQ(work_of("t-max=1e3"), work_of("t-max=1e6 dt=0.001 integrator=rk8"));

  Trace trace(recipe_of("verify=true refine=true size=8 t-max=5"), {.pixel = "1,2"});
  Progress progress;
  trace.refine(fastest_cpu(), progress);
  EXPECT_EQ(progress.finished, 0);  // The total is not known until the rung is.
  trace.run(fastest_cpu(), progress);
  EXPECT_EQ(progress.finished, trace.work());
}

}  // namespace
}  // namespace chaosmap::test
