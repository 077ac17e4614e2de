// Rejection from the whole box would never end just above rest, or with many coordinates. So a
// cloud of guides first descends into the allowed region, as in nested sampling. Each state then
// comes from a Metropolis walk of its own, whose strides are differences between guides. Those have
// the region's size and shape, and they lead from one well into another.

#include "features/fraction/surface.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "base/errors.h"
#include "numbers/elementary-inl.h"
#include "system/lagrangian/motion.h"

namespace chaosmap::fraction {
namespace {

using lagrangian::Equations;
using tape::Real;

constexpr std::size_t guide_count = 1024;

/// V, and the lower triangle C for which C Cᵀ = M, recorded at the function's next inputs.
struct Terrain {
  Terrain(const Equations& equations, tape::Function& function) {
    std::vector<tape::Number> coordinates(equations.count);
    for (tape::Number& coordinate : coordinates)
      coordinate = tape::without_tangent(function.input());
    const std::vector<tape::Number> at_rest(equations.count, tape::Number(0));
    lagrangian::Evaluator evaluate =
        at_point(lagrangian::Evaluator(equations), coordinates, at_rest, Real(0));
    potential = evaluate(equations.energy).value;
    for (std::size_t i = 0; i < coordinates.size(); ++i) {
      std::vector<Real>& row = root.emplace_back();
      for (std::size_t j = 0; j <= i; ++j) {
        Real rest = evaluate(equations.matrix[i][j]).value;
        for (std::size_t k = 0; k < j; ++k) rest = fnma(row[k], root[j][k], rest);
        row.push_back(j == i ? square_root(rest) : rest / root[j][j]);
      }
    }
  }

