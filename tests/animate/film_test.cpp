#include "features/animate/film.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/errors.h"
#include "features/animate/script.h"
#include "numbers/elementary-inl.h"
#include "output/sink.h"
#include "output/style.h"
#include "recipe/toml.h"
#include "support/maps.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using physics::F64x2;

struct Shot {
  std::vector<Frame> stills;
  std::int64_t work = 0;
};

/// From frame `first` on.
Shot render_film(const std::string& settings, const FilmOptions& options, int first = 0) {
  Progress progress;
  const auto film = make_film(recipe_of(settings), options);
  film->validate(progress);
  std::vector<int> frames(film->info().frames - first);
  std::iota(frames.begin(), frames.end(), first);
  Shot shot;
  for (const int frame : frames) {
    shot.stills.push_back(film->draw(frame, std::vector{&fastest_cpu()}, progress));
    EXPECT_EQ(shot.stills.back().image.size(), film->info().size) << frame;
  }
  shot.work = static_cast<std::int64_t>(progress.finished);
  EXPECT_EQ(shot.work, film->work(frames));
  return shot;
}

/// The map that a frame's recipe makes when it is computed afresh, without margins.
Image remade(const Frame& still) {
  const MapPlan plan = make_plan(parse_toml(still.recipe, "frame"));
  PictureSink picture(plan);
  Progress progress;
  transfer(computed_source(plan, std::vector{&fastest_cpu()}), picture, progress);
  return picture.bare_image();
}

/// How far along the axis a value lies, in samples from its middle.
double samples_to(const PlaneAxis& axis, const std::string& value) {
  F64x2 place(parse_wide(value));
  if (axis.logarithmic) place = physics::logarithm(place);
  return (place - F64x2(axis.center)).hi / axis.width.hi * axis.count;
}

/// Returns the least precision that each frame's window allows.
std::vector<Precision> expect_steady_zoom(const std::string& settings, const std::string& x,
                                          const std::string& y, int decades) {
  const Script script =
      zoom_script(recipe_of(settings), {.frames = std::to_string(decades + 1),
                                        .to = x + "," + y,
                                        .factor = "1e" + std::to_string(decades)});
  const Plane opening = plan_of(settings).plane;
  std::vector<Precision> precisions;
  for (int frame = 0; frame <= decades; ++frame) {
    SCOPED_TRACE(frame);
    const MapPlan plan = make_plan(script.recipe_of(frame));
    // A recipe rounds its window by a thousandth of a sample.
    EXPECT_NEAR(samples_to(plan.plane.x, x), samples_to(opening.x, x), 0.01);
    EXPECT_NEAR(samples_to(plan.plane.y, y), samples_to(opening.y, y), 0.01);
    EXPECT_NEAR(std::log10(opening.x.width.hi / plan.plane.x.width.hi), frame, 1e-4);
    EXPECT_NEAR(std::log10(opening.y.width.hi / plan.plane.y.width.hi), frame, 1e-4);
    // The pilot may take a finer one for a frame with much chaos in view.
    precisions.push_back(draft_plan(script.recipe_of(frame)).experiment.precision);
    EXPECT_GE(plan.experiment.precision, precisions.back());
  }
  return precisions;
}

TEST(Zoom, HoldsItsTargetStillThroughEveryPrecision) {
  const auto precisions = expect_steady_zoom("size=64x48", "2.123456789012345678901234567891",
                                             "-1.198765432109876543210987654321", 27);
  EXPECT_TRUE(std::ranges::is_sorted(precisions));
  EXPECT_EQ(std::set(precisions.begin(), precisions.end()).size(), 3);
}

TEST(Zoom, HoldsItsTargetStillOnLogAxesAndUnequalRanges) {
  expect_steady_zoom("size=64 theta=2 x=l2 x-range=0.2:5 x-scale=log y=alpha y-range=-1:8",
                     "3.14159265358979323846264338", "0.1", 22);
}

TEST(Zoom, ItsProgressWeighsEachFrameByItsPrecision) {
  const std::string settings = "size=8 t-max=1 center=2,-1 span=";
  const FilmOptions zoom{.kind = "zoom", .frames = "3", .factor = "1e20"};
  EXPECT_EQ(render_film(settings + "1", zoom).work, 64 * (1 + 2 + 35));
  EXPECT_EQ(render_film(settings + "1", zoom, 2).work, 64 * 35);
  EXPECT_EQ(render_film(settings + "1 precision=f64x2", zoom).work, 64 * 3);
}

