#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace chaosmap {

/// So many slots for each of so many lanes, laid out and aligned as a Routine's areas are. They
/// start as zeros.
template <class Word>
class LaneArray {
 public:
  LaneArray(int slots, int lanes)
      : lanes_(lanes), lines_(static_cast<std::size_t>(slots) * lanes / words_in_line + 1) {}

  Word* data() { return reinterpret_cast<Word*>(lines_.data()); }
  Word& operator()(std::ptrdiff_t slot, std::ptrdiff_t lane) {
    return data()[slot * lanes_ + lane];
  }

 private:
  static constexpr std::size_t words_in_line = 64 / sizeof(Word);
  struct alignas(64) Line {
    std::array<Word, words_in_line> words;
  };

  int lanes_;
  std::vector<Line> lines_;
};

}  // namespace chaosmap
