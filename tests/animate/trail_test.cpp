// What a swing's long trails cost and look like, and how its progress is counted.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <thread>
#include <utility>

#include "base/errors.h"
#include "features/animate/swing.h"
#include "features/animate/swing_painter.h"
#include "support/maps.h"

namespace chaosmap::test {
namespace {

/// A point every 0.02 s, of a pendulum and two neighbours.
SwingPainter::History history_of(const TracePlan& plan) {
  Neighbours fan(plan, 2);
  SwingPainter::History history;
  for (int point = 0; point * 0.02 < plan.experiment.t_max; ++point) {
    history.push_back(fan.at(point * 0.02, {}).value());  // NOLINT(*-optional-access)
  }
  return history;
}

TEST(LongTrail, EachPieceIsDrawnAFewTimesHoweverLongTheFilm) {
  for (const auto& [seconds, trail, most] :
       {std::tuple{"3", 1e9, 2}, {"30", 1e9, 2}, {"30", 100., 6}, {"30", 6., 18}}) {
    const TracePlan plan = plan_trace(recipe_of(std::string("theta=2 t-max=") + seconds), {});
    SwingPainter stage(plan, {8, 8}, trail);
    SwingPainter::History so_far;
    for (const Snapshot& snapshot : history_of(plan)) {
      so_far.push_back(snapshot);
      stage.draw(so_far);
    }
    // Once while it is the newest, and once for each key time that it lives to see or lies next to.
    EXPECT_LE(stage.pieces_drawn(), (1 + most) * std::ssize(so_far)) << seconds << " " << trail;
    EXPECT_GE(stage.pieces_drawn(), std::ssize(so_far));
  }
}

TEST(LongTrail, LooksLikeAShortOneInAFasterFilm) {
  const TracePlan plan = plan_trace(recipe_of("theta=2 epsilon=0.1 t-max=9.2"), {});
  SwingPainter::History history = history_of(plan);
  const Image blended = SwingPainter(plan, {300, 300}, 8).draw(history);
  for (Snapshot& snapshot : history) snapshot.t /= 8;
  const Image direct = SwingPainter(plan, {300, 300}, 1).draw(history);

  int worst = 0;
  for (std::size_t i = 0; i < direct.pixels().size(); ++i) {
    for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
      worst = std::max(worst, std::abs(blended.pixels()[i].*channel - direct.pixels()[i].*channel));
    }
  }
  // A blend cuts a corner by a quarter of the change from key to key. That is 255/16 levels for
  // the fading and 0.7 times as many for the thinning at this size. Rounding adds one.
  EXPECT_LE(worst, 8);
}

TEST(LongTrail, AFrameDoesNotDependOnWhichWereDrawnBefore) {
  const auto film = [] {
    return swing_film(recipe_of("theta=2.5 t-max=20 size=100 dt=0.02"),
                      {.frames = "70", .neighbours = "2", .trail = "6"});
  };
  const auto whole = film();
  const std::vector<Backend*> backends{&fastest_cpu()};
  Progress progress;
  for (int frame = 0; frame < 70; ++frame) {
    const Image image = whole->draw(frame, backends, progress).image;
    if (frame % 5 != 0) continue;
    EXPECT_EQ(film()->draw(frame, backends, progress).image, image) << frame;
  }
}

/// Calls `after` with the progress of each batch that it has run.
struct WatchedCpu final : Backend {
  std::function<void(const Progress&)> after;

  Tally run(const Batch& batch, Progress& progress) override {
    const Tally tally = fastest_cpu().run(batch, progress);
    after(progress);
    return tally;
  }
  std::string description() const override { return "watched"; }
};

std::unique_ptr<Film> refined_swing() {
  return swing_film(recipe_of("size=16 refine=true t-max=2"), {.frames = "2", .pixel = "13,8"});
}

TEST(RefinedSwing, ItsProgressCountsOnlyFrames) {
  Progress progress;
  std::vector<double> seen;
  WatchedCpu cpu;
  cpu.after = [&](const Progress&) { seen.push_back(static_cast<double>(progress.finished)); };
  refined_swing()->draw(0, std::vector<Backend*>{&cpu}, progress);
  EXPECT_THAT(seen, testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each(0)));
  EXPECT_EQ(progress.finished, 1);
}

TEST(RefinedSwing, ItsRefiningHearsOfACancel) {
  Progress progress;
  WatchedCpu cpu;
  cpu.after = [&](const Progress& refining) {
    progress.cancelled = true;
    while (!refining.cancelled) std::this_thread::yield();
  };
  EXPECT_THROW(refined_swing()->draw(1, std::vector<Backend*>{&cpu}, progress), Interrupted);
}

}  // namespace
}  // namespace chaosmap::test
