#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "cli/program.h"
#include "features/animate/film.h"
#include "graphics/torus.h"
#include "image/pictures.h"
#include "support/gpu.h"
#include "support/maps.h"
#include "system/lagrangian/evolution.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

/// The CPU, as a back end of which nothing is known, such as a GPU.
class OpaqueBackend final : public Backend {
 public:
  Tally run(const Batch& batch, Progress& progress) override {
    return fastest_cpu().run(batch, progress);
  }
  std::string description() const override { return "opaque"; }
};

/// The state at the last of these times. If it is rough, the rates are left at zero.
std::vector<double> evolved(const MapPlan& plan, const std::vector<double>& times, Backend& backend,
                            bool roughly = false) {
  const auto model = plan.system->model();
  const lagrangian::Shown shown{roughly ? std::vector{0, 1} : std::vector{0, 1, 2, 3}, roughly};
  const auto evolution = make_evolution(*model, plan.experiment, shown, plan.starts(), backend);
  Progress progress;
  evolution->advance(std::span(times).first(times.size() - 1), progress, 5);
  evolution->advance(std::span(times).last(1), progress, 2);
  EXPECT_EQ(progress.finished, 7);
  std::vector<double> values(plan.samples() * 4);
  std::vector<Status> status(plan.samples());
  EXPECT_EQ(evolution->read(0, 0, values, status).measured, plan.samples());
  return values;
}

TEST(Evolution, HasTheBitsOfAnUnbrokenRunHoweverOftenItIsRead) {
  OpaqueBackend opaque;
  for (const std::string settings :
       {"precision=f32", "precision=f64 drive-y=0.1 drive-frequency=7 damping=0.1",
        "precision=f64x2 theta=2 x=l2 x-range=0.5:2"}) {
    SCOPED_TRACE(settings);
    const MapPlan plan = plan_of("map=state size=11x7 dt=0.01 t-max=3.004 " + settings);
    const std::vector<double> wanted = map_of(plan).values;
    const std::vector<double> times{0, 0.002, 0.003, 0.1, 1.0 / 3, 3.004};
    const std::vector<double> got = evolved(plan, times, fastest_cpu());
    // A map unwraps its angles in f64, and a snapshot in its own precision.
    const double rounding = plan.experiment.precision == Precision::f32 ? 1e-5 : 0;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      ASSERT_NEAR(got[i], wanted[i], i % 4 < 2 ? rounding : 0) << i;
    }
    EXPECT_EQ(evolved(plan, times, opaque), got);
  }
}

TEST(Evolution, RoughAnglesAreFarWithinALevelOfColourAndKeepTheirTurns) {
  // Half a step away, Taylor's series is off by (0.005 s)³ / 6 times a jerk of up to 2e4 / s³.
  for (const auto& [t, tolerance] : {std::pair{4.0, 1e-6}, {4.0049, 4e-4}, {4.0051, 4e-4}}) {
    const MapPlan plan = plan_of("map=state size=20 precision=f64 t-max=" + std::to_string(t));
    const std::vector<double> wanted = map_of(plan).values;
    ASSERT_GT(std::ranges::max(wanted), 15);
    const std::vector<double> got = evolved(plan, {0, t}, fastest_cpu(), /*roughly=*/true);
    for (std::size_t i = 0; i < got.size(); ++i) {
      ASSERT_NEAR(got[i], i % 4 < 2 ? wanted[i] : 0, tolerance) << t;
    }
  }
}

TEST(Evolution, ShowsEachFailureFromItsOwnFrameOn) {
  // So long a step breaks down, but only after a while.
  const MapPlan plan = plan_of("map=state size=24 dt=0.125 t-max=2 precision=f32");
  const std::vector<double> times{0, 0.5, 1, 2};
  const auto model = plan.system->model();
  const auto evolution =
      make_evolution(*model, plan.experiment, {{0, 1}}, plan.starts(), fastest_cpu());
  Progress progress;
  evolution->advance(times, progress, 1);
  std::vector<double> values(plan.samples() * 4);
  std::vector<Status> status(plan.samples());
  EXPECT_EQ(evolution->read(0, 0, values, status).failed, 0);
  EXPECT_GT(evolution->read(2, 0, values, status).failed, 0);
  EXPECT_EQ(status, map_of(make_plan(plan.recipe.with("t-max", "1"))).status);
}

TEST(Evolution, HasTheSameBitsOnCuda) {
  Gpu gpu;
  find_gpu(gpu);
  if (IsSkipped() || HasFatalFailure()) return;
  const Processor cuda = choose_processor({.backend = "cuda"});
  for (const std::string precision : {"f32", "f64"}) {
    const MapPlan plan = plan_of("map=state size=7x5 t-max=0.105 precision=" + precision);
    const std::vector<double> times{0, 1.0 / 30, 0.05, 0.105};
    EXPECT_EQ(evolved(plan, times, *cuda.backend, true), evolved(plan, times, fastest_cpu(), true));
  }
}

TEST(Evolution, ItsFilmCountsItsWorkAndHearsCtrlC) {
  const auto film = make_film(recipe_of("size=16 t-max=1"), {.kind = "evolve"});
  EXPECT_EQ(film->info().frames, 31);
  const std::vector backends{&fastest_cpu()};
  const std::vector frames{0, 3, 17};
  Progress progress;
  for (const int frame : frames) film->draw(frame, backends, progress);
  EXPECT_EQ(progress.finished, film->work(frames));
  // The last batch ends with frame 23, nearest to the end of the 77th step.
  EXPECT_EQ(film->integration().value_or(Tally{}).steps, 16 * 16 * 77);
  progress.cancelled = true;
  EXPECT_THROW(film->draw(30, backends, progress), Interrupted);
}

