// Compiled systems against what mechanics knows of them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "lagrangian/systems.h"

namespace chaosmap::test {
namespace {

/// With g = l, each mode's ω² is a zero of the Laguerre polynomial.
TEST(Chain, ItsNormalModesAreLaguerres) {
  for (const unsigned links : {2, 3, 4, 5}) {
    const auto laguerre = [](unsigned degree, double x) { return std::laguerre(degree, x); };
    int modes = 0;
    for (unsigned i = 0; i < 400 * links; ++i) {
      const double low = 0.01 * i;
      if ((laguerre(links, low) < 0) == (laguerre(links, low + 0.01) < 0)) continue;
      double zero = low;
      for (int halvings = 1; halvings < 48; ++halvings) {
        const double width = std::ldexp(0.01, -halvings);
        if ((laguerre(links, zero + width) < 0) == (laguerre(links, low) < 0)) zero += width;
      }
      // The k-th bob from the bottom is displaced by L_k(ω²), so each link by a difference of two.
      std::string settings = "set.g=1 t-max=2 dt=0.02 integrator=rk8";
      const auto angle = [&](unsigned link) {
        return 1e-9 * (laguerre(links - link, zero) - laguerre(links - link + 1, zero));
      };
      double largest = 0;
      for (unsigned link = 1; link <= links; ++link) {
        settings += fmt::format(" set.theta{}={}", link, angle(link));
        largest = std::max(largest, std::abs(angle(link)));
      }
      const Row end = system_trace(fmt::format("chain-{}", links), settings).rows.back();
      for (unsigned link = 1; link <= links; ++link) {
        // This is rk8's error for the fastest mode. The nonlinear terms are far smaller.
        EXPECT_NEAR(end[fmt::format("theta{}", link)], angle(link) * std::cos(2 * std::sqrt(zero)),
                    1e-9 * largest)
            << settings;
      }
      ++modes;
    }
    EXPECT_EQ(modes, links);
  }
}

TEST(Atwood, ItsSecondIntegralHoldsOnlyAtAMassRatioOfThree) {
  const std::string table = R"toml(
    coordinates = ["r", "a"]
    angles = ["a"]
    parameters = { mu = 3, g = 9.81 }
    lagrangian = "(1 + mu)*r_dot^2/2 + r^2*a_dot^2/2 - g*r*(mu - cos(a))"
    let.I = "r^2*a_dot*(r_dot*cos(a/2) - r*a_dot*sin(a/2)/2) + g*r^2*sin(a/2)*cos(a/2)^2"
  )toml";
  const auto change = [&](const std::string& mu) {
    const auto rows =
        system_trace(table,
                     "set.r=1 set.a=1.4 set.a_dot=2 t-max=3 dt=5e-4 integrator=rk8 set.mu=" + mu)
            .rows;
    double most = 0;
    for (const Row& row : rows) most = std::max(most, std::abs(row["I"] - rows[0]["I"]));
    return most;
  };
  EXPECT_LT(change("3"), 1e-9);
  EXPECT_GT(change("3.1"), 1e-2);
}

const std::string cartesian_pendulum = R"toml(
  coordinates = ["x1", "y1", "x2", "y2"]
  parameters = { a = 2, b = 2.3, m2 = 1.5, l2 = 0.8 }
  lagrangian = "(x1_dot^2 + y1_dot^2)/2 + m2/2*(x2_dot^2 + y2_dot^2) - 9.81*(y1 + m2*y2)"
  constraints = ["1 - sqrt(x1^2 + y1^2)", "l2 - sqrt((x2 - x1)^2 + (y2 - y1)^2)"]
  [set]
  x1 = "sin(a)"
  y1 = "-cos(a)"
  x2 = "sin(a) + l2*sin(b)"
  y2 = "-cos(a) - l2*cos(b)"
)toml";

