#include "features/section/section.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <numbers>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "backends/backend_suite.h"
#include "base/errors.h"
#include "lagrangian/systems.h"

namespace chaosmap::test {
namespace {

using std::numbers::pi;
using testing::DoubleNear;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Crossings : HeldSection {
  std::vector<std::string> columns;
  SectionReport report;

  std::size_t size() const { return dots.size(); }
  std::vector<double> operator[](const std::string& name) const {
    const auto column =
        static_cast<std::size_t>(std::ranges::find(columns, name) - columns.begin());
    EXPECT_LT(column, columns.size()) << name;
    std::vector<double> values(size());
    for (std::size_t i = 0; i < size(); ++i) values[i] = cells.at(i * columns.size() + column);
    return values;
  }
};

Backend& one_thread() {
  static CpuBackend backend(instruction_sets().front(), 1);
  return backend;
}

Crossings crossings_of(const Recipe& recipe, const SectionOptions& options = {},
                       Backend& backend = one_thread()) {
  Section section(recipe, options);
  Crossings found{.columns = section.columns()};
  Progress progress;
  found.report = section.run(std::vector{&backend}, progress, &found);
  EXPECT_EQ(progress.finished, Section::work);
  EXPECT_EQ(found.report.crossings, found.size());
  return found;
}

const std::string oscillator = R"toml(
  coordinates = ["x"]
  parameters = { c = 0, F = 0, w = 1 }
  lagrangian = "(x_dot^2 - x^2)/2"
  dissipation = "c/2*x_dot^2"
  forces = { x = "F*cos(w*t)" }
  period = "2*pi/w"
)toml";

const std::string rotor = R"toml(
  coordinates = ["a"]
  angles = ["a"]
  lagrangian = "a_dot^2/2"
)toml";

const std::string henon_window = "x=y x-range=-0.6:1 y=y_dot y-range=-0.6:0.6 ";

TEST_P(AnyBackend, ASectionHasTheReferenceCrossings) {
  const auto rows =
      nlohmann::json::parse(contents(reference_file("systems.json")))["sections"][0]["rows"];
  const Crossings found =
      crossings_of(system_recipe("henon-heiles.toml",
                                 "t-max=30 energy=0.125 set.y=0.483 integrator=rk8 dt=0.05"),
                   {.at = "x=0"}, backend());
  ASSERT_EQ(found.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const auto& [column, truth] : rows[i].items()) {
      EXPECT_NEAR(found[column][i], truth, 3e-8) << column;  // The file is good to about 1e-8.
    }
  }
}

TEST_P(AnyBackend, ASectionHasTheSameBitsEverywhere) {
  const std::vector<std::pair<Recipe, SectionOptions>> cases{
      {recipe_of("energy=0 t-max=2 dt=0.01 precision=f32"), {.at = "phi=0.3", .orbits = "37"}},
      {system_recipe("henon-heiles", henon_window + "energy=0.25 t-max=20 dt=0.1"),
       {.orbits = "19"}},
      {system_recipe("driven", "x=w x-range=1:2 t-max=7 dt=0.3 precision=f64x2"), {.orbits = "3"}}};
  for (const auto& [recipe, options] : cases) {
    const Crossings found = crossings_of(recipe, options, backend());
    EXPECT_GT(found.size(), 2);
    EXPECT_TRUE(same_bits(found.cells, crossings_of(recipe, options).cells));
  }
}

TEST(Sections, OnlyRisingCrossingsAfterTheStartCount) {
  const auto times = [](const std::string& start, const std::string& at) {
    return crossings_of(system_recipe(oscillator, start + " t-max=13 integrator=rk8 dt=0.05"),
                        {.at = at})["t"];
  };
  const auto near = [](double t) { return DoubleNear(t, 1e-11); };  // rk8 leaves about 1e-13.
  EXPECT_THAT(times("set.x_dot=1", "x=0"), ElementsAre(near(2 * pi), near(4 * pi)));
  EXPECT_THAT(times("set.x_dot=-1", "x=0"), ElementsAre(near(pi), near(3 * pi)));
  EXPECT_THAT(times("set.x_dot=1 transient=1", "x=1/2"), ElementsAre(near(13 * pi / 6)));
  // Within the first step, and then within a hundredth of a turning point.
  EXPECT_THAT(times("set.x_dot=1 set.x=-1e-6", "x=0").front(), near(1e-6));
  EXPECT_THAT(times("set.x_dot=1", "x=0.99").front(), near(std::asin(0.99)));
  EXPECT_THAT(times("set.x_dot=1", "x=1.01"), IsEmpty());
}

