// Each recorded function is held to the error that kernels/tape/elementary.h states.

#include "tape/elementary.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <functional>
#include <random>
#include <vector>

#include "system/lagrangian/runner.h"

namespace chaosmap::test {
namespace {

using physics::F64x2;
using tape::Real;

class Elementary : public testing::TestWithParam<Precision> {
 protected:
  static bool is_f32() { return GetParam() == Precision::f32; }
  static bool is_pair() { return GetParam() == Precision::f64x2; }

  /// The truths are the host's double-double functions, which share no series with these. In f64x2
  /// their own error is as large, so it is added to each bound.
  static double unit() {
    return std::array{0x1p-24, 0x1p-53, 0x1p-104}.at(static_cast<std::size_t>(GetParam()));
  }

  static std::vector<F64x2> values_of(const std::function<Real(const Real&)>& function,
                                      const std::vector<F64x2>& arguments) {
    tape::Function recorded(GetParam());
    recorded.output(function(recorded.input()));
    std::vector<lagrangian::Runner::Words> inputs;
    inputs.reserve(arguments.size());
    for (const F64x2& x : arguments) inputs.push_back({x.hi, x.lo});
    std::vector<F64x2> values;
    for (const auto& words : lagrangian::Runner(recorded.program(), true).run(inputs)) {
      values.emplace_back(words[0], is_pair() ? words[1] : 0);
    }
    return values;
  }

  static double value_at(const std::function<Real(const Real&)>& function, double x) {
    return values_of(function, {F64x2(x)})[0].hi;
  }

  /// Numbers of the precision, spread evenly in their logarithm.
  static std::vector<F64x2> spread(double least, double most, bool both_signs) {
    std::mt19937_64 random(1);  // NOLINT(cert-msc51-cpp)
    std::uniform_real_distribution<double> share;
    std::vector<F64x2> numbers;
    for (int i = 0; i < 20000; ++i) {
      double x = std::exp(std::lerp(std::log(least), std::log(most), share(random)));
      if (both_signs && i % 2 == 0) x = -x;
      numbers.emplace_back(is_f32() ? static_cast<float>(x) : x,
                           is_pair() ? x * 0x1p-55 * share(random) : 0);
    }
    return numbers;
  }

  /// The worst error, in units of `unit` times what `scale` gives for the argument and the truth.
  static double worst_error(const std::function<Real(const Real&)>& function,
                            const std::function<F64x2(const F64x2&)>& truth,
                            const std::vector<F64x2>& arguments,
                            const std::function<double(double, double)>& scale) {
    const std::vector<F64x2> values = values_of(function, arguments);
    double worst = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const F64x2 exact = truth(arguments[i]);
      const double error = std::abs((values[i] - exact).hi) / scale(arguments[i].hi, exact.hi);
      if (!(error <= worst)) worst = std::isnan(error) ? HUGE_VAL : error;
    }
    return worst / unit();
  }

  static double growth(double x) { return is_pair() ? std::max(1.0, std::abs(x)) : 1; }
};

TEST_P(Elementary, SineAndCosine) {
  const std::vector<F64x2> angles = spread(1e-3, 1e5, true);
  const auto scale = [](double x, double /*truth*/) { return growth(x); };
  const double bound = is_pair() ? 3 : 2;
  const auto sin = [](const Real& x) { return tape::heading_of(x).sin; };
  const auto cos = [](const Real& x) { return tape::heading_of(x).cos; };
  EXPECT_LE(
      worst_error(sin, [](const F64x2& x) { return heading_of(x).sin; }, angles, scale), bound);
  EXPECT_LE(
      worst_error(cos, [](const F64x2& x) { return heading_of(x).cos; }, angles, scale), bound);

  std::vector<F64x2> opposites = angles;
  for (F64x2& x : opposites) x = -x;
  const auto sines = values_of(sin, angles);
  const auto cosines = values_of(cos, angles);
  const auto opposite_sines = values_of(sin, opposites);
  const auto opposite_cosines = values_of(cos, opposites);
  for (std::size_t i = 0; i < angles.size(); ++i) {
    ASSERT_EQ(wide_of(sines[i]), wide_of(-opposite_sines[i]));
    ASSERT_EQ(wide_of(cosines[i]), wide_of(opposite_cosines[i]));
  }
}

TEST_P(Elementary, Exponential) {
  const auto scale = [](double x, double truth) { return truth * growth(x); };
  EXPECT_LE(worst_error(tape::exponential, physics::exponential,
                        spread(1e-4, is_f32() ? 87 : 600, true), scale),
            is_pair() ? 4 : 2);
  EXPECT_EQ(value_at(tape::exponential, -1e30), 0);
  EXPECT_EQ(value_at(tape::exponential, 1e30), HUGE_VAL);
  EXPECT_TRUE(std::isnan(value_at(tape::exponential, NAN)));
}

TEST_P(Elementary, Logarithm) {
  const auto truth = [](const F64x2& x) { return physics::logarithm(x); };
  const auto scale = [](double /*x*/, double y) { return is_pair() ? growth(y) : std::abs(y); };
  const double most = is_f32() ? 1e37 : 1e250;
  for (const auto& arguments : {spread(1 / most, most, false), spread(0.5, 2, false)}) {
    EXPECT_LE(worst_error(tape::logarithm, truth, arguments, scale), is_pair() ? 8 : 4);
  }
  EXPECT_EQ(value_at(tape::logarithm, 0), -HUGE_VAL);
  EXPECT_TRUE(std::isnan(value_at(tape::logarithm, -1)));
}

TEST_P(Elementary, HyperbolicTangent) {
  // Lambert's continued fraction, x / (1 + x² / (3 + x² / (5 + ...))), in which nothing cancels.
  const auto truth = [](const F64x2& x) {
    F64x2 tail(201);
    for (int k = 199; k > 0; k -= 2) tail = F64x2(k) + x * x / tail;
    return x / tail;
  };
  const auto scale = [](double /*x*/, double y) { return std::abs(y); };
  EXPECT_LE(worst_error(tape::hyperbolic_tangent, truth, spread(1e-20, 50, true), scale),
            is_pair() ? 8 : 6);
  EXPECT_EQ(value_at(tape::hyperbolic_tangent, -1e30), -1);
}

TEST_P(Elementary, Power) {
  const auto power = [](const Real& x) { return tape::power(x, Real(-1.375)); };
  const auto truth = [](const F64x2& x) { return exponential(F64x2(-1.375) * logarithm(x)); };
  const auto scale = [](double /*x*/, double y) { return y * (2 + 5 * std::abs(std::log(y))); };
  EXPECT_LE(worst_error(power, truth, spread(1e-20, 1e20, false), scale), is_pair() ? 2 : 1);
  EXPECT_EQ(value_at(power, 0), HUGE_VAL);
  EXPECT_EQ(value_at([](const Real& x) { return tape::power(x, Real(0.3)); }, 0), 0);
  EXPECT_TRUE(std::isnan(value_at(power, -2)));
}

TEST_P(Elementary, SquareRoot) {
  const auto truth = [](const F64x2& x) { return physics::square_root(x); };
  const auto root = [](const Real& x) { return square_root(x); };
  EXPECT_LE(
      worst_error(root, truth, spread(1e-30, 1e30, false), [](double, double y) { return y; }), 1);
  EXPECT_EQ(value_at(root, 0), 0);
}

INSTANTIATE_TEST_SUITE_P(In, Elementary,
                         testing::Values(Precision::f32, Precision::f64, Precision::f64x2),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace chaosmap::test
