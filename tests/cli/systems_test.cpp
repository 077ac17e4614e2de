// --system, --set and the gallery, from the command line.

#include <cmath>
#include <numbers>
#include <sstream>

#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Systems : public Program {
 protected:
  Systems() {
    // Its names are also those of settings, and its frequency is sqrt(size/m).
    put("spring.toml", R"(t-max = 2
x-range = "0:2"
y-range = "1:2"

[system]
coordinates = ["x"]
parameters = { size = 4, M = 2, m = "M/2" }
lagrangian = "m/2*x_dot^2 - size/2*x^2"
events = [{ name = "back", when = "x < 0" }]
draw = [["0", "0"], ["x", "0"]]

[set]
x = "size/4"
)");
  }

  /// The values in a .npy file of doubles.
  std::vector<double> doubles_in(const std::string& name, std::size_t count) const {
    const std::string bytes = file(name);
    std::vector<double> values(count);
    bytes.copy(reinterpret_cast<char*>(values.data()), count * 8, bytes.size() - count * 8);
    return values;
  }

  /// x in the last row of a trace.
  double last_x(const std::string& flags) const {
    const std::string table = succeed("trace --no-verify --dt 1e-3 --csv - " + flags).out;
    return std::stod(table.substr(table.find(',', table.rfind('\n', table.size() - 2)) + 1));
  }

  const std::string spring = "--system spring.toml ";
  const std::string small = "render -q --size 12 ";
};

// RK4's error at these steps is below 1e-10, and a table has at least nine digits.
constexpr double trace_tolerance = 1e-8;

TEST_F(Systems, ATraceStartsFromTheFileAndThenFromSet) {
  EXPECT_NEAR(last_x(spring), std::cos(4), trace_tolerance);
  EXPECT_NEAR(last_x(spring + "--set size=9 --t-max 1"), 2.25 * std::cos(3), trace_tolerance);
  EXPECT_NEAR(last_x(spring + "--set x=5 --set x=30cm --set M=8"), 0.3 * std::cos(2),
              trace_tolerance);
  // The momentum is m times the rate, and the amplitude is the rate over the frequency.
  EXPECT_NEAR(last_x(spring + "--set x=0 --set m=size --set p_x=2"), 0.5 * std::sin(2),
              trace_tolerance);
}

TEST_F(Systems, ADefaultFollowsTheParameterOnAnAxis) {
  succeed("render " + spring +
          "--x M --x-range 1:5 --y size --y-range 3:5 --size 2x1 --precision f64 --dt 1e-3 "
          "--data map.npy");
  // From rest it takes a quarter of a period to come back, with M = 2 and then 4.
  EXPECT_THAT(doubles_in("map.npy", 2),
              testing::ElementsAre(
                  testing::DoubleNear(std::numbers::pi / 4, trace_tolerance),
                  testing::DoubleNear(std::numbers::pi / 4 * std::sqrt(2), trace_tolerance)));
}

TEST_F(Systems, APictureAndAStoreCarryTheWholeSystem) {
  succeed(small + spring + "--set M=size-1 -o map.png --data map.zarr");
  succeed(small + spring + "--set M=size-1 --data first.npy");
  ASSERT_EQ(shell("rm spring.toml").status, 0);
  succeed("render --recipe map.png -o again.png --data again.npy");
  succeed("recolor map.zarr -o stored.png");
  succeed("recolor first.npy --recipe map.png -o loose.png");
  EXPECT_EQ(file("again.npy"), file("first.npy"));
  for (const char* name : {"again.png", "stored.png", "loose.png"}) {
    EXPECT_EQ(file(name), file("map.png")) << name;
  }
  EXPECT_THAT(succeed("render --recipe map.zarr --data map.zarr").err, HasSubstr("resuming"));
  succeed("recolor map.zarr --palette gray --annotate -o gray.png");
  succeed("trace --recipe gray.png --pixel 3,4");
}

TEST_F(Systems, AStoreIsRefusedToAnotherSystemOrOtherValues) {
  succeed(small + spring + "--data spring.zarr");
  succeed(small + "--data pendulum.zarr");
  ASSERT_EQ(shell("sed 's/x^2/x^4/' spring.toml >stiff.toml").status, 0);
  expect_refusal(small + "--system stiff.toml --data spring.zarr", {"another system"});
  expect_refusal(small + "--data spring.zarr", {"another system"});
  expect_refusal(small + spring + "--data pendulum.zarr", {"another system"});
  expect_refusal(small + spring + "--set m=M --data spring.zarr", {"m is M/2 there and M here"});
}