  Real potential;
  std::vector<std::vector<Real>> root;
};

tape::Program record_heights(const Equations& equations) {
  tape::Function function(Precision::f64);
  const Terrain terrain(equations, function);
  Real inertia(1);
  for (const std::vector<Real>& row : terrain.root) inertia = inertia * row.back();
  function.output(terrain.potential);
  function.output(inertia);
  return function.program();
}

/// Solves Cᵀ q̇ = u, for the u in that direction which has ½ u² = E - V.
tape::Program record_rates(const Equations& equations) {
  tape::Function function(Precision::f64);
  const Terrain terrain(equations, function);
  std::vector<Real> rates(equations.count);
  Real squares(0);
  for (Real& part : rates) {
    part = function.input();
    squares = fma(part, part, squares);
  }
  const Real scale = square_root(Real(2) * (function.input() - terrain.potential) / squares);
  for (std::size_t i = rates.size(); i-- > 0;) {
    Real rest = scale * rates[i];
    for (std::size_t k = i + 1; k < rates.size(); ++k)
      rest = fnma(terrain.root[k][i], rates[k], rest);
    rates[i] = rest / terrain.root[i][i];
  }
  function.output(rates);
  return function.program();
}

/// V, or infinity where the system is not defined or its inertia is not positive.
double potential_in(const Phase& heights) {
  const bool is_sound = std::isfinite(heights[0]) && std::isfinite(heights[1]) && heights[1] > 0;
  return is_sound ? heights[0] : HUGE_VAL;
}

/// From 0 to 1, but neither. The standard fixes every bit of its engines, but not of its
/// distributions.
double chance(std::mt19937_64& random) {
  return (static_cast<double>(random() >> 12) + 0.5) * 0x1p-52;
}

double anywhere_in(const Range& range, std::mt19937_64& random) {
  return range.lo + chance(random) * (range.hi - range.lo);
}

/// By Box and Muller's method.
double normal(std::mt19937_64& random) {
  const double radius = std::sqrt(-2 * physics::logarithm(chance(random)));
  return radius * physics::heading_of(2 * std::numbers::pi * chance(random)).cos;
}

double wrapped(double angle) { return std::remainder(angle, 2 * std::numbers::pi); }

[[noreturn]] void refuse_energy(double energy, double least) {
  throw InvalidSetting(
      "energy", fmt::to_string(energy),
      std::isinf(least)
          ? "no place was found at which the system is defined and its inertia is positive"
          : fmt::format("no motion has so little: the least potential energy that was found is "
                        "{:.6g}; give more than that",
                        least));
}

}  // namespace

Landscape::Landscape(const Equations& equations, std::vector<Range> box)
    : ranges(std::move(box)),
      is_angle(equations.is_angle),
      heights(record_heights(equations), true),
      rates(record_rates(equations), true) {
  lagrangian::Variables used = equations.algebra.variables_of(equations.energy);
  for (const auto& force : equations.right_side) used |= equations.algebra.variables_of(force);
  for (std::size_t i = 0; i < ranges.size(); ++i) is_cyclic.push_back(!used[i]);
}

Surface::Surface(const Landscape& landscape, double energy, std::uint64_t seed)
    : landscape_(landscape), energy_(energy), seed_(seed) {
  descend();
}

/// Each energy has streams of its own, so the errors of two fractions are independent.
std::mt19937_64 Surface::generator(std::int64_t stream) const {
  const auto bits = std::bit_cast<std::uint64_t>(energy_ + 0.0);  // -0 is 0.
  std::seed_seq words{seed_, seed_ >> 32, bits, bits >> 32, static_cast<std::uint64_t>(stream)};
  return std::mt19937_64(words);
}

/// Every kind of move is as likely as its reverse.
void Surface::propose(const Phase& from, Phase& to, std::mt19937_64& random) const {
  const std::vector<Range>& ranges = landscape_.ranges;
  const std::uint64_t kind = random() % 8;
  to = from;
  if (kind == 0) {
    for (std::size_t i = 0; i < to.size(); ++i) to[i] = anywhere_in(ranges[i], random);
    return;
  }
  const Phase& head = guides_[random() % guides_.size()];
  const Phase& tail = guides_[random() % guides_.size()];
  const double size = chance(random);
  const double stride = kind == 1 ? 1 : 1.5 * size * size;
  for (std::size_t i = 0; i < to.size(); ++i) {
    const double gap = head[i] - tail[i];
    to[i] = landscape_.is_angle[i] ? wrapped(to[i] + stride * wrapped(gap)) : to[i] + stride * gap;
  }
}

bool Surface::is_inside(const Phase& place) const {
  for (std::size_t i = 0; i < place.size(); ++i) {
    if (place[i] < landscape_.ranges[i].lo || place[i] > landscape_.ranges[i].hi) return false;
  }
  return true;
}

/// `weight_of` takes a place's heights to the logarithm of its density.
template <class Weight>
void Surface::walk(std::vector<Phase>& places, int steps, std::mt19937_64& random,
                   const Weight& weight_of) const {
  std::vector<double> weights(places.size());
  std::ranges::transform(landscape_.heights.run(places), weights.begin(), weight_of);
  std::vector<Phase> trials = places;
  for (int step = 0; step < steps; ++step) {
    for (std::size_t i = 0; i < places.size(); ++i) propose(places[i], trials[i], random);
    const std::vector<Phase> heights = landscape_.heights.run(trials);
    for (std::size_t i = 0; i < places.size(); ++i) {
      const double weight = is_inside(trials[i]) ? weight_of(heights[i]) : -HUGE_VAL;
      if (weight == -HUGE_VAL) continue;
      if (weight < weights[i] && physics::logarithm(chance(random)) > weight - weights[i]) continue;
      places[i].swap(trials[i]);
      weights[i] = weight;
    }
  }
}

/// Each round keeps the lowest quarter of the guides, and lets copies of those spread out again.
void Surface::descend() {
  std::mt19937_64 random = generator(-1);
  guides_.resize(guide_count);
  for (Phase& guide : guides_) {
    for (const Range& range : landscape_.ranges) guide.push_back(anywhere_in(range, random));
  }
  const auto count = static_cast<int>(landscape_.ranges.size());
  const double allowed = std::nextafter(energy_, -HUGE_VAL);
  for (int round = 0;; ++round) {
    std::vector<double> potentials(guide_count);
    std::ranges::transform(landscape_.heights.run(guides_), potentials.begin(), potential_in);
    std::vector<double> sorted = potentials;
    std::erase(sorted, HUGE_VAL);
    if (sorted.empty()) refuse_energy(energy_, HUGE_VAL);
    std::ranges::sort(sorted);
    const double level = std::max(sorted[sorted.size() / 4], allowed);
    // They have gathered at the bottom, or shrunk further than doubles could follow.
    const bool has_stalled = level - sorted[0] < 1e-6 * (level - energy_) || round > 30 * count;
    if (has_stalled) refuse_energy(energy_, sorted[0]);

    std::vector<Phase> places;
    for (std::size_t i = 0; places.size() < guide_count; i = (i + 1) % guide_count) {
      if (potentials[i] <= level) places.push_back(guides_[i]);
    }
    guides_ = places;
    walk(places, 8 + 4 * count, random,
         [level](const Phase& heights) { return potential_in(heights) <= level ? 0 : -HUGE_VAL; });
    guides_ = std::move(places);
    if (level == allowed) return;
  }
}

std::vector<Phase> Surface::block(std::int64_t index) const {
  std::mt19937_64 random = generator(index);
  const auto count = static_cast<int>(landscape_.ranges.size());
  std::vector<Phase> states(block_size);
  for (Phase& state : states) state = guides_[random() % guides_.size()];
  // With one coordinate the density has no bound at a turning point, and walks are slow to get
  // there.
  walk(states, count == 1 ? 400 : 60 * count, random, [&](const Phase& heights) {
    const double kinetic = energy_ - potential_in(heights);
    if (kinetic <= 0) return -HUGE_VAL;
    return physics::logarithm(heights[1]) + (count / 2.0 - 1) * physics::logarithm(kinetic);
  });

  for (Phase& state : states) {
    for (int i = 0; i < count; ++i) state.push_back(normal(random));
    state.push_back(energy_);
  }
  const std::vector<Phase> rates = landscape_.rates.run(states);
  for (std::size_t i = 0; i < states.size(); ++i) {
    states[i].resize(count);
    states[i].insert(states[i].end(), rates[i].begin(), rates[i].end());
  }
  return states;
}

std::vector<std::int32_t> Surface::cut_coordinates() const {
  const auto reaches = [&](std::int32_t coordinate, double end) {
    std::vector<Phase> places = guides_;
    for (Phase& place : places) place[coordinate] = end;
    return std::ranges::any_of(landscape_.heights.run(places), [&](const Phase& heights) {
      return potential_in(heights) < energy_;
    });
  };
  std::vector<std::int32_t> cut;
  for (std::int32_t i = 0; i < std::ssize(landscape_.ranges); ++i) {
    if (landscape_.is_angle[i] || landscape_.is_cyclic[i]) continue;
    if (reaches(i, landscape_.ranges[i].lo) || reaches(i, landscape_.ranges[i].hi))
      cut.push_back(i);
  }
  return cut;
}

}  // namespace chaosmap::fraction
