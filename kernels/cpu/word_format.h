#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

namespace chaosmap {

/// How `power_of_two` and `exponent` move a whole number between a word's value and its bits.
template <class Word>
struct WordFormat {
  using Bits = std::conditional_t<sizeof(Word) == 4, std::uint32_t, std::uint64_t>;

  static constexpr int fraction_bits = std::numeric_limits<Word>::digits - 1;
  /// From here up, a word's last bit counts units.
  static constexpr Word unit_base = Word(Bits{1} << fraction_bits);
  /// Added to a whole number, this leaves it in the low bits, biased as an exponent is.
  static constexpr Word biased_base = unit_base + (std::numeric_limits<Word>::max_exponent - 1);
};

}  // namespace chaosmap