TEST(Constraints, TheirMultipliersAreTheBuiltInTensions) {
  const std::string method = " t-max=2 dt=0.002 integrator=rk8";
  const auto own = system_trace(cartesian_pendulum, method).rows;
  const auto built_in = trace_of("theta=2 theta2=2.3 m2=1.5 l2=0.8" + method).rows;
  ASSERT_EQ(own.size(), built_in.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    // The tensions reach hundreds of newtons, and both runs are good to about 12 digits.
    EXPECT_NEAR(own[i]["lambda1"], built_in[i]["tension1"], 1e-8);
    EXPECT_NEAR(own[i]["lambda2"], built_in[i]["tension2"], 1e-8);
  }
}

TEST(Constraints, TheyDoNotDriftOverALongRun) {
  const Traced traced = system_trace(cartesian_pendulum, "t-max=200 dt=0.004", {.every = "1"});
  ASSERT_EQ(traced.rows.size(), 201);
  for (const Row& row : traced.rows) {
    // One round of Newton's method leaves the square of a step's error.
    EXPECT_NEAR(std::hypot(row["x1"], row["y1"]), 1, 1e-11);
    EXPECT_NEAR(std::hypot(row["x2"] - row["x1"], row["y2"] - row["y1"]), 0.8, 1e-11);
    EXPECT_NEAR(row["x1"] * row["x1_dot"] + row["y1"] * row["y1_dot"], 0, 1e-9);
  }
  // Two degrees of freedom are left, and their exponents come in opposite pairs, up to ln 10 / t.
  const std::vector<double>& spectrum = traced.report.spectrum;
  ASSERT_EQ(spectrum.size(), 4);
  EXPECT_GT(spectrum[0], 0.5);
  EXPECT_NEAR(spectrum[0] + spectrum[3], 0, 0.03);
  EXPECT_NEAR(spectrum[1], 0, 0.05);
}

TEST(Constraints, AMapOfThemIsThatOfTheFreeCoordinates) {
  const std::string view =
      " size=4 t-max=1.5 dt=0.002 integrator=rk8 precision=f64 x-range=2:3 y-range=1:3";
  const std::string table = "events = [{ name = 'low', when = 'y1 < 0' }]" + cartesian_pendulum;
  const Map own = map_of(system_plan(table, "map=event x=a y=b" + view));
  const std::string angles = R"toml(
    coordinates = ["a", "b"]
    angles = ["a", "b"]
    lagrangian = "1.25*a_dot^2 + 0.48*b_dot^2 + 1.2*a_dot*b_dot*cos(a - b) + 9.81*(2.5*cos(a) + 1.2*cos(b))"
    events = [{ name = "low", when = "cos(a) > 0" }])toml";
  EXPECT_THAT(own.values,
              testing::Pointwise(testing::DoubleNear(1e-10),
                                 map_of(system_plan(angles, "map=event" + view)).values));
  EXPECT_EQ(own.tally.measured, 16);
}

TEST(Friction, TheSpectrumSumsToTheFlowsDivergence) {
  const auto spectrum = system_trace("duffing.toml", "set.x=0.3 t-max=50 dt=0.02").report.spectrum;
  EXPECT_NEAR(spectrum.at(0) + spectrum.at(1), -0.15, 1e-7);  // RK4's error at this step.
}

TEST(Friction, ATangentNeitherOverflowsNorUnderflows) {
  // At rest its exponent is the greater root of s² + c s + k.
  const std::string table =
      "coordinates = ['x']\nangles = ['x']\nparameters = { k = 2 }\n"
      "lagrangian = 'x_dot^2/2 + k*cos(x)'\ndissipation = '3/2*x_dot^2'";
  const std::string view =
      "map=lyapunov size=1 x-range=-1:1 y-range=-1:1 t-max=400 dt=0.02 precision=f32";
  // The tangent's first turn to that direction adds about 1 / t.
  EXPECT_NEAR(map_of(system_plan(table, view)).values[0], -1, 0.005);
  EXPECT_NEAR(map_of(system_plan(table, view + " set.k=-4")).values[0], 1, 0.005);
}

