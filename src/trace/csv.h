#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "physics/tension-inl.h"
#include "trace/trace_plan.h"
#include "trace/trajectory.h"

namespace chaosmap {

/// A trace as lines of text, each with its newline.
class CsvFormat {
 public:
  explicit CsvFormat(const TracePlan& plan);

  std::span<const std::string_view> names() const;
  /// One for each name.
  std::vector<double> cells(const Moment& moment) const;

  std::string header() const;
  std::string row(const Moment& moment) const;

 private:
  physics::Units seconds_{2};  ///< Those of a Pose.
  Parameters parameters_;
  Model model_;
  physics::Rig<double> rig_;
  physics::Apparatus<double> apparatus_;
  physics::TensionGauge<double> gauge_;
  bool has_tensions_;
};

}  // namespace chaosmap
