// Through the shared library alone. tests/python holds the layer beneath it to the program's files.

#include <chaosmap/chaosmap.h>
#include <gmock/gmock.h>

#include <cmath>

#include "support/scratch.h"

namespace chaosmap {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::ThrowsMessage;

Settings window() {
  return {{"size", "7x5"}, {"x-range", "1:3"}, {"y-range", "-1:2"},
          {"t-max", "10"}, {"backend", "cpu"}, {"precision", "f64"}};
}

TEST(Library, AMapHoldsWhatItsStartsEvaluateTo) {
  const Map map = render(window());
  ASSERT_EQ(map.width(), 7);
  ASSERT_EQ(map.height(), 5);
  EXPECT_DOUBLE_EQ(map.y().front(), 1.7);

  Arrays starts;
  for (const double phi : map.y()) {
    for (const double theta : map.x()) {
      starts["theta"].push_back(theta);
      starts["phi"].push_back(phi);
    }
  }
  const std::vector<double> values = evaluate(window(), starts).values;
  EXPECT_EQ(map.values(), values);
  EXPECT_TRUE(std::isfinite(map.at(1, 6)));
  EXPECT_EQ(map.at(1, 6), values[1 * 7 + 6]);
  EXPECT_THROW(map.at(5, 0), std::out_of_range);
}

TEST(Library, AStateMapHasChannels) {
  const Map map = render({{"map", "state"}, {"size", "3x2"}, {"t-max", "1e-9"}, {"beta", "2"}});
  EXPECT_THAT(map.channels(), testing::ElementsAre("theta", "theta2", "alpha", "omega2"));
  EXPECT_EQ(map.values().size(), 24);
  // So soon the state is the start, but for the rounding of f32.
  EXPECT_NEAR(map.at(1, 2), map.x()[2], 1e-6);
  EXPECT_NEAR(map.at(1, 2, 1), map.x()[2] + map.y()[1], 1e-6);
  EXPECT_NEAR(map.at(1, 2, 3), 2, 1e-6);
  EXPECT_THROW(map.at(0, 0, 4), std::out_of_range);
}

TEST(Library, ASavedMapComesBack) {
  const test::Scratch scratch;
  const Map map = render(window());
  map.save(scratch / "map.zarr");
  map.save(scratch / "map.png");
  EXPECT_EQ(load(scratch / "map.zarr").values(), map.values());
  EXPECT_EQ(render({{"recipe", scratch / "map.png"}, {"backend", "cpu"}}).recipe(), map.recipe());
}

TEST(Library, RefiningSaysWhatIsConfirmed) {
  const Evaluation evaluation =
      evaluate({{"refine", "true"}, {"t-max", "3"}, {"backend", "cpu"}}, {{"theta", {2.5, 3}}});
  EXPECT_EQ(evaluation.confirmed, std::vector({true, true}));
}

TEST(Library, WarningsComeWithTheResult) {
  Settings settings = window();
  settings["drive-y"] = "0.1";
  EXPECT_THAT(render(settings).warnings(), Contains(HasSubstr("the pivot stands still")));
  EXPECT_THAT(evaluate(settings, {}).warnings, Contains(HasSubstr("the pivot stands still")));
}

TEST(Library, BadInputIsAnInvalidArgument) {
  EXPECT_THAT([] { render({{"dt", "-1"}}); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("dt \"-1\": must be positive")));
  const Arrays uneven{{"phi", {1}}, {"theta", {1, 2}}};
  EXPECT_THAT([&] { evaluate({}, uneven); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("theta has 2 values, but phi has 1")));
}

TEST(Library, AStopTokenEndsTheWork) {
  std::stop_source source;  // NOLINT(misc-const-correctness)
  source.request_stop();
  EXPECT_THROW(render(window(), source.get_token()), Stopped);
  EXPECT_THROW(evaluate(window(), {}, source.get_token()), Stopped);
}

TEST(Library, AMapsRecipeMakesItAgain) {
  const chaosmap::Map map = chaosmap::render({{"size", "6x4"}, {"t-max", "2"}, {"verify", "true"}});
  const chaosmap::Map again = chaosmap::render({{"recipe", map.recipe()}});
  EXPECT_EQ(again.values(), map.values());
  EXPECT_EQ(again.confirmed(), std::vector(24, true));
}

TEST(Library, TakesASystemAndItsValues) {
  const std::string falling = R"(
    [system]
    coordinates = ["h"]
    parameters = { g = 1 }
    lagrangian = "h_dot^2/2 - g*h"
    events = [{ name = "lands", when = "h < 0" }]
  )";
  const Settings settings{{"system", falling}, {"set.g", "8"}, {"precision", "f64"}, {"dt", "0.1"}};
  for (const std::string name : {"h", "set.h"}) {
    // RK4 follows a parabola exactly, so the error is that of the search for the root.
    EXPECT_THAT(evaluate(settings, {{name, {1.21, 4.41}}}).values,
                testing::Pointwise(testing::DoubleNear(1e-7), {0.55, 1.05}));
  }

  Settings view = window();
  view.insert({{"system", falling}, {"map", "outcome"}});
  const Map map = render(view);
  EXPECT_THAT(map.outcomes(), testing::ElementsAre("lands"));
  EXPECT_THAT(map.values(), testing::Each(1));
  EXPECT_THAT(render({{"recipe", map.recipe()}, {"set.g", "-1"}}).values(), Contains(INFINITY));
  EXPECT_THAT(systems(), Contains("chain-3"));
}

}  // namespace
}  // namespace chaosmap