TEST(Sweep, TakesEqualStepsOrEqualRatios) {
  const auto values = [](const std::string& settings, const FilmOptions& options) {
    const Script script = sweep_script(recipe_of(settings), options);
    std::vector<std::string> texts;
    texts.reserve(script.frames);
    for (int i = 0; i < script.frames; ++i) {
      texts.push_back(script.recipe_of(i).text(options.vary.value_or("")));
    }
    return texts;
  };
  using testing::ElementsAre;
  EXPECT_THAT(values("alpha=0.2", {.frames = "4", .vary = "alpha", .to = "-0.1"}),
              ElementsAre("0.2", "0.1", "0", "-0.1"));
  EXPECT_THAT(
      values("", {.frames = "4", .vary = "m2", .from = "1/10", .to = "100", .scale = "log"}),
      ElementsAre("1/10", "1", "10", "100"));
  EXPECT_THAT(values("", {.frames = "3", .vary = "m2", .to = "1.000000000000000000000002"}),
              ElementsAre("1", "1.000000000000000000000001", "1.000000000000000000000002"));
}

TEST(Sweep, HasOneColourRangeThatSpansBothEnds) {
  const auto scale_of = [](MapPlan plan) { return resolve_colors(plan).scale(); };
  const ColorScale slow = scale_of(plan_of("g=1"));
  const ColorScale fast = scale_of(plan_of("g=100"));
  ASSERT_LT(fast.lo, slow.lo / 2);
  const Script script =
      sweep_script(blank_recipe(), {.frames = "3", .vary = "g", .from = "1", .to = "100"});
  for (int frame = 0; frame < script.frames; ++frame) {
    const ColorScale scale = scale_of(make_plan(script.recipe_of(frame)));
    EXPECT_EQ(scale.lo, fast.lo);
    EXPECT_EQ(scale.hi, slow.hi);
  }
}

TEST(TimeFilm, IntegratesOnceYetMatchesAMapComputedForEachTime) {
  for (const std::string map : {"flip", "divergence", "outcome", "outcome shade=true"}) {
    SCOPED_TRACE(map);
    const std::string settings = "size=48x40 center=2,-1 span=3 t-max=10 map=" + map;
    const Shot shot = render_film(settings, {.kind = "time", .frames = "12"});
    EXPECT_LT(shot.work, 2 * 48 * 40);
    EXPECT_NE(shot.stills[8].image, shot.stills[9].image);
    EXPECT_EQ(shot.stills.back().image, remade(shot.stills.back()));
    for (const Frame& still : shot.stills) {
      const Image afresh = remade(still);
      const auto pixels = still.image.pixels();
      // Computed afresh, the last step is a shorter one, which places an event in it a little
      // apart.
      EXPECT_LE(std::inner_product(pixels.begin(), pixels.end(), afresh.pixels().begin(), 0,
                                   std::plus(), std::not_equal_to()),
                2);
    }
  }
}

/// Where `part` lies in `whole`, or (-1, -1).
Point find(const Image& part, const Image& whole) {
  for (int top = 0; top + part.height() <= whole.height(); ++top) {
    for (int left = 0; left + part.width() <= whole.width(); ++left) {
      int y = 0;
      while (y < part.height() &&
             std::ranges::equal(part.row(y), whole.row(top + y).subspan(left, part.width()))) {
        ++y;
      }
      if (y == part.height()) return {1.0 * left, 1.0 * top};
    }
  }
  return {-1, -1};
}

TEST(AnnotatedFilm, KeepsItsSizeAndTheMapsPlaceAsTheLabelsChange) {
  const Shot shot =
      render_film("size=90x70 t-max=3 annotate=true",
                  {.kind = "zoom", .frames = "6", .to = "2.2,-1.1", .factor = "1e20"});
  const Point place = find(remade(shot.stills[0]), shot.stills[0].image);
  ASSERT_GT(place.x, 0);
  std::set<std::pair<int, int>> sizes_alone;
  for (const Frame& still : shot.stills) {
    EXPECT_EQ(find(remade(still), still.image), place);
    MapPlan plan = make_plan(parse_toml(still.recipe, "frame"));
    const Size alone = annotated_size({90, 70}, annotation_of(plan, resolve_colors(plan), {}));
    sizes_alone.emplace(alone.width, alone.height);
  }
  EXPECT_GT(sizes_alone.size(), 1);
}