TEST(Sections, AnAngleCountsModuloATurnAndIsUnwrapped) {
  for (const char* precision : {"f32", "f64", "f64x2"}) {
    // Each turn takes several legs, and the start is on the section but for rounding.
    const Crossings found = crossings_of(
        system_recipe(
            rotor, fmt::format("set.a=-pi set.a_dot=1 t-max=20 dt=0.002 precision={}", precision)),
        {.at = "a=180deg"});
    ASSERT_EQ(found.size(), 3) << precision;
    const double tolerance = precision == std::string("f32") ? 1e-3 : 1e-10;  // For 10,000 steps.
    for (int turn = 1; turn <= 3; ++turn) {
      EXPECT_NEAR(found["t"][turn - 1], 2 * pi * turn, tolerance);
      EXPECT_NEAR(found["a"][turn - 1], 2 * pi * turn - pi, tolerance);
    }
  }
  const Crossings backwards = crossings_of(system_recipe(rotor, "set.a_dot=-1 t-max=20"));
  EXPECT_EQ(backwards.report.idle, 1);
  EXPECT_THAT(backwards.report.warnings, ElementsAre(HasSubstr("no crossing at a = 0")));
}

TEST(Sections, EachRowIsOneOfATrace) {
  const std::string method = " integrator=rk8 dt=0.004 precision=f64";
  const std::string driven =
      "theta=1 alpha=6 model=rods m2=2 damping=0.1 drive-x=0.1 drive-frequency=5";
  const std::string explicit_time = R"toml(
    coordinates = ["x", "a"]
    angles = ["a"]
    lagrangian = "(x_dot^2 + a_dot^2 - (9 + t)*x^2 - a^2)/2 + x*cos(a)"
  )toml";
  const std::vector<std::pair<Recipe, std::string>> cases{
      {recipe_of("p1=9 energy=20 theta=1" + method), "theta=0"},
      {recipe_of("theta=2 theta2=1" + method), "theta2=-0.5"},
      {recipe_of(driven + method), "phi=0"},
      {recipe_of(driven + method), "period"},
      {system_recipe("spherical", method), "x1=0"},
      {system_recipe(explicit_time, "set.a=1" + method), "x=0.1"}};
  for (const auto& [recipe, at] : cases) {
    SCOPED_TRACE(at);
    const Crossings found = crossings_of(recipe.with("t-max", "4"), {.at = at});
    ASSERT_GT(found.size(), 0);
    const TracePlan plan = plan_trace(recipe.with("t-max", fmt::to_string(found["t"].back())), {});
    const auto trajectory = plan.trajectory();
    while (!trajectory->at_end()) trajectory->advance();
    const std::vector<double> cells = plan.readout->cells(trajectory->now());
    ASSERT_EQ(found.columns.size(), 1 + cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // The two take different steps, and chaos magnifies the errors of those.
      EXPECT_NEAR(found[found.columns[i + 1]].back(), cells[i], 1e-6) << found.columns[i + 1];
    }
    if (at == "period") continue;
    const double value = std::stod(at.substr(at.find('=') + 1));
    for (const double coordinate : found[at.substr(0, at.find('='))]) {
      EXPECT_NEAR(std::remainder(coordinate - value, 2 * pi), 0, 1e-12);
    }
  }
}

TEST(Sections, AResonanceCurveIsSampledAtEachOrbitsOwnPeriod) {
  const Crossings found =
      crossings_of(system_recipe(oscillator,
                                 "set.c=1 set.F=1 x=w x-range=0.5:2 y=x y-range=-1:1 t-max=100 "
                                 "transient=60 integrator=rk8"),
                   {.orbits = "6"});
  EXPECT_EQ(found.columns.back(), "w");
  const std::vector<double> frequencies = found["w"];
  EXPECT_THAT(
      std::set(frequencies.begin(), frequencies.end()),
      ElementsAre(DoubleNear(0.625, 1e-15), DoubleNear(0.875, 1e-15), DoubleNear(1.125, 1e-15),
                  DoubleNear(1.375, 1e-15), DoubleNear(1.625, 1e-15), DoubleNear(1.875, 1e-15)));
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto [w, x] = found.dots[i];
    EXPECT_NEAR(std::remainder(w * found["t"][i], 2 * pi), 0, 1e-12);
    EXPECT_GT(found["t"][i], 60);
    // The transient has fallen to e^-30, and the step's error is greater.
    EXPECT_NEAR(x, (1 - w * w) / (std::pow(1 - w * w, 2) + w * w), 1e-8);
  }
}

