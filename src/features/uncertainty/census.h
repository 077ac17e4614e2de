// How often two places in a square, a distance epsilon apart, have different outcomes. Nothing here
// knows of the system.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "numbers/wide.h"

namespace chaosmap::uncertainty {

/// In the square from -1/2 to 1/2. The low words keep a displacement that a double would lose.
struct Place {
  Wide x, y;
};

/// Names an outcome.
using Label = std::uint8_t;

/// For a place whose outcome could not be found.
constexpr Label unknown = 255;

/// Gives each place its label.
using Classifier = std::function<void(std::span<const Place>, std::span<Label>)>;

struct Sampling {
  std::vector<double> epsilons;  ///< Falling, from 1/2 at most.
  std::int64_t count = 0;        ///< Of pairs, for each epsilon.
  std::uint64_t seed = 1;
  std::int64_t batch = 1 << 17;  ///< The pairs that are held at once. It changes no result.

  std::int64_t places() const { return 2 * count * std::ssize(epsilons); }
};

struct Row {
  double epsilon = 0;
  std::int64_t pairs = 0;    ///< Those with both outcomes known,
  std::int64_t changed = 0;  ///< and of those, the ones whose outcomes differ.

  /// Only for a row that has pairs.
  double share() const { return static_cast<double>(changed) / static_cast<double>(pairs); }
  double standard_error() const;

  bool operator==(const Row&) const = default;
};

struct Census {
  std::vector<Row> rows;
  /// The share that unrelated places would give, and at which the rows level off.
  double chance = 0;

  bool operator==(const Census&) const = default;
};

/// From the top of the range to its bottom in equal ratios, about two to a decade, to three digits.
std::vector<double> epsilons_over(const Range& range);

/// Each pair is a random place, and another in a random direction from it. No two rows share a
/// place, so their errors are independent. A seed gives the same places on every machine.
Census take_census(const Sampling& sampling, const Classifier& classify);

}  // namespace chaosmap::uncertainty
