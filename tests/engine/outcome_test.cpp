#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

#include "output/style.h"
#include "support/maps.h"
#include "support/refusal.h"

namespace chaosmap::test {
namespace {

/// The label of the first flip, read off a trajectory's unwrapped angles: 0 if two came in one
/// step.
double label_from_angles(const MapPlan& plan, std::int32_t column, std::int32_t row) {
  const std::string rule = plan.recipe.text("flip");
  constexpr double pi = std::numbers::pi;
  // An angle stays in one of these sectors until it flips or falls.
  const auto sectors = [&](const Moment& moment) {
    const double upper = moment.own[0].value;
    const double lower = moment.own[1].value - (rule == "elbow" ? upper : 0);
    const auto sector = [&](double angle) {
      return std::floor(rule == "fall" ? angle / pi + 0.5 : angle / (2 * pi) + 0.5);
    };
    return std::array{rule == "lower" || rule == "elbow" ? 0 : sector(upper),
                      rule == "upper" ? 0 : sector(lower)};
  };
  const auto path = plan.system->trajectory(plan.experiment, plan.starts({column, row, 1, 1}));
  const std::array first = sectors(path->now());
  while (!path->at_end()) {
    path->advance();
    const std::array now = sectors(path->now());
    if (now[0] != first[0] && now[1] != first[1]) return 0;
    if (now[0] != first[0]) return now[0] > first[0] ? 1 : 2;
    if (now[1] != first[1]) return now[1] > first[1] ? 3 : 4;
  }
  return INFINITY;
}

TEST(OutcomeMap, NumbersEachFlipByItsAngleAndItsDirection) {
  for (const auto& [settings, labels] : std::initializer_list<std::pair<std::string, int>>{
           {"flip=either", 4},
           {"flip=upper", 2},
           {"flip=lower", 2},
           {"flip=elbow", 2},
           {"flip=fall x-range=2.5:3.7 y-range=-0.7:0.7", 4}}) {
    SCOPED_TRACE(settings);
    // On a square grid some lower arms would start upright, on the edge between two sectors.
    const MapPlan plan = plan_of("map=outcome size=12x13 t-max=4 precision=f64 " + settings);
    EXPECT_FALSE(plan.mirrored);
    const Map map = map_of(plan);
    std::set<double> seen;
    for (std::int32_t i = 0; i < std::ssize(map.values); ++i) {
      const double expected = label_from_angles(plan, i % 12, i / 12);
      if (expected == 0) continue;
      EXPECT_EQ(map.values[i], expected) << i;
      if (std::isfinite(expected)) seen.insert(expected);
    }
    EXPECT_EQ(std::ssize(seen), labels);
    for (const double label : seen) {
      EXPECT_THAT(label_names(plan).at(static_cast<std::size_t>(label) - 1),
                  testing::EndsWith(std::fmod(label, 2) == 1 ? "counter-clockwise" : " clockwise"));
    }
  }
  expect_refusal("map=event", "map", "outcome");
}

TEST(OutcomeMap, ChecksTakeOnlyTheSameLabelForAgreement) {
  const Ladder ladder = plan_of("map=outcome verify=on tolerance=0.5").ladder;
  EXPECT_TRUE(ladder.agree(3, 3));
  EXPECT_FALSE(ladder.agree(3, 4));

  const std::string view = "map=outcome size=16 t-max=8 dt=0.025 ";
  const MapPlan plan = plan_of(view + "verify=on");
  MapPlan finer = plan_of(view);
  finer.experiment = plan.ladder.rungs.front();
  const Map map = map_of(plan);
  const Map truth = map_of(finer);
  for (std::size_t i = 0; i < map.values.size(); ++i) {
    EXPECT_EQ(map.confirmed[i] != 0, map.values[i] == truth.values[i]) << i;
  }
  EXPECT_GT(map.verification.unconfirmed(), 0);
}

TEST(OutcomeMap, HasAKeyOfNamesAndAColourForEachInAnyPalette) {
  for (const std::string palette : {"auto", "viridis", "frostfire"}) {
    MapPlan plan = plan_of("map=outcome palette=" + palette);
    const ColorMap colors = resolve_colors(plan);
    const Annotation annotation = annotation_of(plan, colors, {.not_yet = 1});
    ASSERT_EQ(annotation.key.size(), 5);
    EXPECT_EQ(annotation.key[2].label, "lower arm, counter-clockwise");
    std::set<std::tuple<int, int, int>> distinct;
    for (const auto& [status, label, value] : annotation.key) {
      const auto [red, green, blue] = colors(value, status);
      distinct.emplace(red, green, blue);
    }
    EXPECT_EQ(distinct.size(), 5) << palette;
  }
  MapPlan lower = plan_of("map=outcome flip=lower");
  EXPECT_EQ(annotation_of(lower, resolve_colors(lower), {}).key.size(), 2);
  MapPlan banded = plan_of("map=outcome palette=classic");
  EXPECT_THROW(resolve_colors(banded), InvalidSetting);
}

}  // namespace
}  // namespace chaosmap::test
