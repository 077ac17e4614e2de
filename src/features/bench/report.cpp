#include "features/bench/report.h"

namespace chaosmap::bench {

std::optional<int> Report::crossover() const {
  std::optional<int> side;
  for (const Group& group : size_sweep) {
    if (group.back().speedup <= 1) {
      side.reset();
    } else if (!side) {
      side = group.back().side;
    }
  }
  return side;
}

}  // namespace chaosmap::bench