TEST_F(Systems, ASystemTakesThePlaceOfARecipesOwn) {
  ASSERT_EQ(shell("sed 's/x^2/x^4/' spring.toml >stiff.toml").status, 0);
  const std::string view = "--x-range 1:1.5 --set M=3 ";
  succeed(small + spring + view + "-o map.png");
  succeed("render --system stiff.toml --recipe map.png -o carried.png");
  succeed(small + "--system stiff.toml " + view + "-o direct.png");
  EXPECT_EQ(file("carried.png"), file("direct.png"));

  put("values.toml", "x-range = '1:1.5'\n[set]\nM = 3\n");
  succeed(small + spring + "--recipe values.toml -o layered.png");
  EXPECT_EQ(file("layered.png"), file("map.png"));
}

TEST_F(Systems, ASweepVariesTheSystemsNameBeforeASettings) {
  const std::string sweep = "animate sweep --size 8 --frames 2 " + spring;
  succeed(sweep + "--vary size --to 9 -o frames/");
  succeed("render --recipe frames/frame-0001.png --data frame.npy");
  succeed("render --size 8 --set size=9 --data direct.npy " + spring);
  EXPECT_EQ(file("frame.npy"), file("direct.npy"));
  EXPECT_THAT(succeed(sweep + "--vary size --to 9 -o frames/").err, HasSubstr("resuming"));
  expect_refusal(sweep + "--vary m --to 2 -o other/", {"--from"});
  expect_refusal(sweep + "--vary x --to 2 -o other/", {"already varies"});
}

TEST_F(Systems, AnUncertaintyStudyNamesTheSystemsAxes) {
  EXPECT_THAT(succeed("uncertainty --system magnetic --x-range 0:3 --count 2000").out,
              HasSubstr("1 is 3 in x, or 4 in y"));
}

TEST_F(Systems, BadInputIsRefusedWithTheWayOut) {
  const std::string render = "render " + spring;
  expect_refusal(render + "--m1 2", {"--m1", "--set NAME=VALUE"});
  expect_refusal(render + "--preset classic", {"--preset", "--set"});
  expect_refusal("render --system chain-2 --drive-x 1", {"--set drive_x=VALUE"});
  expect_refusal(render + "--M 2", {"--set M=VALUE"});
  expect_refusal(render + "--set M=1 m=2", {"--set m=VALUE"});
  expect_refusal(render + "--set M", {"NAME=VALUE"});
  expect_refusal(render + "--set sise=2", {"did you mean size?"});
  expect_refusal(render + "--set 'M=2*(size'", {"set.M, column 3", "never closed"});
  expect_refusal(render + "--set M=m", {"circle"});
  expect_refusal(render + "--set x=1", {"cannot be fixed"});
  expect_refusal(render + "--x M", {"needs a range"});
  expect_refusal(render + "--x p_x --x-range 0:1", {"both axes"});
  expect_refusal(render + "--map flip", {"must be event"});
  expect_refusal("render --system chain-2 --flip theta3", {"theta1 or theta2"});
  expect_refusal("render --set g=1", {"--system"});
  expect_refusal("render --system sprng", {"did you mean spring?"});
  expect_refusal("systems chain-17", {"chain-16"});
  expect_refusal("trace --csv spring.toml " + spring, {"would overwrite"});

  put("plain.toml", "t-max = 3\n");
  expect_refusal("render --system plain.toml", {"no [system]", "--recipe"});
  put("bad.toml", "[system]\ncoordinates = ['x']\nlagrangian = 'x_dot^2 - k*x^2'\n");
  expect_refusal("render --system bad.toml", {"\"bad.toml\" line 3", "column 11", "\"k\""});
}

TEST_F(Systems, AnAngleInBareDegreesEarnsAWarningButAFormulaDoesNot) {
  const std::string trace = "trace --system hoop --no-verify --t-max 0.1 --set R=1deg ";
  EXPECT_THAT(succeed(trace + "--set theta=90").err, HasSubstr("--set theta=90deg"));
  EXPECT_THAT(succeed(trace + "--set theta=45+45+0").err, Not(HasSubstr("warning")));
}

TEST_F(Systems, EachOfTheGalleryRendersAndTracesByNameAndAsAFile) {
  std::istringstream list(succeed("systems | sed s/chain-N/chain-1/").out + "chain-3\n");
  int count = 0;
  for (std::string line; std::getline(list, line); ++count) {
    const std::string name = line.substr(0, line.find(' '));
    SCOPED_TRACE(name);
    succeed("systems " + name + " >printed.toml");
    const Result result = succeed("render --size 16 --data named.npy --system " + name);
    EXPECT_THAT(result.err, HasSubstr(" 0.00% failed"));
    EXPECT_THAT(result.err, Not(HasSubstr("warning")));
    succeed("render --size 16 --data printed.npy --system printed.toml");
    EXPECT_EQ(file("printed.npy"), file("named.npy"));
    succeed("trace --t-max 0.2 --no-verify --system " + name);
  }
  EXPECT_GE(count, 12);
}

}  // namespace
}  // namespace chaosmap::test
