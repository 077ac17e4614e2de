#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

#include "base/stopwatch.h"

namespace chaosmap {

/// Sleeps between polls, for a small share of the time waited so far. MPI's own waiting spins, and
/// would take a core from the pendulums.
class Backoff {
 public:
  void pause() const {
    const double seconds = std::clamp(waited_.seconds() / 16, 50e-6, 10e-3);
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
  }

 private:
  Stopwatch waited_;
};

}  // namespace chaosmap
