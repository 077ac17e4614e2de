#include "features/animate/tour.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "cli/program.h"
#include "features/animate/compositor.h"
#include "features/animate/film.h"
#include "features/animate/flight.h"
#include "features/animate/keyframes.h"
#include "output/colors.h"
#include "support/maps.h"

namespace chaosmap::test {
namespace {

const std::string deep_center = "center=2.1700614478846532322341587,-1.10527730255966668151647967 ";
const std::string saddle = "center=2.258336,-1.006414 ";

/// How far the window moves, as the hypotenuse of its zoom and its pan in the paper's measure.
double motion_between(const Axes& a, const Axes& b) {
  const Footprint place = footprint_of(b, a);
  const double scale = b.x.width.hi / a.x.width.hi;
  const double pan = std::hypot(std::midpoint(place.columns.lo, place.columns.hi) / a.x.count - 0.5,
                                std::midpoint(place.rows.lo, place.rows.hi) / a.y.count - 0.5);
  return std::hypot(std::log(scale), 2 * pan / std::sqrt(scale));
}

TEST(Flight, MovesEvenlyAndEndsOnBothWindowsAtAnyDepth) {
  const std::vector<std::pair<std::string, std::string>> trips{
      {"span=6", deep_center + "span=6e-24"},
      {deep_center + "span=1e-24", "center=-1,2 span=1e-20"},
      {deep_center + "span=1", deep_center + "span=1e-24"},
      {"center=1,1 span=0.5", "center=2,1 span=0.5"}};
  for (const auto& [start, end] : trips) {
    SCOPED_TRACE(end);
    const Axes from = draft_plan(recipe_of(start)).plane;
    const Axes to = draft_plan(recipe_of(end)).plane;
    const Flight flight(from, to);
    EXPECT_LT(motion_between(from, flight.at(0)), 1e-9);
    EXPECT_LT(motion_between(to, flight.at(1)), 1e-9);
    constexpr int steps = 2000;
    const double step = flight.length() * std::numbers::ln2 / steps;
    for (int i = 0; i < steps; ++i) {
      // A chord differs from its arc by a share of about the step squared over 24.
      ASSERT_NEAR(motion_between(flight.at(1.0 * i / steps), flight.at((i + 1.0) / steps)) / step,
                  1, 1e-3);
    }
  }
}

TEST(Timeline, HoldsAtEachStopAndChangesSpeedGently) {
  const std::vector<Position> positions = timeline_of(
      std::array{1.0, 3.0}, {.frames = "433", .fps = "10", .hold = "1"}, {true, "0", 0});
  ASSERT_EQ(positions.size(), 433);
  for (const int stop : {0, 1, 2})
    EXPECT_EQ(std::ranges::count(positions, stop, &Position::stop), 11);
  EXPECT_EQ(std::ranges::count(positions, 0, &Position::leg), 11 + 100);
  const auto way = [&](std::size_t i) {
    return positions[i].leg + positions[i].share * (1 + 2 * positions[i].leg);
  };
  for (std::size_t i = 2; i < positions.size(); ++i) {
    EXPECT_GE(way(i), way(i - 1));
    // Full speed, 1/86, is reached in 15 frames, with a peak of 1.5 times the mean acceleration.
    EXPECT_LE(std::abs(way(i) - 2 * way(i - 1) + way(i - 2)), 1.5 / 86 / 15 + 1e-9) << i;
  }
}

TEST(TourScript, TakesNumbersAlongAndKeepsParametersWithinTheStops) {
  const std::string plane = "size=8 theta=2 x=m2 y=alpha y-range=0:1 ";
  const Script script =
      tour_script({.frames = "5",
                   .hold = "0",
                   .ease = "off",
                   .stops = {recipe_of(plane + "x-range=0.1:0.2 g=1 t-max=1 l2=1 dt=0.01"),
                             recipe_of(plane + "x-range=5:5.1 g=3 t-max=2 l2=4 dt=0.002")}});
  const Recipe middle = script.recipe_of(2);
  EXPECT_EQ(middle.text("t-max"), "1.5");
  EXPECT_EQ(middle.text("l2"), "2");
  EXPECT_EQ(middle.text("dt"), "0.002");
  // A free flight would draw back to negative masses here.
  EXPECT_NEAR(script.recipe_of(1).range("x-range").lo, 0.1, 1e-3);
  EXPECT_NEAR(script.recipe_of(3).range("x-range").hi, 5.1, 1e-3);
}

TEST(Following, FittedColoursAndTimeMoveSmoothlyAndStayNearEachFramesOwn) {
  const Script script =
      zoom_script(recipe_of(saddle + "span=1e-3 size=8 t-max=auto color-range=fit"),
                  {.frames = "61", .factor = "8"});
  std::vector<double> lows;
  std::vector<double> times;
  for (int frame = 0; frame < script.frames; ++frame) {
    MapPlan plan = draft_plan(script.recipe_of(frame));
    lows.push_back(resolve_colors(plan).scale().lo);
    times.push_back(plan.experiment.t_max);
  }
  for (const std::vector<double>& series : {lows, times}) {
    const auto [least, most] = std::ranges::minmax(series);
    for (std::size_t i = 2; i < series.size(); ++i) {
      // A spline bends by at most twice its knots' spread over the square of their 20 frames.
      EXPECT_LE(std::abs(series[i] - 2 * series[i - 1] + series[i - 2]),
                (most - least) / 100 + 2e-3);
    }
  }
  EXPECT_GT(lows.back(), lows.front() + 1);
  MapPlan own = make_plan(script.recipe_of(30).with("color-range", "fit"));
  const ColorScale scale = resolve_colors(own).scale();
  EXPECT_NEAR(lows[30], scale.lo, (scale.hi - scale.lo) / 10);
}

TEST(Following, ATimeFilmHasTheLevelsOfItsEndAndASweepThoseOfItsFrames) {
  const auto levels = [](const Script& script, int frame) {
    MapPlan plan = make_plan(script.recipe_of(frame));
    return resolve_colors(plan).scale().levels;
  };
  const Recipe recipe = recipe_of("size=8 t-max=3 color-scale=equalize");
  const Script time = time_script(recipe, {.frames = "3"});
  EXPECT_THAT(levels(time, 0), testing::AllOf(testing::SizeIs(33), levels(time, 2)));
  const Script sweep = sweep_script(recipe, {.frames = "3", .vary = "g", .to = "100"});
  EXPECT_GT(levels(sweep, 0).at(16), levels(sweep, 1).at(16));
  EXPECT_GT(levels(sweep, 1).at(16), levels(sweep, 2).at(16));
}

TEST(Keyframes, ServeASlowZoomWithUnderAFifteenthOfItsSamplesAndAreNeverCoarser) {
  const Script script = zoom_script(recipe_of(deep_center + "span=1e-22 size=320x180"),
                                    {.frames = "600", .factor = "100"});
  std::vector<View> views;
  views.reserve(script.frames);
  for (int frame = 0; frame < script.frames; ++frame)
    views.emplace_back(draft_plan(script.recipe_of(frame)));
  double samples = 0;
  for (const Keyframe& keyframe : storyboard_of(script, views).keyframes) {
    const MapPlan plan = draft_plan(keyframe.recipe);
    samples += static_cast<double>(plan.samples());
    if (keyframe.own_frame >= 0) continue;
    for (const int frame : {keyframe.first, keyframe.last}) {
      // A recipe rounds its window by a thousandth of a sample.
      const auto [columns, rows] = footprint_of(views[frame].window, plan.plane);
      EXPECT_GT(std::min(columns.lo, rows.lo), -0.01);
      EXPECT_LT(std::max(columns.hi - plan.width(), rows.hi - plan.height()), 0.01);
      EXPECT_GT(std::min(columns.hi - columns.lo - 320, rows.hi - rows.lo - 180), -0.01);
    }
  }
  EXPECT_LT(samples, 600 * 320 * 180 / 15);
  EXPECT_GT(samples, 600 * 320 * 180 / 25);  // Each halving needs four frames' worth.
}

TEST(Compositor, AveragesLightByArea) {
  Patch patch{{10, 20, 3, 1}, Image({3, 1})};
  patch.image.row(0)[1] = {255, 255, 255};
  const Image image =
      composite({2, 1}, std::array{Overlay{{&patch, &patch}, 0.3, {{10.25, 12.75}, {20, 21}}, 1}});
  EXPECT_EQ(image.row(0)[0].g, to_channel(0.5 / 1.25));
  EXPECT_EQ(image.row(0)[1], image.row(0)[0]);
}

std::vector<Image> pictures_of(const std::string& settings, const FilmOptions& options) {
  Progress progress;
  const auto film = make_film(recipe_of(settings), options);
  film->validate(progress);
  std::vector<int> frames(film->info().frames);
  std::iota(frames.begin(), frames.end(), 0);
  std::vector<Image> pictures;
  pictures.reserve(frames.size());
  for (const int frame : frames)
    pictures.push_back(film->draw(frame, std::vector{&fastest_cpu()}, progress).image);
  EXPECT_NEAR(progress.finished, static_cast<double>(film->work(frames)), 1);
  return pictures;
}

/// The mean over the pixels, in levels of a channel.
double unlikeness(const Image& a, const Image& b) {
  const auto distance = [](Rgb p, Rgb q) {
    return std::abs(p.r - q.r) + std::abs(p.g - q.g) + std::abs(p.b - q.b);
  };
  return std::inner_product(a.pixels().begin(), a.pixels().end(), b.pixels().begin(), 0.0,
                            std::plus(), distance) /
         (3.0 * a.width() * a.height());
}

TEST(Sharing, IsNearerToAWellSampledPictureThanFramesOfTheirOwn) {
  // Relief is in it, since a keyframe must be lit as steeply as its frames.
  const std::string settings =
      "center=2.27,-1 span=0.3 size=48x32 t-max=6 color-range=2:6 relief=1 ";
  const FilmOptions few{.kind = "zoom", .frames = "5", .factor = "4"};
  const std::vector<Image> truth = pictures_of(settings + "samples=4", few);
  const std::vector<Image> own = pictures_of(settings, few);
  const std::vector<Image> shared =
      pictures_of(settings, {.kind = "zoom", .frames = "41", .factor = "4", .share = "on"});
  for (const std::size_t i : {1, 2, 3}) {
    EXPECT_LT(unlikeness(shared[10 * i], truth[i]), unlikeness(own[i], truth[i])) << i;
  }
  const std::vector<Image> held = pictures_of(
      settings, {.kind = "zoom", .frames = "12", .factor = "1.2", .hold = "0.04", .share = "on"});
  EXPECT_EQ(held.at(1), own.front());
}

TEST(Sharing, ShadesLabelsByTheirTimes) {
  const std::string settings = "map=outcome center=2.2,-1 span=2 size=32x24 t-max=4 ";
  const std::string shade = "shade=true color-range=1:4 ";
  const FilmOptions few{.kind = "zoom", .frames = "3", .factor = "2"};
  const Image truth = pictures_of(settings + shade + "samples=3", few).at(1);
  const Image own = pictures_of(settings + shade, few).at(1);
  const FilmOptions many{.kind = "zoom", .frames = "21", .factor = "2", .share = "on"};
  EXPECT_LT(unlikeness(pictures_of(settings + shade, many).at(10), truth), unlikeness(own, truth));
}

TEST(Sharing, NoFrameJumpsWhereKeyframesPrecisionsOrPalettesChange) {
  const std::string common = "center=2.27,-1 size=48x32 color-range=2:8 ";
  const FilmOptions tour{
      .kind = "tour",
      .frames = "120",
      .hold = "0.1",
      .stops = {recipe_of(common + "span=0.1 t-max=7 precision=f32"),
                recipe_of(common + "span=0.025 t-max=8 precision=f64 palette=gray")}};
  const std::vector<Image> pictures = pictures_of("", tour);
  std::vector<double> changes;
  for (std::size_t i = 1; i < pictures.size(); ++i)
    changes.push_back(unlikeness(pictures[i - 1], pictures[i]));
  EXPECT_EQ(changes.front(), 0);
  EXPECT_GT(changes[60], 1);
  for (std::size_t i = 1; i + 1 < changes.size(); ++i) {
    // A cut to other samples would be a peak of several levels.
    EXPECT_LT(changes[i], std::midpoint(changes[i - 1], changes[i + 1]) + 0.5) << i;
  }
}

class TourCommand : public Program {};

TEST_F(TourCommand, LandsOnTheFileThatRenderMakesOfEachStop) {
  const std::string flags = " --backend cpu --size 24x16 --g 9 ";
  succeed(
      "render --backend cpu --size 8 --center 2.2,-1.1 --span 0.3 --t-max 3 --color-scale equalize "
      "--relief 1 -o a.png");
  put("b.toml", "center = \"2.3,-1\"\nspan = 0.2\nt-max = 4\npalette = \"viridis\"\nsamples = 2\n");
  succeed(
      "animate tour a.png b.toml 'center=2.3, -1 span=0.1 t-max=4' --frames 45 --hold 0.07 -o "
      "film" +
      flags);
  const std::vector<std::pair<std::string, int>> stops{
      {"--recipe a.png", 0}, {"--recipe b.toml", 21}, {"--center 2.3,-1 --span 0.1 --t-max 4", 42}};
  for (const auto& [stop, first] : stops) {
    succeed(fmt::format("render -o stop.png {} {}", flags, stop));
    for (int frame = first; frame < first + 3; ++frame) {
      EXPECT_TRUE(file("stop.png") == file(fmt::format("film/frame-{:04}.png", frame))) << frame;
    }
  }
}

TEST_F(TourCommand, ResumesAndRecoloursFromItsMapsWithoutComputing) {
  const std::string zoom =
      "animate zoom --backend cpu --center 2.2,-1.1 --span 1 --t-max 3 --size 24x16 --factor 3 "
      "--duration 1 --share ";
  const auto sums = [&](const std::string& folder) {
    return shell("cat " + folder + "/*.png | cksum").out;
  };
  succeed(zoom + "-o plain");
  succeed(zoom + "--data maps -o film");
  EXPECT_EQ(sums("film"), sums("plain"));

  shell("rm film/frame-001[3-9].png maps/keyframe-0000.zarr/values/c/0/0");
  EXPECT_THAT(succeed(zoom + "--data maps -o film").err, testing::HasSubstr("has 23 of them"));
  EXPECT_EQ(sums("film"), sums("plain"));

  // A chunk that is computed is written as a new file.
  const std::string chunks = "stat -c '%n %i %y' maps/*/values/c/0/0";
  const std::string before = shell(chunks).out;
  EXPECT_THAT(before, testing::HasSubstr("keyframe-0000.zarr"));
  const std::string colors = "--palette viridis --color-scale equalize --relief 1 ";
  succeed(zoom + colors + "--data maps -o green");
  EXPECT_EQ(shell(chunks).out, before);
  succeed(zoom + colors + "-o afresh");
  EXPECT_EQ(sums("green"), sums("afresh"));
  EXPECT_NE(sums("green"), sums("film"));

  for (const char* change : {"--g 3", "--no-share", "--ease", "--verify"}) {
    expect_refusal(zoom + "--data maps -o other " + change, {"another film"});
  }
  expect_refusal(zoom + "--data film -o other", {"other things"});
  expect_refusal(zoom + "--no-share -o film", {"another film"});
  EXPECT_EQ(shell(chunks).out, before);
}

TEST_F(TourCommand, ShadesLabelsFromMapsThatWereKeptWithoutShade) {
  const std::string zoom =
      "animate zoom --backend cpu --map outcome --center 2.2,-1.1 --span 1 --t-max 3 --size 16 "
      "--factor 2 --frames 12 --share ";
  for (const std::string shade : {"--no-shade", "--shade"}) {
    succeed(zoom + shade + " --data maps -o kept");
    succeed(zoom + shade + " -o afresh");
    EXPECT_TRUE(file("kept/frame-0005.png") == file("afresh/frame-0005.png")) << shade;
    shell("rm -r kept afresh");
  }
}

TEST_F(TourCommand, AStopMayNameAPalettesFile) {
  put("own.map", "0 0 0\n255 0 0\n255 255 0\n");
  const std::string flags = " --backend cpu --size 16 --t-max 3";
  succeed("animate tour span=6 'span=5 palette=own.map' --frames 3 -o film" + flags);
  succeed("render --span 5 --palette own.map -o stop.png" + flags);
  EXPECT_TRUE(file("stop.png") == file("film/frame-0002.png"));
}

TEST_F(TourCommand, RefusesWhatItCannotFlyBetween) {
  succeed("render --backend cpu --size 4 --t-max 1 --system chain-2 -o chain.png");
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
      {"tour span=1", {"from 2 to", "has 1"}},
      {"tour span=1 missing.png", {"missing.png", "no file"}},
      {"tour span=1 proportion", {"did you mean proportions"}},
      {"tour span=1 spam=2", {"spam", "did you mean span"}},
      {"tour span=1 'span = 2'", {"NAME=VALUE"}},
      {"tour span=1 chain.png", {"stop 2", "system"}},
      {"tour span=1 map=lyapunov", {"stops 1 and 2", "map is \"flip\""}},
      {"tour span=1 'span=1 y=theta2'", {"y is"}},
      {"tour span=1 'span=1 model=rods'", {"model is"}},
      {"tour span=1 span=2 --hold 9 --duration 3", {"--hold"}},
      {"tour span=1 span=2 --frames 9 --duration 3", {"duration", "--frames"}},
      {"tour span=1 span=2 --duration 1000", {"duration", "10000"}},
      {"tour span=1 span=2 --data chain.png", {"data", "is a file"}},
      {"tour span=1 span=2 --data no/where", {"data", "does not exist"}},
      {"tour span=1 span=2 --bogus 3", {"unknown flag"}},
      {"zoom chain.png", {"unexpected argument", "--recipe"}},
      {"time --ease", {"ease", "zoom and tour"}},
  };
  for (const auto& [arguments, words] : cases) {
    expect_refusal("animate --backend cpu --t-max 1 " + arguments, words);
  }
}

}  // namespace
}  // namespace chaosmap::test
