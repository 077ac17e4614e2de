// Maps with several values to a sample, and with forbidden starts.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "backends/backend_suite.h"
#include "output/colors.h"
#include "output/sink.h"
#include "recipe/toml.h"
#include "support/stores.h"

namespace chaosmap::test {
namespace {

/// The energy forbids the starts that are far from hanging.
constexpr std::string_view end_states = "map=state energy=0 center=0.2,0.1 span=6 t-max=0.5 ";

std::string states_with(const std::string& more) { return std::string(end_states) + more; }

TEST_P(AnyBackend, EachChannelOfAStateIsTheMapOfItsValue) {
  const std::string view = "size=5x4 energy=0 t-max=0.5 precision=f64 ";
  const MapPlan plan = plan_of(view + "map=state");
  const Map states = map_of(plan, backend(), {.band_samples = 40});
  const std::vector<std::string> names = channel_names(plan);
  ASSERT_THAT(names, testing::ElementsAre("theta", "theta2", "alpha", "omega2"));
  ASSERT_GT(states.tally.forbidden, 0);
  ASSERT_GT(states.tally.measured, 0);
  for (std::size_t channel = 0; channel < names.size(); ++channel) {
    const Map values = map(view + "map=value of=" + names[channel]);
    EXPECT_EQ(states.status, values.status);
    for (std::size_t i = 0; i < values.values.size(); ++i) {
      // The two programs may round their last few operations differently.
      EXPECT_THAT(states.values[4 * i + channel],
                  testing::NanSensitiveDoubleNear(values.values[i], 1e-13));
    }
  }
}

TEST(Channels, AllMustAgreeAndAForbiddenStartIsConfirmed) {
  const MapPlan plan = plan_of(states_with("size=9 dt=0.05 verify=on tolerance=1e-4"));
  const Map map = map_of(plan);
  MapPlan check = plan;
  check.experiment = plan.ladder.rungs.front();
  check.ladder = {};
  const Map finer = map_of(check);

  int spoiled_by_a_later_channel = 0;
  for (std::size_t i = 0; i < map.status.size(); ++i) {
    const auto agrees = [&](std::size_t channel) {
      return plan.ladder.agree(map.values[4 * i + channel], finer.values[4 * i + channel]);
    };
    const bool all_agree = agrees(0) && agrees(1) && agrees(2) && agrees(3);
    EXPECT_EQ(map.confirmed[i] != 0, all_agree || map.status[i] == Status::forbidden) << i;
    spoiled_by_a_later_channel += agrees(0) && !all_agree ? 1 : 0;
  }
  EXPECT_GT(spoiled_by_a_later_channel, 0);
  EXPECT_GT(map.tally.forbidden, 0);
  EXPECT_EQ(map.tally.failed, 0);
}

TEST(Channels, RefiningMendsThemAll) {
  const Map refined = map_of(plan_of(states_with("size=6 dt=0.1 refine=on tolerance=1e-8")));
  const Map truth = map_of(plan_of(states_with("size=6 dt=0.002 integrator=rk8 precision=f64")));
  EXPECT_EQ(refined.verification.unconfirmed(), 0);
  // The tolerance is relative, and the rates reach 10.
  EXPECT_THAT(refined.values,
              testing::Pointwise(testing::NanSensitiveDoubleNear(1e-7), truth.values));
}

TEST(Channels, ComeBackFromAStoreOrANpyFileWithTheirStatus) {
  for (const std::string& settings :
       {states_with("size=258x3 verify=on"), states_with("size=3x258 precision=f64"),
        std::string("x=energy x-range=-40:40 size=9x7 t-max=2 dt=0.25")}) {
    SCOPED_TRACE(settings);
    const Scratch scratch;
    const MapPlan plan = plan_of(settings);
    Map expected = map_of(plan);
    ASSERT_GT(expected.tally.forbidden, 0);
    render_data(settings, scratch / "map.zarr");
    EXPECT_EQ(Store::open(scratch / "map.zarr").header().format, 2);
    expect_same_map(read_map(source_of_store(scratch / "map.zarr")), expected);

    render_data(settings, scratch / "map.npy");
    write_file(scratch / "map.toml", format_recipe(plan.recipe));
    expected.confirmed.clear();
    expect_same_map(
        read_map(open_source(scratch / "map.npy", scratch / "map.toml", double_pendulum_schema())),
        expected);
  }
}

TEST(Channels, APaletteOfOneNumberShowsTheFirst) {
  MapPlan plan = plan_of(states_with("size=5x4 palette=viridis"));
  const ColorMap colors = resolve_colors(plan);
  const Map map = map_of(plan);
  PictureSink picture(plan);
  Progress progress;
  const std::array backends{&fastest_cpu()};
  transfer(computed_source(plan, backends), picture, progress);
  const Image image = picture.bare_image();
  for (std::size_t i = 0; i < map.status.size(); ++i) {
    // The picture is shaded, and the table of colours may round otherwise.
    EXPECT_NEAR(image.pixels()[i].g, colors(map.values[4 * i], map.status[i]).g, 1) << i;
  }
}

TEST(Verify, TriesEarlierTimesOnlyAfterATransient) {
  const Map map = map_of(plan_of("map=lyapunov size=4 span=1 transient=4 t-max=5 verify=on"));
  for (const Share& share : map.verification.by_time) EXPECT_GT(share.confirmed, 12);
}

}  // namespace
}  // namespace chaosmap::test
