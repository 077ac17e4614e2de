#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <utility>

#include "base/errors.h"
#include "graphics/color_map.h"

namespace chaosmap {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// About the least difference in Oklab that can be seen.
constexpr double noticeable = 0.02;

double distance(const Color& first, const Color& second) {
  const Oklab p = to_oklab(first);
  const Oklab q = to_oklab(second);
  return std::hypot(p.lightness - q.lightness, p.a - q.a, p.b - q.b);
}

int channel_difference(Rgb p, Rgb q) {
  return std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)});
}

TEST(Color, OklabHasThePublishedRedAndReturnsEveryColour) {
  const Oklab red = to_oklab(rgb(0xff0000));
  EXPECT_NEAR(red.lightness, 0.628, 1e-3);
  EXPECT_NEAR(red.a, 0.225, 1e-3);
  EXPECT_NEAR(red.b, 0.126, 1e-3);
  for (std::uint32_t hex = 0; hex <= 0xffffff; hex += 4099)
    ASSERT_EQ(to_rgb(to_oklab(rgb(hex))), rgb(hex)) << hex;
}

TEST(Palette, LightnessGoesOneWayAlongEverySequentialRamp) {
  for (const Palette& palette : palettes()) {
    if (palette.decades > 0 || palette.diverging || palette.cyclic) continue;
    // Finer steps would measure the rounding to 8 bits.
    const auto lightness = [&](int step) { return to_oklab(palette.ramp(step / 64.0)).lightness; };
    const double rise = lightness(64) - lightness(0);
    for (int step = 0; step < 64; ++step)
      EXPECT_GT(rise * (lightness(step + 1) - lightness(step)), 0) << palette.name << " " << step;
  }
}

TEST(Palette, ACyclicOneHasNeitherSeamNorCornerWhereItsEndsMeet) {
  for (const Palette& palette : palettes()) {
    if (!palette.cyclic) continue;
    EXPECT_EQ(palette.ramp(0), palette.ramp(1)) << palette.name;
    // A corner would part the slopes by about 1, and curvature by about 100 steps.
    constexpr double step = 1e-5;
    const auto slope = [&](double at) {
      return (palette.color_at(at + step).b - palette.color_at(at).b) / step;
    };
    EXPECT_NEAR(slope(0), slope(1 - step), 0.01) << palette.name;
  }
}

TEST(Palette, SpecialColoursStandApartFromTheRampAndEachOther) {
  for (const Palette& palette : palettes()) {
    SCOPED_TRACE(palette.name);
    const auto distance_to_ramp = [&](const Color& color) {
      double least = infinity;
      for (int i = 0; i <= 1000; ++i)
        least = std::min(least, distance(color, palette.ramp(i / 1000.0)));
      return least;
    };
    EXPECT_GT(distance_to_ramp(palette.not_yet), 3 * noticeable);
    EXPECT_GT(distance_to_ramp(palette.never), 3 * noticeable);
    EXPECT_GT(distance_to_ramp(palette.failed), 8 * noticeable);
    EXPECT_GT(distance(palette.not_yet, palette.never), 3 * noticeable);
    EXPECT_GT(distance(palette.failed, palette.never), 8 * noticeable);
    EXPECT_GT(distance(palette.failed, palette.not_yet), 8 * noticeable);
    EXPECT_GT(distance_to_ramp(palette.not_computed), 4 * noticeable);
    for (const Color& other :
         {palette.not_yet, palette.never, palette.failed, Color(palette.doubtful)})
      EXPECT_GT(distance(palette.not_computed, other), 4 * noticeable);
  }
}

TEST(Palette, TheForbiddenHaveAColourOfTheirOwn) {
  for (const Palette& palette : palettes()) {
    std::vector others = {palette.not_yet, palette.never, palette.failed, palette.not_computed};
    for (int i = 0; i <= 200; ++i) others.emplace_back(palette.ramp(i / 200.0));
    for (const Color& other : others)
      ASSERT_GT(distance(palette.forbidden, other), 3 * noticeable) << palette.name;
    const ColorMap colors(palette, {1, 10});
    EXPECT_EQ(colors(NAN, Status::forbidden), palette.forbidden);
    EXPECT_EQ(rgb(colors.whole_table()[colors.cells()(NAN, Status::forbidden)]), palette.forbidden);
    EXPECT_EQ(colors(1), colors.along(0));
  }
}

