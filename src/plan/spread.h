// Which precision can tell any set of pendulums apart.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "plan/ensemble.h"

namespace chaosmap {

/// Where the pendulums lie, as far as their precision depends on it.
struct Spread {
  std::span<const Ensemble::Column> columns;
  std::span<const Setup> corners;
  std::int64_t size;
};

/// Why the experiment's precision is too coarse for them, if it is.
std::optional<std::string> precision_shortfall(const Experiment& experiment, const Spread& spread);

}  // namespace chaosmap
