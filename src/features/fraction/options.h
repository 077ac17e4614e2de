#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/recipe.h"

namespace chaosmap::fraction {

constexpr std::string_view default_count = "1000";
constexpr std::string_view default_seed = "1";
constexpr std::size_t max_energies = 1000;

/// As the user typed them.
struct Options {
  std::optional<std::string> energy;  ///< Numbers, or LO:HI:N, with commas between.
  std::optional<std::string> count;
  std::optional<std::string> seed;
  std::vector<std::string> ranges;  ///< Each is NAME=LO:HI.
  std::optional<std::string> figure;
};

struct Sampling {
  std::vector<double> energies;
  std::int64_t count;  ///< Of starts, at each energy.
  std::uint64_t seed;

  std::int64_t starts() const { return count * std::ssize(energies); }
};

/// With no energies of their own, the options take the recipe's. Throws BadInput.
Sampling sampling_of(const Recipe& recipe, const Options& options);

/// A range for each coordinate: a whole turn for an angle, and else the options' or an axis's.
/// Throws BadInput.
std::vector<Range> ranges_of(const Recipe& recipe, const Options& options);

}  // namespace chaosmap::fraction
