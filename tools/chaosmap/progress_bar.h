#pragma once

#include <cstdint>
#include <string>
#include <thread>

#include "backend.h"

namespace chaosmap::cli {

/// Shows progress on standard error for as long as it lives: a bar on a terminal, which it then
/// wipes, and a plain line now and then elsewhere. Even if it is `quiet`, it warns of work that
/// will take hours, and gives `cause` as the reason.
class ProgressBar {
 public:
  ProgressBar(const Progress& progress, std::int64_t total, bool quiet = false,
              std::string cause = "");

 private:
  std::jthread thread_;
};

}  // namespace chaosmap::cli
