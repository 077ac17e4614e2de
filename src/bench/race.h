// Timing several things fairly on a machine that may be busy with others.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "backend.h"
#include "engine/plan.h"

namespace chaosmap::bench {

/// Repeated measurements of one quantity.
struct Sample {
  double median = 0, least = 0, most = 0;

  static Sample of(std::vector<double> values);

  /// The range, as a share of the median.
  double spread() const { return (most - least) / median; }
};

struct Entrant {
  Plan plan;
  Backend* backend;
};

struct Result {
  Tally tally;
  Sample seconds;

  double steps_per_second() const { return static_cast<double>(tally.steps) / seconds.median; }
  double pixels_per_second() const {
    return static_cast<double>(tally.pendulums()) / seconds.median;
  }
  double lanes_full() const {
    return static_cast<double>(tally.steps) / static_cast<double>(tally.lane_steps);
  }
};

/// Runs each entrant once to warm up and then `repeats` times. They take turns, so that a slow
/// spell of the machine falls on all of them.
std::vector<Result> race(std::span<const Entrant> entrants, int repeats, Progress& progress);

}  // namespace chaosmap::bench