TEST(Palette, MosaicTellsSixtyFourLabelsApart) {
  const Palette& palette = find_palette("mosaic");
  const ColorMap colors(palette, ColorScale::of_labels(64));
  std::vector earlier = {palette.not_yet, palette.never, palette.failed, palette.forbidden};
  for (int label = 1; label <= 64; ++label) {
    for (const Color& other : earlier)
      ASSERT_GT(distance(colors(label), other), 4 * noticeable) << label;
    earlier.emplace_back(colors(label));
  }
}

TEST(Palette, TheDivergingOneBrightensAlikeTowardsColdAndWarm) {
  const Palette& palette = find_palette("frostfire");
  const auto at = [&](int step) { return to_oklab(palette.ramp(0.5 + step / 64.0)); };
  for (int step = 1; step <= 32; ++step) {
    EXPECT_GT(at(step).lightness, at(step - 1).lightness) << step;
    EXPECT_NEAR(at(step).lightness, at(-step).lightness, noticeable / 2) << step;
    EXPECT_LT(at(-step).b, at(step).b) << step;  // b runs from blue to yellow.
  }
}

TEST(Palette, DimmingShowsOnEveryColour) {
  for (const Palette& palette : palettes()) {
    std::vector colors = {palette.not_yet, palette.never, palette.failed};
    for (int i = 0; i <= 200; ++i) colors.emplace_back(palette.ramp(i / 200.0));
    double least = infinity;
    for (const Color& color : colors)
      least = std::min(least, distance(color, palette.dimmed(to_rgb(color))));
    EXPECT_GT(least, 3 * noticeable) << palette.name;
  }
}

TEST(Palette, MatchesMatplotlibBetweenTheStops) {
  const double position = 203 / 255.0;
  EXPECT_LE(channel_difference(find_palette("magma").ramp(position), {254, 157, 108}), 1);
  EXPECT_LE(channel_difference(find_palette("inferno").ramp(position), {252, 163, 9}), 1);
  EXPECT_LE(channel_difference(find_palette("viridis").ramp(position), {119, 209, 83}), 1);
  EXPECT_LE(channel_difference(find_palette("cividis").ramp(position), {199, 183, 103}), 1);
}

TEST(Palette, AnUnknownNameIsRefused) { EXPECT_THROW(find_palette("jet"), InvalidSetting); }

TEST(ColorMap, TheTableFollowsTheRampOnAnyScale) {
  const Palette& ember = find_palette("ember");
  for (const ColorScale& scale : {ColorScale{0.3, 30, true},
                                  {1e-300, 1e300, true},
                                  {10, 10.000001, true},
                                  {-16, 2, false},
                                  {1e9, 1e9 + 1, false}}) {
    const ColorMap colors(ember, scale);
    for (int i = 0; i <= 997; ++i) {
      const double t = i / 997.0;
      const double value = scale.logarithmic
                               ? std::exp(std::lerp(std::log(scale.lo), std::log(scale.hi), t))
                               : std::lerp(scale.lo, scale.hi, t);
      ASSERT_LE(channel_difference(colors(value), ember.ramp(t)), 1) << value;
    }
  }
}

TEST(ColorMap, WorksOutOnlyTheColoursThatAreUsedAndEachOnce) {
  static int calls = 0;
  Palette counted = find_palette("gray");
  counted.color_at = [](double /*position*/) {
    ++calls;
    return Rgb{};  // Black must not pass for a cell that is still empty.
  };
  const ColorMap colors(counted, {});
  const int for_the_ends = std::exchange(calls, 0);
  EXPECT_EQ(for_the_ends, 2);
  for (const double value : {0.25, 0.5, 0.25}) EXPECT_EQ(colors(value), Rgb{});
  EXPECT_EQ(ColorMap(colors)(0.5), Rgb{});
  EXPECT_EQ(calls, 2);
}