TEST(Sections, ACycleStaysOnePointHoweverLongTheRun) {
  // With so long a step, a phase that was only stepped would slip by a radian.
  const Crossings found =
      crossings_of(system_recipe(oscillator, "set.c=1 set.F=1 t-max=4000pi transient=100 dt=0.3"));
  EXPECT_EQ(found.size(), 2000 - 15);  // That at t-max itself counts.
  EXPECT_THAT(found["x"], Each(DoubleNear(found["x"].front(), 1e-10)));
}

TEST(Sections, HenonAndHeilesOrbitsArePeriodicOnATorusAndChaotic) {
  const auto dots_from = [](const std::string& y, const std::string& t_max) {
    const std::string settings =
        fmt::format("energy=1/8 integrator=rk8 set.y={} t-max={}", y, t_max);
    return crossings_of(system_recipe("henon-heiles.toml", settings)).dots;
  };
  // The published start is 0.007 from the periodic orbit itself, and circles it.
  for (const Point dot : dots_from("0.295456", "1000"))
    EXPECT_LT(std::hypot(dot.x - 0.3027, dot.y), 0.008);

  // Boxes of half the side are twice as many on a curve, and over an area nearly four times.
  const auto dimension_of = [](const std::vector<Point>& dots) {
    const auto boxes = [&](double side) {
      std::set<std::pair<double, double>> met;
      for (const Point dot : dots) met.emplace(std::floor(dot.x / side), std::floor(dot.y / side));
      return static_cast<double>(met.size());
    };
    return std::log2(boxes(0.04) / boxes(0.08));
  };
  EXPECT_LT(dimension_of(dots_from("0.483", "5000")), 1.3);
  EXPECT_GT(dimension_of(dots_from("-0.25", "3e4")), 1.4);
}

TEST(Sections, ThreadsChangeNoBit) {
  const Recipe recipe = system_recipe("henon-heiles", henon_window + "energy=0.2 t-max=30 dt=0.1");
  HeldSection shared;
  Progress progress;
  Section(recipe, {.orbits = "50"})
      .run(choose_processor({.backend = "cpu", .threads = "3"}), progress, &shared);
  EXPECT_TRUE(same_bits(shared.cells, crossings_of(recipe, {.orbits = "50"}).cells));
}

TEST(Sections, TheAutomaticStepKeepsTheEnergyOverALongRun) {
  const Crossings found = crossings_of(
      system_recipe("henon-heiles", henon_window + "energy=1/8 t-max=3000"), {.orbits = "8"});
  // A curve's place is then right to far less than a pixel.
  EXPECT_THAT(found["energy"], Each(DoubleNear(0.125, 1e-5)));
}

TEST(Sections, ForbiddenStartsGiveWayToOthers) {
  for (const char* energy : {"-29.3", "-20", "40"}) {
    const Crossings found =
        crossings_of(recipe_of(fmt::format("energy={} t-max=6", energy)), {.orbits = "12"});
    EXPECT_THAT(found.report.failures, IsEmpty());
    const std::vector<double> orbits = found["orbit"];
    EXPECT_TRUE(std::ranges::is_sorted(orbits));
    EXPECT_EQ(std::ssize(std::set(orbits.begin(), orbits.end())), 12 - found.report.idle);
    EXPECT_THAT(found["energy"], Each(DoubleNear(std::stod(energy), 1e-4)));
  }
  const SectionPlan few = plan_section(recipe_of("energy=-29.429"), {.orbits = "50"});
  EXPECT_THAT(few.warnings,
              ElementsAre(HasSubstr(fmt::format("only {} of the 50", few.starts.size()))));
}

