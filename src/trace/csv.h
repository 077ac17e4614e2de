#pragma once

#include <string>

#include "trace/trace_plan.h"
#include "trace/trajectory.h"

namespace chaosmap {

/// A trace as lines of text, each with its newline.
class CsvFormat {
 public:
  explicit CsvFormat(const TracePlan& plan);

  std::string header() const;
  std::string row(const Moment& moment) const;

 private:
  Parameters parameters_;
  Mechanics mechanics_;
  bool has_tensions_;  ///< A heavy rod has no one tension.
};

}  // namespace chaosmap
