#include "features/uncertainty/census.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "numbers/elementary-inl.h"
#include "recipe/number.h"

namespace chaosmap::uncertainty {
namespace {

using physics::F64x2;

/// How many places had each known label.
using Histogram = std::array<std::int64_t, unknown>;

/// From -1/2 to 1/2. The standard fixes every bit of its engines, but not of its distributions.
double uniform(std::mt19937_64& random) {
  return static_cast<double>(random() >> 11) * 0x1p-53 - 0.5;
}

/// A step that would cross the edge is taken the other way: outside, a mass might be negative.
Wide displaced(double start, double step) {
  return wide_of(physics::exact_sum(start, std::abs(start + step) <= 0.5 ? step : -step));
}

/// Returns the pairs in one list, with each random place followed by its displaced partner.
std::vector<Place> draw_pairs(std::int64_t count, double epsilon, std::mt19937_64& random) {
  std::vector<Place> places;
  places.reserve(2 * count);
  for (std::int64_t i = 0; i < count; ++i) {
    const double x = uniform(random);
    const double y = uniform(random);
    const auto [sin, cos] = physics::heading_of(2 * std::numbers::pi * uniform(random));
    places.push_back({{x}, {y}});
    places.push_back({displaced(x, epsilon * cos), displaced(y, epsilon * sin)});
  }
  return places;
}

void count_pairs(std::span<const Label> labels, Row& row, Histogram& starts) {
  for (std::size_t i = 0; i < labels.size(); i += 2) {
    if (labels[i] == unknown || labels[i + 1] == unknown) continue;
    ++starts[labels[i]];
    ++row.pairs;
    if (labels[i] != labels[i + 1]) ++row.changed;
  }
}

double chance_of_differing(const Histogram& histogram) {
  const double total = std::accumulate(histogram.begin(), histogram.end(), 0.0);
  double chance = 0;
  for (const std::int64_t count : histogram) {
    const double share = static_cast<double>(count) / std::max(total, 1.0);
    chance += share * (1 - share);
  }
  return chance;
}

}  // namespace

double Row::standard_error() const {
  // Laplace's rule of succession, so that a row in which none or all changed claims no certainty.
  const double p = static_cast<double>(changed + 1) / static_cast<double>(pairs + 2);
  return std::sqrt(p * (1 - p) / static_cast<double>(pairs));
}

std::vector<double> epsilons_over(const Range& range) {
  const double width = physics::logarithm(range.hi / range.lo);
  const int gaps = std::max(static_cast<int>(std::lround(2 * width / std::numbers::ln10)), 1);
  std::vector<double> epsilons;
  for (int i = 0; i <= gaps; ++i) {
    const double epsilon = range.hi * physics::exponential(F64x2(-width * i / gaps)).hi;
    epsilons.push_back(parse_number(fmt::format("{:.3g}", epsilon)));
  }
  return epsilons;
}

Census take_census(const Sampling& sampling, const Classifier& classify) {
  std::mt19937_64 random(sampling.seed);
  Histogram starts{};
  Census census;
  for (const double epsilon : sampling.epsilons) {
    Row row{.epsilon = epsilon};
    for (std::int64_t left = sampling.count; left > 0; left -= sampling.batch) {
      const std::vector<Place> places = draw_pairs(std::min(left, sampling.batch), epsilon, random);
      std::vector<Label> labels(places.size());
      classify(places, labels);
      count_pairs(labels, row, starts);
    }
    census.rows.push_back(row);
  }
  census.chance = chance_of_differing(starts);
  return census;
}

}  // namespace chaosmap::uncertainty
