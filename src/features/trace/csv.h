#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "features/trace/trace_plan.h"
#include "features/trace/trajectory.h"
#include "systems/double_pendulum/tension-inl.h"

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
  physics::SiCoefficients<double> si_;
  physics::LaneCoefficients<double> coefficients_;
  physics::TensionGauge<double> gauge_;
  bool has_tensions_;
};

/// Throws InvalidSetting if writing a table there would replace anything but a trace's own table.
void refuse_foreign_table(const std::filesystem::path& path);

}  // namespace chaosmap
