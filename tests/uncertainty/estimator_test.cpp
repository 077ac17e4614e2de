// The census and the fit, on patterns whose answer is known. Unless it says otherwise, a tolerance
// is four standard errors, which a sound estimator passes for all but one seed in 16000.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "features/uncertainty/census.h"
#include "features/uncertainty/fit.h"

namespace chaosmap::uncertainty {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// `pattern` labels one place.
template <class Pattern>
Census census_of(const Sampling& sampling, Pattern pattern) {
  return take_census(sampling, [&](std::span<const Place> places, std::span<Label> labels) {
    for (std::size_t i = 0; i < places.size(); ++i) labels[i] = pattern(places[i]);
  });
}

constexpr double radius = 0.3;

Label disc(const Place& p) { return p.x.hi * p.x.hi + p.y.hi * p.y.hi < radius * radius ? 1 : 0; }

/// The gaps of the middle-thirds set in x, coloured by turns as they shrink.
Label cantor_stripes(const Place& p) {
  double x = p.x.hi + 0.5;
  for (int depth = 0; depth < 30; ++depth) {
    x *= 3;
    if (x >= 1 && x < 2) return depth % 2;
    if (x >= 2) x -= 2;
  }
  return 0;
}

/// Rows of a million pairs, a decade apart.
Census rows_with(std::initializer_list<std::int64_t> changes) {
  Census census{.chance = 0.5};
  for (const std::int64_t changed : changes) {
    census.rows.push_back({std::pow(0.1, census.rows.size() + 1), 1'000'000, changed});
  }
  return census;
}

TEST(Census, EpsilonsFallByHalfDecadesFromEndToEnd) {
  EXPECT_THAT(epsilons_over({1e-4, 1e-2}), ElementsAre(1e-2, 3.16e-3, 1e-3, 3.16e-4, 1e-4));
  EXPECT_THAT(epsilons_over({0.02, 0.5}), ElementsAre(0.5, 0.171, 0.0585, 0.02));
}

TEST(Census, SharesAreThoseOfBuffonsNeedle) {
  const Census census = census_of({{0.1, 0.01, 0.001}, 100'000}, disc);
  // A needle crosses a curve of length L with probability 2 L epsilon / pi.
  for (const Row& row : census.rows) {
    EXPECT_NEAR(row.share(), 4 * radius * row.epsilon, 4 * row.standard_error());
  }
  // The area is 0.2827, and 300000 starts find 2 area (1 - area) to 0.0007.
  EXPECT_NEAR(census.chance, 0.4056, 4 * 0.0007);
}

TEST(Census, PairsStayInTheSquareAndAreEpsilonApartHoweverSmallThatIs) {
  for (const double epsilon : {0.5, 1e-25}) {
    take_census({{epsilon}, 200}, [&](std::span<const Place> places, std::span<Label>) {
      ASSERT_EQ(places.size(), 400);
      for (std::size_t i = 0; i < places.size(); i += 2) {
        const Place& a = places[i];
        const Place& b = places[i + 1];
        EXPECT_LE(std::max(std::abs(b.x.hi), std::abs(b.y.hi)), 0.5);
        const double distance = std::hypot(b.x.hi - a.x.hi + b.x.lo, b.y.hi - a.y.hi + b.y.lo);
        EXPECT_NEAR(distance / epsilon, 1, 1e-15);  // A few roundings.
      }
    });
  }
}

TEST(Census, DependsOnTheSeedAndNotOnTheBatch) {
  const Census census = census_of({{0.3, 0.1}, 1000, 7}, disc);
  EXPECT_EQ(census_of({{0.3, 0.1}, 1000, 7, /*batch=*/37}, disc), census);
  EXPECT_NE(census_of({{0.3, 0.1}, 1000, 8}, disc), census);
  // Published results rest on these, on every machine and in every release.
  EXPECT_THAT(census.rows, ElementsAre(Row{0.3, 1000, 448}, Row{0.1, 1000, 126}));
}

TEST(Census, APairWithAnUnknownOutcomeIsLeftOut) {
  const Census census =
      census_of({{0.01}, 10'000}, [](const Place& p) { return p.x.hi < 0 ? unknown : Label{3}; });
  EXPECT_EQ(census.rows[0].changed, 0);
  EXPECT_NEAR(census.rows[0].pairs, 4968, 4 * 50);  // Half, less half of those that cross.
  EXPECT_GT(census.rows[0].standard_error(), 0);
}

TEST(Fit, ASmoothBoundaryHasExponentOne) {
  const Fit fit = fit_of(census_of({epsilons_over({1e-3, 1e-1}), 100'000}, disc));
  const PowerLaw law = fit.law.value_or(PowerLaw{});
  EXPECT_NEAR(law.exponent, 1, 4 * law.error);
  EXPECT_LT(law.error, 0.02);
  EXPECT_THAT(fit.warnings, IsEmpty());
}

TEST(Fit, CantorStripesHaveTheDimensionOfTheSetPlusOne) {
  // Powers of three, since the share ripples with that period, and small beside the whole set.
  Sampling sampling{.count = 50'000};
  for (int n = 7; n <= 14; ++n) sampling.epsilons.push_back(std::pow(3.0, -n));
  const PowerLaw law = fit_of(census_of(sampling, cantor_stripes)).law.value_or(PowerLaw{});
  EXPECT_NEAR(law.dimension(), 1 + std::log(2) / std::log(3), 4 * law.error);
  EXPECT_LT(law.error, 0.01);
}

TEST(Fit, NoiseHasExponentZeroAndIsCalledNoise) {
  std::mt19937 random(1);
  const Fit fit = fit_of(census_of({epsilons_over({1e-6, 1e-2}), 5000},
                                   [&](const Place&) { return static_cast<Label>(random() % 5); }));
  ASSERT_TRUE(fit.law);
  EXPECT_NEAR(fit.law.value_or(PowerLaw{}).exponent, 0, 4 * 0.0008);
  EXPECT_THAT(fit.warnings, ElementsAre(AllOf(HasSubstr("noise"), HasSubstr("(0.8)"))));
}

TEST(Fit, TheErrorBarCoversTheTruthAsOftenAsItShould) {
  constexpr int seeds = 300;
  int within_one = 0;
  int within_two = 0;
  int bent = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Census census = census_of({{0.1, 0.08, 0.06, 0.05, 0.04, 0.03}, 1200, seed}, disc);
    const PowerLaw law = fit_of(census).law.value_or(PowerLaw{});
    within_one += std::abs(law.exponent - 1) < law.error ? 1 : 0;
    within_two += std::abs(law.exponent - 1) < 2 * law.error ? 1 : 0;
    bent += law.is_straight() ? 0 : 1;
  }
  // Widening lifts 68% and 95% to 72% and 97% at four degrees of freedom. These are three binomial
  // errors, which an error bar that is a third too short or too long would miss.
  EXPECT_NEAR(within_one, 0.72 * seeds, 23);
  EXPECT_GE(within_two, 0.97 * seeds - 9);
  EXPECT_LE(bent, 3);  // 0.3 are expected.
}

TEST(Fit, LeavesOutSaturatedAndSparseRows) {
  const Fit fit = fit_of(rows_with({499'000, 450'000, 100'000, 10'000, 1000, 19, 0}));
  EXPECT_THAT(fit.uses, ElementsAre(Use::saturated, Use::saturated, Use::usable, Use::usable,
                                    Use::usable, Use::too_few, Use::too_few));
  const PowerLaw law = fit.law.value_or(PowerLaw{});
  EXPECT_NEAR(law.exponent, 1, 1e-12);  // The three are in line but for rounding.
  EXPECT_NEAR(law.share_at(1e-4), 0.01, 1e-14);
  EXPECT_THAT(fit.warnings, IsEmpty());
}

TEST(Fit, ABendIsReportedAndWidensTheErrorBar) {
  const Fit fit = fit_of(rows_with({160'000, 80'000, 40'000, 4000, 400}));
  EXPECT_THAT(fit.warnings, ElementsAre(HasSubstr("0.30 over the larger epsilons and 1.00")));
  EXPECT_GT(fit.law.value_or(PowerLaw{}).error, 0.03);  // The counts alone would claim 0.001.
}

TEST(Fit, SaysWhyThereIsNoExponent) {
  const auto why = [](const Census& census) {
    const Fit fit = fit_of(census);
    EXPECT_FALSE(fit.law);
    return fit.why_none;
  };
  const Sampling sampling{{0.1, 0.01, 0.001}, 100};
  EXPECT_THAT(why(census_of(sampling, [](auto) { return Label{2}; })), HasSubstr("no boundary"));
  EXPECT_THAT(why(census_of(sampling, [](auto) { return unknown; })), HasSubstr("no pair"));
  EXPECT_THAT(why(rows_with({1000, 100, 10})), HasSubstr("raise --count"));
  EXPECT_THAT(why(rows_with({499'000, 450'000, 100'000})), HasSubstr("lower --epsilon-range"));
}

}  // namespace
}  // namespace chaosmap::uncertainty
