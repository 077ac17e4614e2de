#pragma once

#include <string>
#include <vector>

#include "bench/race.h"

namespace chaosmap::bench {

struct Rung {
  std::string name;
  Result result;
};

/// One off-centre f32 flip map by the textbook program, then by ours on each processor.
std::vector<Rung> climb_ladder(Progress& progress);

}  // namespace chaosmap::bench
