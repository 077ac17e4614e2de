#include "recipe/suggest.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "recipe/text.h"

namespace chaosmap {
namespace {

/// How many letters must be added, dropped, changed or swapped with a neighbour to turn a into b.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  // Distances from the last three prefixes of a to every prefix of b.
  std::vector<std::size_t> row(b.size() + 1);
  std::vector<std::size_t> above(row.size());
  std::vector<std::size_t> two_above(row.size());
  std::iota(row.begin(), row.end(), 0);

  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> closest(std::string_view word, std::span<const std::string> candidates) {
  const std::string typed = normalized(word);
  // One slip in three letters. With more, any short word would resemble any other.
  std::size_t too_far = (typed.size() + 1) / 3 + 1;
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    if (typed.size() >= candidate.size() + too_far) continue;
    const std::size_t distance = edit_distance(typed, normalized(candidate));
    if (distance < too_far) {
      too_far = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace chaosmap
