// Double-double arithmetic and functions. The true values are mpmath's, at 300 bits.

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "numbers/elementary-inl.h"

namespace chaosmap::physics {
namespace {

constexpr double u2 = 0x1p-106;

double gap(const F64x2& a, const F64x2& b) { return std::abs((a.hi - b.hi) + (a.lo - b.lo)); }

TEST(Pair, AgreesWithWholeNumbersOf124Bits) {
  __extension__ using Whole = __int128;
  const auto pair = [](Whole n) {
    const auto high = static_cast<double>(n);
    return F64x2(high, static_cast<double>(n - static_cast<Whole>(high)));
  };
  std::mt19937_64 random(3);
  const auto bits = [&](int count) {
    const Whole all = (Whole{random() >> 1} << 64 | random()) >> (127 - count);
    return (random() % 2 == 0 ? 1 : -1) * (all | Whole{1} << (count - 1));
  };
  for (int i = 0; i < 10'000; ++i) {
    const Whole a = bits(62);
    const Whole b = bits(62);
    const Whole c = bits(100);
    const Whole d = bits(100);
    // The bounds that the header states, and one more rounding for the truth.
    ASSERT_LE(gap(pair(a) * pair(b), pair(a * b)), 11 * u2 * std::abs(pair(a * b).hi));
    ASSERT_LE(gap(pair(a * b) / pair(b), pair(a)), 11 * u2 * std::abs(pair(a).hi));
    ASSERT_LE(gap(fnma(pair(a), pair(b), pair(c)), pair(c - a * b)), 14 * u2 * 0x1p124);
    ASSERT_LE(gap(pair(c) - pair(d), pair(c - d)), 3 * u2 * 0x1p101);
    ASSERT_LE(gap(square_root(pair(a * a)), pair(a < 0 ? -a : a)), 4 * u2 * 0x1p62);
    ASSERT_TRUE(pair(c) < pair(c + 1));
    ASSERT_FALSE(pair(c) < pair(c));
  }
  EXPECT_TRUE(F64x2(1e300) < F64x2(INFINITY));
  EXPECT_FALSE(F64x2(INFINITY) < F64x2(INFINITY));
}

TEST(Pair, SinesAndCosinesHaveEveryDigit) {
  struct Truth {
    double angle;
    F64x2 sin, cos;
  };
  for (const auto& [angle, sin, cos] : {
           Truth{0.3,
                 {0x1.2e9cd95baba33p-2, 0x1.51dbd44eb0887p-56},
                 {0x1.e921dd42f09bap-1, 0x1.82c9a2fb07ec2p-55}},
           Truth{2.0,
                 {0x1.d18f6ead1b446p-1, -0x1.02a3dbf3bffb2p-56},
                 {-0x1.aa22657537205p-2, 0x1.6f3341d4d1235p-56}},
           Truth{-4.5,
                 {0x1.f47ed3dc74080p-1, 0x1.aa12d810cd22dp-55},
                 {-0x1.afb5b54583d6ap-3, -0x1.7e647bd8c49e1p-57}},
           Truth{1000.25,
                 {0x1.e1702343c0531p-1, 0x1.09c49d5df775fp-56},
                 {0x1.5c7d948a31cf2p-2, -0x1.77d0ef4326e84p-58}},
           Truth{1e6,
                 {-0x1.6664b2568d867p-2, -0x1.264732d26e9b9p-56},
                 {0x1.df9df9906d32cp-1, 0x1.abb226a0c6680p-55}},
       }) {
    const Heading<F64x2> heading = heading_of(F64x2(angle));
    EXPECT_LE(gap(heading.sin, sin), 4 * u2 * std::fmax(1, std::abs(angle))) << angle;
    EXPECT_LE(gap(heading.cos, cos), 4 * u2 * std::fmax(1, std::abs(angle))) << angle;
    EXPECT_EQ(gap(heading_of(F64x2(-angle)).sin, -heading.sin), 0);
  }
  // The low word counts: this is pi, less 1e-25.
  const F64x2 near_pi(std::numbers::pi, 0x1.1a62633145c07p-53 - 1e-25);
  EXPECT_NEAR(heading_of(near_pi).sin.hi, 1e-25, 3e-32);
}

TEST(Pair, ExponentialsAndLogarithmsHaveEveryDigit) {
  EXPECT_LE(gap(exponential(F64x2(1)), {0x1.5bf0a8b145769p+1, 0x1.4d57ee2b1013ap-53}),
            8 * u2 * 2.8);
  EXPECT_LE(gap(exponential(F64x2(-40)), {0x1.39792499b1a24p-58, 0x1.4aa50a41ade9fp-113}),
            8 * u2 * 40 * std::exp(-40));
  EXPECT_LE(gap(logarithm(F64x2(10)), {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53}),
            16 * u2 * 2.4);
}

}  // namespace
}  // namespace chaosmap::physics
