#include "graphics/ticks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>
#include <set>

namespace chaosmap {
namespace {

using std::numbers::pi;

std::string labels(const Ticks& ticks) {
  std::string all;
  for (const Tick& tick : ticks.marks) {
    if (tick.label.empty()) continue;
    if (!all.empty()) all += ' ';
    all += tick.label;
  }
  return all;
}

void expect_well_formed(const Ticks& ticks, int most) {
  std::multiset<std::string> seen;
  for (const auto& [position, label] : ticks.marks) {
    EXPECT_NEAR(position, 0.5, 0.5 + 1e-6);
    if (!label.empty()) seen.insert(label);
  }
  EXPECT_TRUE(std::ranges::is_sorted(ticks.marks, {}, &Tick::position));
  EXPECT_EQ(std::ranges::adjacent_find(seen), seen.end());
  EXPECT_GE(seen.size(), 1);
  EXPECT_LE(seen.size(), most);
}

TEST(Ticks, LinearOnesAreRoundDecimals) {
  const Ticks ticks = linear_ticks(0.1, 0.4, 5);
  EXPECT_EQ(labels(ticks), "−0.1 0 0.1 0.2 0.3");
  EXPECT_NEAR(ticks.marks[1].position, 0.25, 1e-12);
  EXPECT_EQ(ticks.origin, "");
}

TEST(Ticks, OneAxisHasOneNotation) {
  for (const Tick& tick : linear_ticks(0, 3e-4, 7).marks)
    EXPECT_TRUE(tick.label == "0" || tick.label.find("10⁻") != std::string::npos) << tick.label;
}

TEST(Ticks, WideAnglesAreMultiplesOfPi) {
  EXPECT_EQ(labels(angle_ticks(0, 2 * pi, 5)), "−π −π/2 0 π/2 π");
  EXPECT_EQ(labels(angle_ticks(pi, pi / 2, 4)), "3π/4 π 5π/4");
  EXPECT_EQ(labels(angle_ticks(4 * pi, 8 * pi, 5)), "0 2π 4π 6π 8π");
  EXPECT_EQ(labels(angle_ticks(2.1, 0.2, 3)), "2 2.1 2.2");
}

TEST(Ticks, ADeepZoomCountsFromARoundOrigin) {
  const Ticks ticks = angle_ticks(2.1 + 2e-13, 1e-12, 3);
  EXPECT_EQ(ticks.origin, "2.1");
  EXPECT_EQ(labels(ticks), "0 +5×10⁻¹³");
  EXPECT_NEAR(ticks.marks[0].position, 0.3, 1e-3);  // Doubles near 2 are 4e-16 apart.
  EXPECT_EQ(linear_ticks(-0.123456789012345, 1e-25, 3).origin, "−0.123456789012345");
}

TEST(Ticks, ADeeperOriginHasAllTheDigitsThatItNeeds) {
  const Wide pi_to_32_digits = {pi, 0x1.1a62633145c07p-53};  // 3.1415926535897932384626433832795
  const Ticks ticks = deep_ticks(pi_to_32_digits, 1e-28, 3);
  EXPECT_EQ(ticks.origin, "3.1415926535897932384626433833");
  ASSERT_EQ(labels(ticks), "−5×10⁻²⁹ 0");
  EXPECT_NEAR(ticks.marks[1].position, 0.705, 1e-3);
  EXPECT_EQ(deep_ticks({-0x1p-30, 0}, 1e-32, 3).origin, "−9.31322574615478515625×10⁻¹⁰");
}

TEST(Ticks, ADeepLogarithmicAxisCountsInTheQuantityItself) {
  // From Python's decimal: e = 2.718281828459045235360287471352662, and ln 1e-9.
  const Ticks ticks = deep_log_ticks({1, 0}, 1e-28, 3);
  EXPECT_EQ(ticks.origin, "2.7182818284590452353602874714");
  ASSERT_EQ(labels(ticks), "−10⁻²⁸ 0");
  EXPECT_NEAR(ticks.marks[1].position, 0.5 + 0.47338 / std::numbers::e, 1e-4);
  EXPECT_EQ(deep_log_ticks({-0x1.4b927f32bffb8p+4, -0x1.99c7a1b0f0f33p-51}, 1e-28, 3).origin,
            "10⁻⁹");
}

TEST(Ticks, LogarithmicOnesThinOutToFit) {
  EXPECT_EQ(labels(log_ticks(0.3, 30, 9)), "0.5 1 2 5 10 20");
  EXPECT_EQ(labels(log_ticks(0.3, 30, 5)), "0.3 1 3 10 30");
  EXPECT_EQ(labels(log_ticks(0.3, 30, 2)), "1 10");
  EXPECT_EQ(labels(log_ticks(1e-16, 1, 3)), "10⁻¹⁶ 10⁻⁸ 10⁰");

  const Ticks short_scale = log_ticks(1, 4, 4);
  ASSERT_EQ(labels(short_scale), "1 2 3 4");
  EXPECT_NEAR(short_scale.marks[1].position, 0.5, 1e-12);
}

TEST(Ticks, AnyWindowGetsDistinctLabelsInsideItsAxis) {
  std::mt19937 random(7);
  for (int i = 0; i < 2000; ++i) {
    const double decades = i % 10 == 0 ? 307 : 8;
    const auto magnitude = [&] {
      return std::pow(10, std::uniform_real_distribution(-decades, decades)(random));
    };
    const double center = (i % 3 - 1) * magnitude();
    const double width = magnitude();
    const double other = magnitude();
    const int most = 1 + i % 11;
    SCOPED_TRACE(testing::Message() << center << " " << width << " " << other << " " << most);
    expect_well_formed(linear_ticks(center, width, most), most);
    expect_well_formed(angle_ticks(center, width, most), most);
    const Wide deep = {center, center * 0x1p-55};
    expect_well_formed(deep_ticks(deep, std::abs(center) * std::pow(0.1, 13 + i % 19), most), most);
    expect_well_formed(log_ticks(std::min(width, other), std::max(width, other), most), most);
  }
}

}  // namespace
}  // namespace chaosmap
