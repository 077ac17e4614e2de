// tests/python/stats_test.py holds the command to NumPy's figures.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "features/stats/statistics.h"
#include "support/stores.h"

namespace chaosmap::test {
namespace {

using stats::BoxEntropy;
using stats::Histogram;
using stats::Statistics;

Statistics statistics_of(const std::string& settings, const stats::Options& options = {}) {
  const std::array backends{&fastest_cpu()};
  Progress progress;
  return stats::statistics_of(computed_source(make_plan(any_recipe_of(settings)), backends),
                              options, progress);
}

/// A square whose outermost samples lie at ±`end`.
std::string with_end_points(double end, int side) {
  return fmt::format("size={0} x-range=-{1}:{1} y-range=-{1}:{1}", side, end * side / (side - 1));
}

TEST(Histogram, BinsValuesOfAnySizeAndOrder) {
  std::mt19937 random(1);
  for (const double size : {1e-320, 1e-9, 1.0, 1e300}) {
    std::vector<double> values{-1e-320};
    for (int i = 0; i < 500; ++i) values.push_back(size * std::normal_distribution(1.0)(random));
    Histogram first;
    for (const double value : values) first.add(value);
    std::ranges::sort(values);
    Histogram sorted;
    for (const double value : values) sorted.add(value);
    sorted.add(NAN);
    sorted.add(-HUGE_VAL);
    EXPECT_EQ(sorted.counts(), first.counts());
    EXPECT_EQ(sorted.total(), 501);

    for (const Histogram& histogram : {first, first.coarsened(5)}) {
      ASSERT_LE(histogram.counts().size(), Histogram::most_bins);
      for (std::size_t i = 0; i < histogram.counts().size(); ++i) {
        const auto inside = std::ranges::lower_bound(values, histogram.edge(i + 1)) -
                            std::ranges::lower_bound(values, histogram.edge(i));
        EXPECT_EQ(histogram.counts()[i], inside) << size;
      }
    }
  }
}

TEST(BoxEntropy, IsTheMeanOverWholeBoxes) {
  constexpr int none = BoxEntropy::left_out;
  BoxEntropy entropy(2, 9, 4);
  entropy.add_row(std::array{0, 1, 2, 2, 1, none, none, none, 3});
  entropy.add_row(std::array{2, 3, 2, 2, 3, none, none, none, 0});
  entropy.add_row(std::array{0, 1, 2, 3, 0, 1, 2, 3, 0});
  EXPECT_EQ(entropy.boxes(), 3);
  EXPECT_DOUBLE_EQ(entropy.basin_entropy(), std::numbers::ln2);  // ln 4, 0 and ln 2.
  EXPECT_DOUBLE_EQ(entropy.boundary_entropy(), 1.5 * std::numbers::ln2);
}

BoxEntropy entropy_of(const Statistics& statistics) {
  return statistics.entropy.value_or(BoxEntropy(1, 1, 1));
}

/// The tests of Basins.jl expect these counts, and entropies that begin with these digits.
TEST(Statistics, AMagneticPendulumHasThePublishedBasinsAndEntropies) {
  const Statistics found = statistics_of(
      "system=magnetic set.w=0.5 set.d=0.3 map=basin t-max=400 " + with_end_points(2, 100),
      {.box = "20"});
  ASSERT_EQ(found.labels.size(), 3);
  EXPECT_EQ(found.labels[0].samples, 3285);
  EXPECT_EQ(found.labels[1].samples, 3285);
  EXPECT_EQ(found.labels[2].samples, 3430);
  EXPECT_NEAR(entropy_of(found).basin_entropy(), 0.8535, 0.0005);
  EXPECT_NEAR(entropy_of(found).boundary_entropy(), 0.8895, 0.0005);
}

/// Basins.jl has shares of 0.492 and 0.507 (± 0.005), and an entropy of 0.663 (± 0.001).
TEST(Statistics, DuffingsBasinsHaveThePublishedSharesAndEntropy) {
  const Statistics found = statistics_of(
      "system=duffing map=basin t-max=2000 " + with_end_points(2.2, 150), {.box = "20"});
  ASSERT_EQ(found.labels.size(), 2);
  const auto [less, more] = std::minmax(found.labels[0].samples, found.labels[1].samples);
  EXPECT_EQ(less + more, 150 * 150);
  // Another rounding changes a fifth of the pixels, which moves a share by up to 0.005 more.
  EXPECT_NEAR(found.share(less), 0.492, 0.01);
  EXPECT_NEAR(found.share(more), 0.507, 0.01);
  // Whole boxes cover 140 of the 150 rows. From the top they give 0.665 to 0.668, by the step, and
  // from the bottom 0.660 to 0.662.
  EXPECT_NEAR(entropy_of(found).basin_entropy(), 0.663, 0.006);
}

/// The shares are from a separate program. The square favours the magnet at (1, 0), the last.
TEST(Statistics, TheThreeMagnetsShareTheSquare) {
  const Statistics found =
      statistics_of("system=magnetic map=basin t-max=200 " + with_end_points(2, 201));
  ASSERT_EQ(found.labels.size(), 3);
  EXPECT_NEAR(found.share(found.labels[0].samples), 0.331, 0.005);
  EXPECT_NEAR(found.share(found.labels[1].samples), 0.331, 0.005);
  EXPECT_NEAR(found.share(found.labels[2].samples), 0.338, 0.005);
}

TEST(Statistics, TheSurvivalCurveHoldsWherePixelsDoNot) {
  const std::string view = "size=50 center=1.3,0.6 span=0.5 t-max=120 ";
  const std::string coarse = view + "precision=f32";
  const std::string fine = view + "precision=f64 dt=0.005";
  const Map first = map_of(plan_of(coarse));
  const Map second = map_of(plan_of(fine));
  double differing = 0;
  for (std::size_t i = 0; i < first.values.size(); ++i) {
    differing += Ladder().agree(first.values[i], second.values[i]) ? 0 : 1;
  }
  ASSERT_GT(differing, 300);

  // Each pixel that differs moves the curve up or down by chance, so their sum is about its root.
  const std::vector<Point> curve = statistics_of(coarse).survival;
  const std::vector<Point> other = statistics_of(fine).survival;
  ASSERT_EQ(curve.size(), stats::survival_steps + 1);
  for (std::size_t i = 0; i < curve.size(); ++i) {
    EXPECT_NEAR(curve[i].y, other[i].y, 3 * std::sqrt(differing) / 2500) << curve[i].x;
  }
}

}  // namespace
}  // namespace chaosmap::test
