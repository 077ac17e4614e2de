#include "graphics/annotate.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "graphics/canvas.h"

namespace chaosmap {
namespace {

constexpr Rgb map_color = rgb(0x00a0a0);  // In neither the palette nor the margins.
constexpr std::array<Size, 5> sizes = {{{1, 1}, {31, 17}, {3000, 2}, {2, 3000}, {1000, 900}}};

Annotation usual() {
  return {.title = "Time until the first flip",
          .subtitle = "point masses, m₁ = m₂ = 1 kg, l₁ = l₂ = 1 m, g = 9.81 m/s², from rest",
          .x = {"θ (rad)", 0, 2 * std::numbers::pi, true},
          .y = {"φ (rad)", 0, 2 * std::numbers::pi, true},
          .colors = ColorMap(find_palette("ember"), {0.3, 30, true}),
          .color_title = "time to flip (s)",
          .key = {{Status::not_yet, "no flip by 30 s"},
                  {Status::never, "too little energy to flip"},
                  {Status::failed, "failed"}}};
}

Annotation wordy() {
  Annotation annotation = usual();
  annotation.title = std::string(50, 'W');
  annotation.x = {"the upper arm's angle θ (rad)", 2.123456789012, 1e-12, true};
  annotation.y = {"the lower arm's rate β (rad/s)", -12345.678, 3e-7};
  annotation.color_title = "seconds until either of the two arms passes over its pivot";
  annotation.key[0].label = std::string(90, 'W');
  return annotation;
}

Annotation deep() {
  Annotation annotation = usual();
  annotation.x = {.title = "θ (rad)", .center = -2.1, .width = 1e-28, .center_rest = 1e-17};
  annotation.y = {.title = "m₂ (kg)", .center = 1, .width = 1e-28, .logarithmic = true};
  annotation.dimmed_label = "not confirmed";
  return annotation;
}

Annotation wordless() { return {.colors = ColorMap(find_palette("gray"), {-1, 1})}; }

/// The smallest rectangle around the pixels that `matches` accepts.
template <class Predicate>
Rect bounds(const Image& image, const Predicate& matches) {
  Rect rect = {.left = image.width(), .top = image.height()};
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < image.height(); ++y) {
    const std::span<const Rgb> row = image.row(y);
    for (int x = 0; x < image.width(); ++x) {
      if (!matches(row[x])) continue;
      right = std::max(right, x + 1);
      bottom = y + 1;
      rect = {std::min(rect.left, x), std::min(rect.top, y)};
    }
  }
  return {rect.left, rect.top, right - rect.left, bottom - rect.top};
}

Rect bounds_of(const Image& image, Rgb color) {
  return bounds(image, [&](Rgb pixel) { return pixel == color; });
}

TEST(Annotate, TheMapIsUntouchedAndNothingIsClippedAtAnySize) {
  for (const Annotation& annotation : {usual(), wordy(), deep(), wordless()}) {
    for (const Size size : sizes) {
      SCOPED_TRACE(testing::Message()
                   << size.width << "x" << size.height << " " << annotation.title);
      const Image image = annotate(Image(size, map_color), annotation);
      EXPECT_EQ(image.size(), annotated_size(size, annotation));

      const Rect map = bounds_of(image, map_color);
      EXPECT_EQ((Size{map.width, map.height}), size);
      EXPECT_EQ(std::ranges::count(image.pixels(), map_color), size.width * size.height);

      // No gap between letters is this wide, so text that ran off the edge would show here.
      const Rect inked = bounds(image, [&](Rgb pixel) { return pixel != image.pixels()[0]; });
      EXPECT_GE(std::min({inked.left, inked.top, image.width() - inked.right(),
                          image.height() - inked.bottom()}),
                10);
    }
  }
}

TEST(Annotate, StripsOfAnyHeightJoinIntoTheSamePicture) {
  Image map({301, 170});
  for (int y = 0; y < map.height(); ++y) std::ranges::fill(map.row(y), rgb(y));
  const auto read = [&](int y, std::span<std::byte> row) {
    std::ranges::copy(as_bytes(map.row(y)), row.begin());
  };
  for (const Annotation& annotation : {usual(), deep()}) {
    const Image whole = annotate(map, annotation);
    for (const int rows : {1, 7, 100}) {
      std::vector<Rgb> joined;
      annotate_in_strips(map.size(), {}, read, annotation, rows, [&](Pixels pixels) {
        const std::span strip = as_rgb(pixels);
        EXPECT_LE(strip.size(), rows * whole.width());
        joined.insert(joined.end(), strip.begin(), strip.end());
      });
      EXPECT_TRUE(std::ranges::equal(joined, whole.pixels())) << rows;
    }
  }
}

TEST(Annotate, TheBarRisesBesideTheMap) {
  const Annotation annotation = usual();
  const Image image = annotate(Image({300, 300}, map_color), annotation);
  const Rect map = bounds_of(image, map_color);
  for (const int row : {0, 100, 299}) {
    const Rgb expected = annotation.colors.palette().ramp((299.5 - row) / 300);
    EXPECT_GT(std::ranges::count(image.row(map.top + row).subspan(map.right()), expected), 10);
  }
}

TEST(Annotate, TicksStandWhereTheirValuesAre) {
  Annotation annotation = wordless();
  annotation.x = annotation.y = {.center = 4.2, .width = 10};
  const Image image = annotate(Image({500, 500}, map_color), annotation);
  const Rect map = bounds_of(image, map_color);
  const Rgb paper = image.pixels()[0];
  const int zero = 40;  // The window starts at -0.8, and a unit is 50 pixels.
  const auto inked = [&](int x, int y) { return image.row(y)[x] != paper; };

  EXPECT_TRUE(inked(map.left + zero - 1, map.bottom() + 3));
  EXPECT_FALSE(inked(map.right() - zero, map.bottom() + 3));
  EXPECT_TRUE(inked(map.left - 3, map.bottom() - zero));
  EXPECT_FALSE(inked(map.left - 3, map.top + zero - 1));
}

TEST(Annotate, TicksFollowALogarithmAndTheLowWordOfTheCenter) {
  const auto has_tick = [](const AxisLabel& x, double position) {
    Annotation annotation = wordless();
    annotation.x = x;
    const Image image = annotate(Image({500, 50}, map_color), annotation);
    const Rect map = bounds_of(image, map_color);
    const auto column = static_cast<int>(std::lround(position * 501)) - 1;
    return image.row(map.bottom() + 2)[map.left + column] != image.pixels()[0];
  };
  const AxisLabel one_to_100 = {
      .center = std::log(100) / 2, .width = std::log(100), .logarithmic = true};
  EXPECT_TRUE(has_tick(one_to_100, std::log10(2) / 2));
  EXPECT_FALSE(has_tick(one_to_100, 1 - std::log10(2) / 2 + 0.01));

  const AxisLabel near_two = {.center = 2, .width = 1e-25, .center_rest = 0.13e-25};
  EXPECT_TRUE(has_tick(near_two, 0.37));
  EXPECT_FALSE(has_tick(near_two, 0.5));
}

TEST(Annotate, ALongOriginTakesALineRatherThanWidenTheFigure) {
  Annotation short_origin = deep();
  short_origin.x.center = -2;
  short_origin.x.center_rest = 0;
  const Size with_long = annotated_size({256, 256}, deep());
  const Size with_short = annotated_size({256, 256}, short_origin);
  EXPECT_LE(with_long.width, with_short.width + 10);
  EXPECT_GT(with_long.height, with_short.height);
}

TEST(Annotate, TheKeyShowsOnlyWhatIsListed) {
  Annotation annotation = usual();
  const Rgb failed = to_rgb(annotation.colors.palette().failed);
  const Image map({64, 64}, map_color);
  const Image full = annotate(map, annotation);
  annotation.key.pop_back();
  const Image shorter = annotate(map, annotation);

  EXPECT_GT(std::ranges::count(full.pixels(), failed), 100);
  EXPECT_EQ(std::ranges::count(shorter.pixels(), failed), 0);
  EXPECT_LE(shorter.width(), full.width());
  EXPECT_LE(shorter.height(), full.height());
}

TEST(Annotate, TheKeyCanShowTheRampDimmed) {
  Annotation annotation = wordless();
  const Palette& palette = annotation.colors.palette();
  const Rgb dimmed = palette.dimmed(palette.ramp(0.5));
  const Image map({64, 64}, map_color);
  EXPECT_EQ(std::ranges::count(annotate(map, annotation).pixels(), dimmed), 0);
  annotation.dimmed_label = "unconfirmed";
  EXPECT_GT(std::ranges::count(annotate(map, annotation).pixels(), dimmed), 10);
}

TEST(Annotate, MarginsGrowWithTheMap) {
  const auto margins = [](int side) { return annotated_size({side, side}, usual()).width - side; };
  EXPECT_NEAR(margins(8192), 8 * margins(1024), 0.02 * margins(8192));  // Lengths are rounded.
}

}  // namespace
}  // namespace chaosmap
