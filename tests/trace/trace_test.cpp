#include "features/trace/trace.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "features/trace/figure.h"
#include "lagrangian/systems.h"
#include "support/traces.h"

namespace chaosmap::test {
namespace {

TEST(Trace, TrajectoriesMatchTheReference) {
  int rows = 0;
  for (const std::string method : {"dt=0.0001", "dt=0.002 integrator=rk8"}) {
    for (const Row& row : reference("trajectories.csv")) {
      ++rows;
      std::string settings = method;
      for (const std::string name :
           {"model", "m1", "m2", "l1", "l2", "g", "theta", "phi", "alpha", "beta", "t_max",
            "damping", "drive_x", "drive_y", "drive_frequency"}) {
        settings += " " + name + "=" + row.cells.at(name);
      }
      const Row end = trace_of(settings, {.every = "1"}).rows.back();
      const bool bobs = row.cells.at("model") == "point" && row["damping"] == 0;
      EXPECT_EQ(end["t"], row["t_max"]);
      EXPECT_EQ(end.cells.contains("tension1"), bobs);
      for (const std::string name :
           {"theta", "phi", "alpha", "beta", "energy", "tension1", "tension2"}) {
        if (name.starts_with("tension") && !bobs) continue;
        // RK4 leaves up to 1e-3 at dt = 0.01, so 1e-11 here; the tensions are tens of times larger.
        EXPECT_NEAR(end[name], row["end_" + name], 1e-9) << settings << ": " << name;
      }
    }
  }
  EXPECT_EQ(rows, 60);
}

TEST(Trace, RowsHoldTheGeometryAndRunFromZeroToTMax) {
  const std::vector<Row> rows =
      trace_of("theta=7 theta2=-1 alpha=1 beta=2 l1=2 l2=0.5 dt=0.002 t-max=0.101").rows;
  ASSERT_EQ(rows.size(), 52);
  EXPECT_EQ(rows[0]["theta"], 7);  // As typed, not modulo 2 pi.
  EXPECT_EQ(rows[0]["phi"], -8);
  EXPECT_EQ(rows[0]["omega2"], 3);
  EXPECT_EQ(rows[1]["t"], 0.002);
  const Row& end = rows.back();
  EXPECT_EQ(end["t"], 0.101);
  EXPECT_NEAR(end["theta"], 7, 0.2);
  EXPECT_NEAR(end["x2"], 2 * std::sin(end["theta"]) + 0.5 * std::sin(end["theta2"]), 1e-14);
  EXPECT_NEAR(end["y2"], -2 * std::cos(end["theta"]) - 0.5 * std::cos(end["theta2"]), 1e-14);
}

TEST(Trace, RowsBetweenStepsAreAccurateAndLeaveTheTrajectoryAlone) {
  const std::string pendulum = "theta=2 t-max=20 dt=0.01";
  const std::vector<Row> sparse = trace_of(pendulum, {.every = "0.037"}).rows;
  EXPECT_EQ(sparse.back().cells, trace_of(pendulum).rows.back().cells);
  EXPECT_EQ(sparse.size(), 542);
  EXPECT_EQ(sparse[3]["t"], 3 * 0.037);
  EXPECT_NEAR(sparse[3]["theta"], trace_of("theta=2 t-max=0.111 dt=1e-4").rows.back()["theta"],
              1e-8);
  EXPECT_EQ(trace_of("t-max=0.3", {.every = "0.1"}).rows.size(), 4);
  EXPECT_EQ(trace_of("t-max=0.02 dt=0.01", {.every = "0.001"}).rows.size(), 21);
}

TEST(Trace, TheSpectrumPairsUp) {
  for (const std::string start : {"theta=2", "theta=2.5 phi=1", "theta=-1.5 phi=2 model=rods",
                                  "theta=3 l2=0.5 beta=2", "theta=0.3"}) {
    const std::vector<double> all =
        trace_of("t-max=300 " + start, {.every = "300"}).report.spectrum;
    const auto [first, second, third, fourth] =
        std::array{all.at(0), all.at(1), all.at(2), all.at(3)};
    EXPECT_EQ(first > 0.3, start != "theta=0.3") << start;
    EXPECT_NEAR(second, 0, 0.05) << start;
    EXPECT_NEAR(third, 0, 0.05) << start;
    EXPECT_NEAR(first + fourth, 0, 0.02) << start;
  }
}

TEST(Trace, APixelIsTheMapsOwnPendulum) {
  for (const std::string kind : {"flip", "divergence", "separation", "lyapunov", "energy-error"}) {
    const std::string settings = "size=5x4 samples=3 center=2,0.5 span=1 t-max=12 map=" + kind;
    const double held = map_of(plan_of(settings)).values[(3 * 1 + 1) * 15 + 3 * 4 + 1];
    const auto [report, rows] = trace_of(settings, {.pixel = "4,1"});
    EXPECT_EQ(report.pixel.value_or(MapValue{}).value, held) << kind;
    EXPECT_NEAR(rows[0]["theta"], 2.4, 1e-14);
    EXPECT_NEAR(rows[0]["phi"], 0.6, 1e-14);
    // The rows are that same f32 trajectory: after 12 s of chaos any other would be far from it.
    if (kind == "lyapunov") {
      EXPECT_NEAR(report.spectrum[0], held, 1e-3);
    }
    if (kind == "energy-error") {
      EXPECT_NEAR(std::abs(rows.back()["energy"] - rows[0]["energy"]) / (6 * 9.81), held,
                  1e-6 * held);
    }
  }
}

TEST(Trace, ABlowUpEndsTheRowsAndNamesAStep) {
  const auto [report, rows] = trace_of("theta=3 dt=0.2");
  EXPECT_THAT(report.failure.value_or(""), testing::HasSubstr("--dt 0.01"));
  EXPECT_LT(rows.back()["t"], 30);
  EXPECT_THAT(trace_of("theta=3 dt=0.02").report.warnings, testing::SizeIs(1));
}

TEST(Trace, KnowsTheLimitOfTheExponentOnlyForAPendulumThatComesToRest) {
  const auto limit_of = [](const std::string& settings) {
    return plan_trace(recipe_of(settings), {}).readout->limit_exponent.value_or(NAN);
  };
  // The largest real part of the eigenvalues of the linearised equations, by NumPy.
  EXPECT_NEAR(limit_of("theta=2 damping=0.1"), -0.0085786437627, 1e-12);
  EXPECT_NEAR(limit_of("theta=2 damping=1e-9"), -8.57865e-11, 1e-15);
  EXPECT_NEAR(limit_of("theta=2 damping=1e4"), -0.0005746565010, 1e-12);
  EXPECT_NEAR(limit_of("theta=pi theta2=0 damping=0.1"), 3.6750416167984, 1e-12);  // It stays up.
  EXPECT_EQ(limit_of("alpha=1 damping=0.1 g=0"), 0);
  EXPECT_TRUE(std::isnan(limit_of("theta=2")));
  EXPECT_TRUE(std::isnan(limit_of("theta=2 damping=0.1 drive-y=0.1 drive-frequency=5")));

  // The transient's growth, of a few e-folds, is spread over the whole time.
  const std::string damped = "theta=2 damping=1 model=rods m1=2 l2=0.7 t-max=300 dt=0.002";
  EXPECT_NEAR(trace_of(damped, {.every = "300"}).report.spectrum[0], limit_of(damped), 3.0 / 300);
}

TEST(Section, ANormalModeIsOnePoint) {
  // In the slow mode both arms pass the bottom together, and theta2 swings sqrt(2) times as far.
  const double amplitude = 1e-4;
  const TracePlan plan = plan_trace(recipe_of("theta=1e-4 theta2=1e-4sqrt2 t-max=10 dt=0.001"), {});
  const double frequency = std::sqrt((2 - std::numbers::sqrt2) * 9.81);
  std::vector<Point> points;
  for (const auto trajectory = plan.trajectory(); !trajectory->at_end();) {
    const Moment before = trajectory->now();
    trajectory->advance();
    if (const auto point = plan.readout->section_crossing(before, trajectory->now()))
      points.push_back(*point);
  }
  EXPECT_EQ(points.size(), 4);  // Once a period, of 2.62 s, and only in one direction.
  for (const auto [phi, beta] : points) {
    EXPECT_NEAR(phi / amplitude, 0, 1e-5);
    EXPECT_NEAR(beta / amplitude, (std::numbers::sqrt2 - 1) * frequency, 1e-5);
  }
}

TEST(Section, TheAxesOfATracesOwnFitItsDots) {
  const TracePlan plan = plan_trace(recipe_of("theta=0.2 phi=0.1 t-max=10"), {});
  TraceFigure gathered(plan);
  for (const auto trajectory = plan.trajectory(); !trajectory->at_end(); trajectory->advance()) {
    gathered.add(trajectory->now());
  }
  const chart::Panel section = gathered.figure({{.spectrum = {0}}}).rows[0][1];
  EXPECT_EQ(section.series[0].points.size(), 4);
  EXPECT_FALSE(section.x.range || section.y.range);
}

TEST(Transient, TheSpectrumLeavesItOutAsTheMapDoes) {
  const std::string map = "map=lyapunov size=4 t-max=3 transient=1.234 precision=f64 verify=true";
  const TraceReport report = trace_of(map, {.pixel = "0,1", .every = "3"}).report;
  if (!report.pixel || !report.check) FAIL();
  const auto& spectrum = report.check->spectrum;
  if (!spectrum) FAIL();
  // They are sorted, and the two carry their tangents through steps that differ by RK4's error.
  const auto is_the_maps = testing::Contains(testing::DoubleNear(report.pixel->value, 1e-3));
  EXPECT_THAT(report.spectrum, is_the_maps);
  EXPECT_THAT(spectrum->value, is_the_maps);
  EXPECT_TRUE(spectrum->matches_own);
  EXPECT_THAT(plan_trace(recipe_of("transient=1"), "1,1").warnings,
              testing::ElementsAre(testing::HasSubstr("covers the whole time")));
}

TEST(NewMaps, APixelHasWhatItsMapHolds) {
  const std::string window = " size=3x2 x-range=-1:2 y-range=-1:1 t-max=3";
  for (const char* settings :
       {"map=sali", "map=megno", "map=value of=x2", "map=state", "map=state refine=true",
        "map=flip energy=30", "map=state p1=2 p2=-1", "map=basin damping=3 t-max=60"}) {
    SCOPED_TRACE(settings);
    Recipe recipe = recipe_of(window);
    recipe.override_with(recipe_of(settings));
    const Map map = map_of(make_plan(recipe));
    Progress progress;
    const TraceReport report =
        Trace(recipe.with("verify", "true"), {.pixel = "2,1"}).run(fastest_cpu(), progress);
    ASSERT_TRUE(report.pixel && report.check);
    const std::vector last(map.values.end() - std::ssize(map.values) / 6, map.values.end());
    EXPECT_TRUE(same_bits(report.pixel->channels, last));
    EXPECT_EQ(report.pixel->status, Status::value);
    EXPECT_TRUE(report.check->confirms_pixel);
  }
}

TEST(NewMaps, ABasinsPixelIsNamedAndKeepsTheTimeOfAnEvent) {
  const Recipe recipe = system_recipe("duffing", "map=basin size=8 t-max=300");
  Trace trace(recipe, {.pixel = "1,2"});
  Progress progress;
  const TraceReport report = trace.run(fastest_cpu(), progress);
  EXPECT_THAT(summary_of(trace.plan(), report), testing::HasSubstr(": period 1 at"));
  EXPECT_NEAR(report.event.value, 80, 1e-3);  // Both of its events need t > 80.
}

TEST(NewMaps, AForbiddenStartIsRefused) {
  const auto refusal = [](const char* words) {
    return testing::ThrowsMessage<InvalidSetting>(testing::HasSubstr(words));
  };
  EXPECT_THAT([] { plan_trace(recipe_of("energy=-20 theta=3"), {}); },
              refusal("more energy whatever alpha is"));
  EXPECT_THAT([] { plan_trace(recipe_of("energy=-20"), "0,0"); }, refusal("is forbidden"));
  EXPECT_NEAR(trace_of("energy=-20 theta=0.3 t-max=0.1").rows.front()["energy"], -20, 1e-13);
}

Moment hanging_at(double t) { return {.t = t, .own = {{}, {}}, .distance = 1}; }

const TraceReport unchecked{{.spectrum = {0}}};

TEST(TraceFigure, KeepsAnEvenAndBoundedSelection) {
  const TracePlan plan = plan_trace(recipe_of(""), {});
  TraceFigure gathered(plan);
  for (int step = 0; step < 100'000; ++step) gathered.add(hanging_at(step));
  const chart::Figure figure = gathered.figure(unchecked);
  const std::vector<Point>& angles = figure.rows[1][0].series[0].points;
  ASSERT_EQ(angles.size(), 100'000 / 16);
  for (std::size_t i = 0; i < angles.size(); ++i) ASSERT_EQ(angles[i].x, 16 * i);
  EXPECT_LE(figure.rows[0][0].series[0].points.size(), 12'000);
}

TEST(TraceFigure, IsPaleWhereTheMotionIsNotConfirmed) {
  const TracePlan plan = plan_trace(recipe_of(""), {});
  TraceFigure gathered(plan);
  for (int step = 0; step <= 30; ++step) gathered.add(hanging_at(step));
  const chart::Figure figure = gathered.figure({unchecked, {}, {}, {}, TraceCheck{.until = 12}});
  EXPECT_THAT(figure.subtitle, testing::HasSubstr("confirmed until 12 s"));
  EXPECT_EQ(figure.rows[0][0].series[0].pale_from, 13);
  EXPECT_EQ(figure.rows[1][0].series[1].pale_from, 13);
  EXPECT_THAT(gathered.figure(unchecked).subtitle, testing::HasSubstr("not checked"));
}

}  // namespace
}  // namespace chaosmap::test
