// Random states of one energy, uniform in Liouville's measure.
//
// The energy is ½ q̇ᵀ M(q) q̇ + V(q), even where the Lagrangian has terms that are linear in the
// rates. On the surface of energy E, the n coordinates then have the density
//
//     sqrt(det M) (E - V)^(n/2 - 1),
//
// and the rates are a uniform direction, stretched onto the ellipsoid of kinetic energy E - V.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "system/lagrangian/equations.h"
#include "system/lagrangian/runner.h"

namespace chaosmap::fraction {

/// The coordinates, and in a whole state then their rates.
using Phase = lagrangian::Runner::Words;

/// A conservative system's V and M, within a range for each coordinate. Those of angles wrap round.
struct Landscape {
  /// All the parameters must have become numbers.
  Landscape(const lagrangian::Equations& equations, std::vector<Range> box);

  std::vector<Range> ranges;
  std::vector<bool> is_angle;
  std::vector<bool> is_cyclic;  ///< The motion is the same at any value of that coordinate.
  lagrangian::Runner heights;   ///< From the coordinates to V and sqrt(det M).
  lagrangian::Runner rates;     ///< From the coordinates, a direction and the energy.
};

/// A seed gives the same states on every machine.
class Surface {
 public:
  static constexpr std::int64_t block_size = 128;

  /// The landscape must outlive it. Throws InvalidSetting if no place has so little energy.
  Surface(const Landscape& landscape, double energy, std::uint64_t seed);

  /// That block of an endless sequence of independent states. Any threads may call it.
  std::vector<Phase> block(std::int64_t index) const;

  /// The coordinates at an end of whose range the surface goes on.
  std::vector<std::int32_t> cut_coordinates() const;

 private:
  std::mt19937_64 generator(std::int64_t stream) const;
  void descend();
  void propose(const Phase& from, Phase& to, std::mt19937_64& random) const;
  bool is_inside(const Phase& place) const;
  template <class Weight>
  void walk(std::vector<Phase>& places, int steps, std::mt19937_64& random,
            const Weight& weight_of) const;

  const Landscape& landscape_;
  double energy_;
  std::uint64_t seed_;
  /// Places that are spread evenly through the allowed region.
  std::vector<Phase> guides_;
};

}  // namespace chaosmap::fraction
