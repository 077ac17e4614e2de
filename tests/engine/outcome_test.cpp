#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <set>

#include "backends/backend_suite.h"
#include "features/render/recolor.h"
#include "features/render/reuse.h"
#include "output/held_map.h"
#include "output/style.h"
#include "recipe/toml.h"
#include "support/refusal.h"
#include "support/stores.h"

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

MapPlan any_plan_of(const std::string& settings) { return make_plan(any_recipe_of(settings)); }

std::vector<double> channel_in(const Map& map, int channel) {
  return channel_of({.values = map.values, .status = map.status, .channels = 2}, channel);
}

TEST_P(AnyBackend, TheTimeBesideAnOutcomeIsThatOfItsEvent) {
  // With friction, the pendulum's flip map runs on the same kernels as its outcome map.
  for (const auto& [system, timed] : {std::pair{"damping=0.01 t-max=3.02", "flip"},
                                      {"system=chain-2 t-max=3.02", "flip"},
                                      {"system=henon-heiles t-max=9", "event"}}) {
    SCOPED_TRACE(system);
    const std::string view = std::string(system) + " size=6x5 dt=0.05 precision=f32 map=";
    const Map both = map_of(with_times(any_plan_of(view + "outcome")), backend());
    ASSERT_GT(both.tally.measured, 3);
    ASSERT_GT(both.tally.not_yet, 0);
    EXPECT_TRUE(same_bits(channel_in(both, 0), map_of(any_plan_of(view + "outcome")).values));
    EXPECT_TRUE(same_bits(channel_in(both, 1), map_of(any_plan_of(view + timed)).values));
  }
}

TEST(Shade, OnlyLabelsAreChecked) {
  const MapPlan plan = plan_of("map=outcome size=12 t-max=4 dt=0.025 refine=on");
  const Map plain = map_of(plan);
  const Map timed = map_of(with_times(plan));
  EXPECT_TRUE(same_bits(channel_in(timed, 0), plain.values));
  EXPECT_EQ(timed.confirmed, plain.confirmed);
}

TEST(Shade, AStoreHasTheTimesAndANpyFileDoesNot) {
  const std::string settings = "map=outcome size=258x3 t-max=2 verify=on ";
  const Scratch scratch;
  render_data(settings, scratch / "map.zarr");
  EXPECT_EQ(Store::open(scratch / "map.zarr").header().format, 2);
  const Map expected = map_of(with_times(plan_of(settings)));
  expect_same_map(read_map(source_of_store(scratch / "map.zarr")), expected);

  Progress progress;
  const HeldMap held(source_of_store(scratch / "map.zarr"), progress);
  save_map(held, scratch / "copy.zarr", progress);
  expect_same_map(read_map(source_of_store(scratch / "copy.zarr")), expected);

  recolor(held.source(), recipe_of("shade=true"), scratch / "later.png", progress);
  EXPECT_EQ(contents(scratch / "later.png"), rendered(settings + "shade=true", cpu_processor()));
  EXPECT_EQ(rendered(settings, cpu_processor(), "map.png", "map.zarr"),
            rendered(settings, cpu_processor()));

  render_data(settings, scratch / "plain.npy");
  render_data(settings + "shade=true", scratch / "map.npy");
  EXPECT_EQ(contents(scratch / "map.npy"), contents(scratch / "plain.npy"));
  write_file(scratch / "map.toml", format_recipe(held.plan().recipe));
  const BandSource labels =
      open_source(scratch / "map.npy", scratch / "map.toml", double_pendulum_schema());
  EXPECT_THAT([&] { recolor(labels, recipe_of("shade=true"), scratch / "none.png", progress); },
              testing::ThrowsMessage<BadInput>(testing::HasSubstr("without their times")));

  std::filesystem::remove(scratch / "map.zarr/times/c/0/1");
  EXPECT_FALSE(Store::open(scratch / "map.zarr").read({0, 1}));
  render_data(settings, scratch / "map.zarr");
  expect_same_map(read_map(source_of_store(scratch / "map.zarr")), expected);
}

TEST(Shade, AReusedStoreGivesTheTimesOfAFreshMap) {
  for (const auto& [settings, from, to] :
       {std::tuple{"map=outcome size=16 precision=f64", "2", "3"},
        {"system=duffing map=basin size=12 precision=f32", "70", "100"}}) {
    const Scratch scratch;
    render_data(std::string(settings) + " t-max=" + from, scratch / "map.zarr");
    const MapPlan plan = any_plan_of(std::string(settings) + " shade=true t-max=" + to);
    Reuse reuse(scratch / "map.zarr", plan);
    expect_same_map(map_of(plan, reuse.before(std::array{&fastest_cpu()})), map_of(plan));
    EXPECT_LT(reuse.share_computed(), 0.9) << settings;
  }
}

TEST(Shade, TheColourScaleIsThatOfTheTimes) {
  MapPlan plan = plan_of("map=outcome t-max=4 shade=true color-range=1:3");
  const ColorMap colors = resolve_colors(plan);
  const auto light_at = [&](double time) { return colors.shaded({0.8F, 0.4F, 0.1F, 1}, time).g; };
  EXPECT_EQ(light_at(0.5), light_at(1));
  EXPECT_GT(light_at(1), light_at(2));
  EXPECT_GT(light_at(2), light_at(3));
  EXPECT_EQ(light_at(3), light_at(4));
  EXPECT_EQ(annotation_of(plan, colors, {}).color_title, "time to flip (s)");
  EXPECT_THAT(color_warnings(plan.recipe), testing::IsEmpty());

  using testing::ElementsAre;
  using testing::HasSubstr;
  MapPlan at_once = any_plan_of("system=duffing precision=f32 shade=true");
  resolve_colors(at_once);
  EXPECT_THAT(color_warnings(at_once.recipe), ElementsAre(HasSubstr("the same time")));
  EXPECT_THAT(color_warnings(recipe_of("shade=true")), ElementsAre(HasSubstr("--map outcome")));
  EXPECT_THAT(color_warnings(recipe_of("map=outcome relief=1")), ElementsAre(HasSubstr("--shade")));
}

}  // namespace
}  // namespace chaosmap::test