TEST(Torus, HasNoSeamAndClipsNothing) {
  for (int i = 0; i <= 32; ++i) {
    const double along = i / 32.0;
    EXPECT_EQ(to_rgb(torus(0, along)), to_rgb(torus(1, along)));
    EXPECT_EQ(to_rgb(torus(along, 0)), to_rgb(torus(along, 1)));
    for (int k = 0; k < 32; ++k) {
      const Color color = torus(along, k / 32.0);
      EXPECT_GT(std::min({color.r, color.g, color.b}), 0);
      EXPECT_LT(std::max({color.r, color.g, color.b}), 1);
    }
  }
}

class Evolve : public Program {
 protected:
  /// The greatest difference in any channel of two pictures.
  int difference(const std::string& one, const std::string& other) const {
    const Image a = decoded(file(one));
    const Image b = decoded(file(other));
    if (a.size() != b.size()) return 256;
    int most = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
      for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
        most = std::max(most, std::abs(a.pixels()[i].*channel - b.pixels()[i].*channel));
      }
    }
    return most;
  }
};

TEST_F(Evolve, EachFrameIsWhatRenderMakesOfItsRecipe) {
  for (const std::string settings :
       {"--samples 2 --relief 1", "--system driven --show theta_dot,theta", "--system incline",
        "--energy 5 --palette viridis", "--system spring --precision f32"}) {
    SCOPED_TRACE(settings);
    succeed("animate evolve --size 21x13 --t-max 2 --frames 13 -o film " + settings);
    for (const std::string frame : {"film/frame-0000.png", "film/frame-0010.png"}) {
      succeed("render --backend cpu -o again.png --recipe " + frame);
      // An angle that is off by 1e-4 can round a colour the other way.
      EXPECT_LE(difference(frame, "again.png"), 1) << frame;
    }
    EXPECT_GT(difference("film/frame-0000.png", "film/frame-0010.png"), 20);
    shell("rm -r film");
  }
}

TEST_F(Evolve, Dithers) {
  const std::string film = "animate evolve --size 16 --t-max 0.1 --frames 2 ";
  succeed(film + "-o plain");
  succeed(film + "--dither -o dithered");
  EXPECT_EQ(difference("plain/frame-0001.png", "dithered/frame-0001.png"), 1);
}

TEST_F(Evolve, AFolderResumesWithTheSameFrames) {
  for (const std::string grid : {"0", "3"}) {
    const std::string command =
        "animate evolve --size 32 --t-max 0.8 --fps 15 --annotate -o film --grid ";
    succeed(command + grid);
    const std::string before = shell("cksum film/*").out;
    shell("rm film/frame-0003.png film/frame-0005.png film/frame-0010.png");
    EXPECT_THAT(succeed(command + grid + " --threads 1").err, HasSubstr("has 10 of them"));
    EXPECT_EQ(shell("cksum film/*; rm -r film").out, before);
  }
}

TEST_F(Evolve, TheGridsPendulumsHaveTheirPixelsColoursAndDissolve) {
  const std::string command = "animate evolve --size 128 --t-max 2 --frames 3 -o ";
  succeed(command + "grid --grid 1 --center 1.5708,0");
  succeed(command + "same --center 1.5708,0");
  const Image map = decoded(file("same/frame-0000.png"));
  const Image grid = decoded(file("grid/frame-0000.png"));
  // Both arms begin level, to the right of the pivot, which is near the top of the view.
  const auto count = [&](int left, int top) {
    std::ptrdiff_t sum = 0;
    for (int y = top; y < top + 32; ++y) {
      sum += std::ranges::count(grid.row(y).subspan(left, 48), map.row(64)[64]);
    }
    return sum;
  };
  EXPECT_GT(count(80, 0), 200);
  EXPECT_EQ(count(0, 96) + count(80, 96), 0);
  EXPECT_EQ(difference("grid/frame-0002.png", "same/frame-0002.png"), 0);
}

TEST_F(Evolve, RefusesWhatItCannotDo) {
  expect_refusal("animate evolve --map flip", {"--map state"});
  expect_refusal("animate evolve --verify", {"verify", "sweep"});
  expect_refusal("animate evolve --size 64 --grid 9", {"grid", "8 or fewer"});
  expect_refusal("animate evolve --size 8192 --samples 4 --precision f32", {"samples", "GiB"});
  expect_refusal("animate time --grid 4", {"evolve"});
}

TEST_F(Evolve, AVideoSaysWhatItsColoursMean) {
  if (shell("which ffmpeg && which ffprobe").status != 0) GTEST_SKIP() << "needs ffmpeg";
  for (const std::string name : {"a.mp4", "a.webm"}) {
    succeed("animate evolve --size 16 --frames 2 -o " + name);
    EXPECT_EQ(shell("ffprobe -v error -of csv=p=0 -show_entries "
                    "stream=color_range,color_space,color_transfer,color_primaries " +
                    name)
                  .out,
              "tv,bt709,iec61966-2-1,bt709\n");
  }
}

}  // namespace
}  // namespace chaosmap::test