/// Whether the picture is bright at this place, in pixels to the right of and above its middle.
bool is_lit(const Image& image, double x, double y) {
  const auto row = image.row(static_cast<int>(image.height() / 2.0 - y));
  return row[static_cast<int>(image.width() / 2.0 + x)].r > 240;
}

// With no gravity, straight arms turn as one at a steady rate.
const std::string wheel = "g=0 alpha=pi/2 t-max=2 size=400 ";
constexpr double metre = 0.92 * 200 / 2;

TEST(Swing, ShowsThePendulumWhereItIsAtEachFramesTime) {
  const Shot shot =
      render_film(wheel, {.kind = "swing", .fps = "1", .neighbours = "0", .trail = "0"});
  ASSERT_EQ(shot.stills.size(), 3);
  const std::vector<Point> tips{{0, -2 * metre}, {2 * metre, 0}, {0, 2 * metre}};
  for (int frame = 0; frame < 3; ++frame) {
    for (int tip = 0; tip < 3; ++tip) {
      EXPECT_EQ(is_lit(shot.stills[frame].image, tips[tip].x, tips[tip].y), frame == tip);
    }
  }
}

TEST(Swing, DrawsTrailsNeighboursAndBars) {
  const auto level = [](const std::string& settings, const char* neighbours, const char* trail) {
    const FilmOptions options{
        .kind = "swing", .frames = "3", .neighbours = neighbours, .trail = trail};
    return render_film(wheel + settings, options).stills[1].image;
  };
  const Image bare = level("", "0", "0");
  const auto on_rim = [](const Image& image, double angle) {
    return image.row(static_cast<int>(
        200 - 2 * metre * std::sin(angle)))[static_cast<int>(200 + 2 * metre * std::cos(angle))];
  };
  const Image trailed = level("", "0", "1");
  EXPECT_GT(on_rim(trailed, -0.2).r, on_rim(trailed, -1).r);
  EXPECT_GT(on_rim(trailed, -1).r, on_rim(bare, -1).r);
  EXPECT_EQ(on_rim(trailed, 0.2), on_rim(bare, 0.2));

  const Image fanned = level("epsilon=0.3", "2", "0");
  EXPECT_GT(on_rim(fanned, 0.3).r, on_rim(fanned, 0.3).b + 50);  // Fire ahead, frost behind.
  EXPECT_GT(on_rim(fanned, -0.3).b, on_rim(fanned, -0.3).r + 50);

  EXPECT_FALSE(is_lit(bare, metre / 2, 4));
  EXPECT_TRUE(is_lit(level("model=rods", "0", "0"), metre / 2, 4));
}

TEST(Swing, MovesADrivenPivot) {
  const Shot shot = render_film("drive-y=2 drive-frequency=pi/4 t-max=4 size=400",
                                {.kind = "swing", .frames = "2", .neighbours = "0", .trail = "0"});
  EXPECT_TRUE(is_lit(shot.stills[0].image, 0, metre / 2));  // The elbow, 1 m up in a view of 4 m.
  EXPECT_TRUE(is_lit(shot.stills[1].image, 0, -3 * metre / 2));
  EXPECT_FALSE(is_lit(shot.stills[1].image, 0, metre / 2));
}

TEST(Swing, AFrameDoesNotDependOnWhichWereDrawnBefore) {
  const std::string settings = "theta=2.5 t-max=3 size=120";
  const FilmOptions options{.kind = "swing", .frames = "14"};
  EXPECT_EQ(render_film(settings, options).stills.back().image,
            render_film(settings, options, 13).stills.back().image);
}

TEST(Film, EveryNewKindOfMapKeepsItsFramesSize) {
  for (const std::string map :
       {"map=state", "map=sali energy=0 theme=light title=A degrees=true", "map=basin damping=2"}) {
    const Shot shot = render_film("size=6 t-max=1 annotate=true " + map,
                                  {.kind = "zoom", .frames = "2", .to = "1,1"});
    EXPECT_NE(shot.stills.at(0).image, shot.stills.at(1).image) << map;
  }
  EXPECT_THROW(render_film("map=basin damping=2", {.kind = "sweep", .vary = "m2", .to = "2"}),
               InvalidSetting);
}

}  // namespace
}  // namespace chaosmap::test