TEST(Sections, EscapesAreReportedAndDoNotStretchTheFigure) {
  const Crossings found = crossings_of(
      system_recipe("henon-heiles", henon_window + "energy=0.3 t-max=100"), {.orbits = "30"});
  EXPECT_GT(found.report.failures.size(), 25);
  EXPECT_THAT(found.report.warnings, ElementsAre(HasSubstr("of the 30 orbits ran away")));
  EXPECT_GT(std::ranges::max(found["y"]), 2);
  for (const Point dot : found.dots) EXPECT_FALSE(dot.x > 1);

  // What would happen after t-max is not looked at.
  const std::string escape = "set.y_dot=1 set.x=0.1 dt=0.001 t-max=";
  EXPECT_THAT(crossings_of(system_recipe("henon-heiles", escape + "3.1")).report.failures,
              IsEmpty());
  EXPECT_EQ(crossings_of(system_recipe("henon-heiles", escape + "9")).report.failures.size(), 1);
}

TEST(Sections, TheFigureShowsTheWindowUnlessTheSectionFixesASide) {
  const auto shown = [](const Recipe& recipe, const SectionOptions& options) {
    const SectionPlan plan = plan_section(recipe, options);
    return fmt::format("{},{} {}", plan.shown[0].name, plan.shown[1].name, plan.where);
  };
  EXPECT_EQ(shown(recipe_of(""), {}), "phi,p-phi at θ = 0, rising");
  EXPECT_EQ(shown(recipe_of(""), {.at = "theta2=0"}), "theta,p1 at θ₂ = 0, rising");
  EXPECT_EQ(shown(recipe_of("x=theta2 y=p2 y-range=-5:5 energy=0"), {.orbits = "2"}),
            "theta2,p2 at θ = 0, rising");
  EXPECT_EQ(shown(recipe_of("y=energy y-range=-20:0"), {.orbits = "2"}),
            "energy,phi at θ = 0, rising");
  EXPECT_EQ(shown(system_recipe("spring"), {}), "r,p_r at theta = 0, rising");
  EXPECT_EQ(shown(system_recipe("duffing"), {}), "x,x_dot at each period of the drive");
  EXPECT_EQ(shown(system_recipe("duffing"), {.at = "x=1", .show = "V, energy"}),
            "V,energy at x = 1, rising");

  // For equal bobs in line, p1 + p2 is 3 alpha + 2 omega2.
  const Crossings found = crossings_of(recipe_of("theta=1 t-max=5"), {.at = "phi=0"});
  EXPECT_NEAR(found.dots.at(0).y, 3 * found["alpha"][0] + 2 * found["omega2"][0], 1e-12);
}

TEST(Sections, RefusalsNameTheirCause) {
  const auto expect_refused = [](const Recipe& recipe, const SectionOptions& options,
                                 const std::string& words) {
    EXPECT_THAT([&] { crossings_of(recipe, options); },
                testing::ThrowsMessage<BadInput>(HasSubstr(words)));
  };
  for (const char* at : {"alpha=0", "theta", "", "=1"})
    expect_refused(recipe_of(""), {.at = at}, "theta, theta2, phi");
  expect_refused(recipe_of(""), {.at = "theta=2kg"}, "2kg");
  expect_refused(recipe_of(""), {.at = "period"}, "nothing drives");
  expect_refused(recipe_of(""), {.show = "theta"}, "two names");
  expect_refused(recipe_of(""), {.show = "theta,m1"}, "no column");
  expect_refused(recipe_of(""), {.orbits = "0"}, "orbits");
  expect_refused(recipe_of("energy=-30"), {}, "forbidden");
  expect_refused(recipe_of("energy=-30"), {.orbits = "2"}, "forbidden");
  expect_refused(recipe_of("transient=30"), {}, "leaves nothing");
  expect_refused(recipe_of("model=tutorial"), {}, "no Lagrangian");
  expect_refused(system_recipe(rotor + "forces = { a = \"cos(t)\" }"), {.at = "period"},
                 "needs the drive's period");
  expect_refused(system_recipe("driven", "set.w=-1"), {}, "above zero");
  expect_refused(system_recipe("driven", "t-max=1e5"), {.orbits = "1e4"}, "limit");
}

TEST(Sections, AnInterruptedRunLeavesNoFile) {
  const Scratch scratch;
  const std::string csv = scratch / "a.csv";
  Progress progress;
  progress.cancelled = true;
  EXPECT_THROW(
      Section(recipe_of("theta=1"), {.csv = csv}).run(std::vector{&one_thread()}, progress),
      Interrupted);
  EXPECT_FALSE(std::filesystem::exists(csv));
}

}  // namespace
}  // namespace chaosmap::test