TEST(ColorMap, ValuesOutsideTheScaleTakeItsEnds) {
  const Palette& ember = find_palette("ember");
  for (const bool logarithmic : {false, true}) {
    const ColorMap colors(ember, {1, 30, logarithmic});
    for (const double low : {0.5, 0.0, -0.0, -7.0, -infinity})
      EXPECT_EQ(colors(low), ember.ramp(0));
    for (const double high : {31.0, 1e308, infinity}) EXPECT_EQ(colors(high), ember.ramp(1));
  }
}

TEST(ColorMap, PixelsWithoutAValueHaveTheirOwnColours) {
  const Palette& ember = find_palette("ember");
  const ColorMap colors(ember, {});
  EXPECT_EQ(colors(infinity, Status::not_yet), ember.not_yet);
  EXPECT_EQ(colors(infinity, Status::never), ember.never);
  EXPECT_EQ(colors(std::nan(""), Status::failed), ember.failed);
  EXPECT_EQ(colors(std::nan(""), Status::value), ember.failed);
  EXPECT_EQ(colors(0, Status::not_computed), ember.not_computed);
}

TEST(ColorMap, ClassicChangesHueExactlyAtEachDecadeOfTheTimeUnit) {
  const double unit = std::sqrt(1 / 9.81);
  const ColorMap colors(find_palette("classic"), {.lo = 5, .hi = 6, .time_unit = unit});
  const auto hue = [&](double time) -> std::string_view {
    const auto [r, g, b] = colors(time * unit);
    if (std::min({r, g, b}) > 200) return "pale";
    if (g > r && g > b) return "green";
    if (r > b) return "red";
    return r > g ? "purple" : "blue";
  };
  EXPECT_EQ(hue(0), "green");
  const std::array hues = {"green", "red", "purple", "blue", "pale"};
  for (int i = 1; i <= 4; ++i) {
    EXPECT_EQ(hue(std::pow(10, i) * (1 - 1e-12)), hues[i - 1]) << i;
    EXPECT_EQ(hue(std::pow(10, i) * (1 + 1e-12)), hues[i]) << i;
  }
}

TEST(ColorMap, ADivergingPaletteHasZeroInItsMiddleHoweverLopsidedTheScale) {
  const Palette& palette = find_palette("frostfire");
  for (const auto& [lo, hi] : {std::pair{-30.0, 10.0}, {-1e9, 1e-3}, {-1e-300, 1e308}}) {
    const ColorMap colors(palette, {lo, hi});
    EXPECT_EQ(colors(0), palette.ramp(0.5));
    EXPECT_EQ(colors(-infinity), palette.ramp(0));
    EXPECT_EQ(colors(infinity), palette.ramp(1));
    for (int i = 0; i <= 97; ++i) {
      const double t = i / 97.0;
      ASSERT_LE(channel_difference(colors(t * lo), palette.ramp(0.5 - t / 2)), 1) << t * lo;
      ASSERT_LE(channel_difference(colors(t * hi), palette.ramp(0.5 + t / 2)), 1) << t * hi;
      ASSERT_LE(channel_difference(colors.along(t), colors(std::lerp(lo, hi, t))), 1) << t;
    }
  }
}

TEST(ColorMap, AScaleOfOneSignTakesHalfOfADivergingPalette) {
  const Palette& palette = find_palette("frostfire");
  for (const auto& [scale, start] :
       {std::pair{ColorScale{0, 5}, 0.5}, {{1, 100, true}, 0.5}, {{-5, 0}, 0}, {{-5, -2}, 0}}) {
    const ColorMap colors(palette, scale);
    EXPECT_EQ(colors(scale.lo), palette.ramp(start));
    EXPECT_EQ(colors(scale.hi), palette.ramp(start + 0.5));
    EXPECT_EQ(colors.along(0.5), palette.ramp(start + 0.25));
  }
}

TEST(ColorMap, RefusesAnImpossibleScale) {
  for (const ColorScale& scale :
       {ColorScale{1, 1}, {2, 1}, {0, 1, true}, {0, infinity}, {std::nan(""), 1}}) {
    EXPECT_THROW(ColorMap(find_palette("ember"), scale), std::invalid_argument);
  }
}

}  // namespace
}  // namespace chaosmap
