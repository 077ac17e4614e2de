#pragma once

#include <cstdint>
#include <thread>

#include "backend.h"

namespace chaosmap::cli {

/// Shows progress on standard error for as long as it lives: a bar on a terminal, which it then
/// wipes, and a plain line now and then elsewhere.
class ProgressBar {
 public:
  ProgressBar(const Progress& progress, std::int64_t total);

 private:
  std::jthread thread_;
};

}  // namespace chaosmap::cli
