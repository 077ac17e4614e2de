#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

#include "integrate/experiment.h"
#include "numbers/elementary-inl.h"
#include "numbers/reciprocal.h"

namespace chaosmap::physics {
namespace {

double ulps(double value, long double truth) {
  return static_cast<double>(std::abs(value - truth) / std::ldexp(1.0L, std::ilogb(truth) - 52));
}

TEST(Reciprocal, RoundsCorrectlyFromEverySeedThatAGpuMayGive) {
  // Scaling by a power of two changes no rounding, so one octave stands for the whole range.
  std::int64_t wrong = 0;
  for (auto bits = std::bit_cast<std::uint32_t>(1.0F); bits < std::bit_cast<std::uint32_t>(2.0F);
       ++bits) {
    const auto x = std::bit_cast<float>(bits);
    for (int error = -2; error <= 2; ++error) {
      const auto seed = std::bit_cast<float>(std::bit_cast<std::int32_t>(1 / x) + error);
      wrong += refine_reciprocal(x, seed) == 1 / x ? 0 : 1;
    }
  }
  EXPECT_EQ(wrong, 0);
}

TEST(Heading, IsWithinTwoUlpsAndExactlySymmetric) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> exponent(-3, 8);
  for (int i = 0; i < 100'000; ++i) {
    double angle = std::pow(10.0, exponent(random));
    // Half of them next to a zero of the sine or cosine, where the reduction cancels most.
    if (i % 2 == 0) angle = std::ceil(angle / 2) * (std::numbers::pi / 2);
    const auto [sin, cos] = heading_of(angle);
    ASSERT_LT(ulps(sin, std::sin(static_cast<long double>(angle))), 2) << angle;
    ASSERT_LT(ulps(cos, std::cos(static_cast<long double>(angle))), 2) << angle;
    ASSERT_EQ(heading_of(-angle).sin, -sin);
    ASSERT_EQ(heading_of(-angle).cos, cos);
  }
}

TEST(Logarithm, IsWithinThreeUlps) {
  std::mt19937_64 random(2);
  std::uniform_real_distribution<double> exponent(-1, 1);
  for (int i = 0; i < 100'000; ++i) {
    const double x = std::exp(exponent(random) * (i % 2 == 0 ? 1 : 740));  // Denormals too.
    if (std::isinf(x)) continue;
    ASSERT_LT(ulps(logarithm(x), std::log(static_cast<long double>(x))), 3) << x;
  }
  EXPECT_EQ(logarithm(1), 0);
  EXPECT_EQ(logarithm(0), -INFINITY);
  EXPECT_TRUE(std::isnan(logarithm(INFINITY)));
}

TEST(Schedule, EndsExactlyAtTMaxWithoutASliverOfAStep) {
  for (int tenths = 1; tenths <= 1000; ++tenths) {
    const Schedule schedule({.t_max = tenths / 10.0, .dt = 0.01});
    EXPECT_EQ(schedule.whole_steps, 10 * tenths - 1);
    EXPECT_NEAR(schedule.last_step, 1, 1e-11);
  }
  EXPECT_EQ(Schedule({.t_max = 1.125, .dt = 0.25}).whole_steps, 4);
  EXPECT_EQ(Schedule({.t_max = 1.125, .dt = 0.25}).last_step, 0.5);
  EXPECT_EQ(Schedule({.t_max = 1, .dt = 5}).dt, 1);
  EXPECT_EQ(Schedule({.t_max = 1, .dt = 5}).whole_steps, 0);
}

}  // namespace
}  // namespace chaosmap::physics