TEST(Friction, QuadraticDragHasATangentAtRest) {
  const std::string table =
      "coordinates = ['x', 'y']\nlagrangian = '(x_dot^2 + y_dot^2 - x^2 - y^2)/2'\n"
      "dissipation = '(x_dot^2 + y_dot^2)^1.5/30'";
  const Map map = map_of(system_plan(table, "x-range=0:1 y-range=0:1 size=1 t-max=9"));
  EXPECT_LT(map.values[0], 0);
}

TEST(Constraints, ATangentThatTheyRuleOutIsReplaced) {
  // Along x = -y this is an oscillator, which only turns a tangent.
  const std::string table =
      "coordinates = ['x', 'y']\nparameters = { a = 0, b = 0 }\nconstraints = ['x + y']\n"
      "lagrangian = '(x_dot^2 + y_dot^2 - x^2 - y^2)/2'";
  const std::string method = " t-max=2 dt=0.01 precision=f64";
  EXPECT_NEAR(
      map_of(system_plan(table, "x=a y=b x-range=0:1 y-range=0:1 size=1" + method)).values[0], 0,
      1e-10);
  EXPECT_THAT(system_trace(table, method).report.spectrum,
              testing::ElementsAre(testing::DoubleNear(0, 1e-10), testing::DoubleNear(0, 1e-10)));
}

TEST(Starts, AMomentumSetsItsRate) {
  const Row first =
      system_trace("double.toml", "set.phi=0.4 set.p_theta=3 set.phi_dot=2 t-max=0.01").rows[0];
  EXPECT_NEAR(first["p_theta"], 3, 1e-14);
  EXPECT_EQ(first["phi_dot"], 2);
  const Row both =
      system_trace("double.toml", "set.phi=0.4 set.p_theta=3 set.p_phi=-1 t-max=0.01").rows[0];
  EXPECT_NEAR(both["p_theta"], 3, 1e-14);
  EXPECT_NEAR(both["p_phi"], -1, 1e-14);
}

const std::string free_flight = "coordinates = ['x']\nlagrangian = 'x_dot^2/2'\n";
const std::string four_starts =
    " x-range=0:4 y-range=0.5:1.5 size=4x1 t-max=2 dt=0.3 precision=f64";

TEST(Events, OneHappensWhenItFirstHolds) {
  // The last start is past the window, and the third leaves it within its first step.
  const std::string table = free_flight + "events = [{ name = 'in', when = 'x > 2 and x < 2.6' }]";
  EXPECT_THAT(map_of(system_plan(table, "map=event" + four_starts)).values,
              testing::ElementsAre(testing::DoubleNear(1.5, 1e-12), testing::DoubleNear(0.5, 1e-12),
                                   0, HUGE_VAL));
}

TEST(Events, OfTwoAtOnceTheEarlierInTheListCounts) {
  const std::string table =
      free_flight +
      "events = [{ name = 'a', when = '9*x > 18' }, { name = 'b', when = 'x > 2' },"
      " { name = 'c', when = 't > 1.49' }]";
  EXPECT_THAT(map_of(system_plan(table, "map=outcome" + four_starts)).values,
              testing::ElementsAre(3, 1, 1, 1));
}

TEST(Events, OneThatHasNoValueDoesNotHideTheOthers) {
  const std::string table =
      free_flight +
      "events = [{ name = 'a', when = 'sqrt(-x) > 1' }, { name = 'b', when = 't > 1' }]";
  EXPECT_THAT(map_of(system_plan(table, "map=outcome" + four_starts)).values, testing::Each(2));
}

TEST(Events, AStateThatTurnsSingularIsAFailedPixel) {
  // From beyond x = 1 it runs off to infinity in a few seconds.
  const std::string table = "coordinates = ['x']\nlagrangian = 'x_dot^2/2 - x^2/2 + x^4/4'";
  const Map map = map_of(system_plan(table, "map=lyapunov x-range=0:2 y-range=-0.1:0.1 size=2x1"));
  EXPECT_THAT(map.status, testing::ElementsAre(Status::value, Status::failed));
}

}  // namespace
}  // namespace chaosmap::test
