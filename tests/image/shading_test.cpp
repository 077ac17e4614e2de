// Scales that fit a map, relief, and the colours of two numbers.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "graphics/color_map.h"
#include "graphics/shader.h"

namespace chaosmap::test {
namespace {

std::vector<Light> shaded(const ColorMap& colors, Size size, const std::vector<double>& values,
                          int rows_a_call) {
  const std::size_t samples = std::size_t{1} * size.width * size.height;
  const std::size_t channels = values.size() / samples;
  const std::vector status(samples, Status::value);
  Shader shader(colors, size, static_cast<int>(channels));
  std::vector<Light> all;
  const std::size_t run = std::size_t{1} * rows_a_call * size.width;
  for (std::size_t first = 0; first < samples; first += run) {
    const std::size_t count = std::min(run, samples - first);
    shader.add_rows(ConstValues(values).subspan(first * channels, count * channels),
                    std::span(status).subspan(first, count), {}, [&](std::span<const Light> rows) {
                      all.insert(all.end(), rows.begin(), rows.end());
                    });
  }
  EXPECT_EQ(all.size(), samples);
  return all;
}

/// Heights at the centres of a square's samples, with x to the right and y downwards, from 0 to 1.
std::vector<double> surface(int side, double (*height)(double x, double y)) {
  std::vector<double> values;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      values.push_back(height((column + 0.5) / side, (row + 0.5) / side));
  }
  return values;
}

ColorMap grey_relief() {
  Palette flat = find_palette("gray");
  flat.color_at = [](double /*position*/) { return Color(0.5, 0.5, 0.5); };
  return {flat, {}, {.relief = 1}};
}

TEST(ColorScale, EqualizingSpacesTheLevelsEvenlyAndNeverTurnsBack) {
  const ColorScale scale{.lo = 1, .hi = 100, .levels = {1, 1.001, 1.002, 50, 100}};
  for (std::size_t i = 0; i < scale.levels.size(); ++i)
    EXPECT_DOUBLE_EQ(scale.equalized(scale.levels[i]), static_cast<double>(i) / 4);
  double last = 0;
  for (int step = 0; step < 20'000; ++step) {
    const double share = scale.equalized(std::pow(1.0003, step));
    ASSERT_GE(share, last) << step;
    last = share;
  }
  EXPECT_EQ(last, 1);
}

TEST(ColorScale, AnEqualizedDivergingPaletteKeepsZeroInItsMiddle) {
  const ColorMap colors(find_palette("frostfire"), {.lo = -1, .hi = 9, .levels = {-1, 5, 7, 9}});
  EXPECT_EQ(colors.position_of(-1), 0);
  EXPECT_EQ(colors.position_of(0), 0.5);
  EXPECT_EQ(colors.position_of(9), 1);
}

TEST(ColorScale, ACycleRepeatsBeyondItsRangeWithNoSeam) {
  const ColorMap colors(find_palette("ember"),
                        {.lo = 1, .hi = 8, .logarithmic = true, .cycles = 3});
  for (const double start : {0.25, 1.0, 64.0}) {
    EXPECT_NEAR(colors.position_of(start * 0.999), 0, 0.01);
    EXPECT_NEAR(colors.position_of(start * 1.001), 0, 0.01);
    EXPECT_NEAR(colors.position_of(start * std::numbers::sqrt2), 1, 1e-12);
  }
}

TEST(Shader, GivesTheColoursOfTheTable) {
  for (const Palette& palette : palettes()) {
    const ColorMap colors(palette, {.lo = -2, .hi = 5000});
    const std::vector<double> values{-3, -1, 0, 3.3, 47, 1234, 4321, 2e4, NAN};
    const std::vector<Light> lights = shaded(colors, {9, 1}, values, 1);
    for (std::size_t i = 0; i < values.size(); ++i) {
      // Each rounds to 8 bits from a slightly different place on the ramp.
      const Rgb exact = to_rgb(to_color(lights[i]));
      EXPECT_NEAR(exact.r, colors(values[i]).r, 1) << palette.name << " " << values[i];
      EXPECT_NEAR(exact.b, colors(values[i]).b, 1) << palette.name << " " << values[i];
    }
  }
}

TEST(Shader, APairRepeatsEveryTurn) {
  const ColorMap colors(find_palette("torus"), {}, {.pair = {{{{2, {-1, 1}}, {0, {0, 4}}}}}});
  const std::vector<Light> lights = shaded(colors, {2, 1}, {1, 99, 0.5, -7, 99, 6.5}, 1);
  EXPECT_EQ(to_rgb(to_color(lights[0])), to_rgb(colors.palette().of_pair(0.75, 0.25)));
  EXPECT_EQ(lights[1], lights[0]);
}

TEST(Relief, LightsFromTheUpperLeftAndLeavesLevelGround) {
  const auto brightness = [](int side, double (*height)(double, double)) {
    return shaded(grey_relief(), {side, side}, surface(side, height), side).front().g;
  };
  const float level = light_of({0.5, 0.5, 0.5}).g;
  EXPECT_FLOAT_EQ(brightness(8, [](double, double) { return 0.3; }), level);
  EXPECT_GT(brightness(8, [](double x, double) { return x; }), 1.2 * level);
  EXPECT_LT(brightness(8, [](double, double y) { return 1 - y; }), 0.8 * level);
  EXPECT_FLOAT_EQ(brightness(8, [](double x, double) { return x; }),
                  brightness(50, [](double, double y) { return y; }));
}

TEST(Relief, HasNoSeamBetweenBandsOfRowsNorAtACliff) {
  const std::vector<double> waves =
      surface(23, [](double x, double y) { return std::sin(9 * x * y); });
  const std::vector<Light> whole = shaded(grey_relief(), {23, 23}, waves, 23);
  for (const int rows : {1, 2, 7})
    EXPECT_TRUE(shaded(grey_relief(), {23, 23}, waves, rows) == whole);

  const std::vector<double> step = surface(8, [](double x, double) { return x < 0.5 ? 0.0 : 1.0; });
  const std::vector<Light> terraces = shaded(grey_relief(), {8, 8}, step, 3);
  EXPECT_EQ(std::ranges::count(terraces, terraces.front()), 64);
}

}  // namespace
}  // namespace chaosmap::test
