// Follows one orbit or many, and writes where they cross a section: as a table, and as a figure.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compute/processor.h"
#include "compute/speed.h"
#include "features/section/figure.h"
#include "features/section/section_plan.h"
#include "graphics/chart/figure_file.h"
#include "output/table_file.h"

namespace chaosmap {

/// Until the end, each crossing is held as its time, coordinates and rates. This limits those.
inline constexpr std::int64_t max_section_numbers = 50'000'000;

struct SectionReport {
  struct Failure {
    std::int64_t orbit;
    double after;  ///< The last time at which it was sound.
  };

  std::int64_t crossings = 0;
  std::int64_t idle = 0;  ///< Sound orbits that have no crossing.
  double error = 0;       ///< The worst of any sound orbit's Errors.
  std::vector<Failure> failures;
  std::vector<std::string> warnings;
};

/// A section's table, for a caller that wants it in memory.
struct HeldSection {
  std::vector<double> cells;  ///< Row by row.
  std::vector<Point> dots;    ///< For each row, where the figure has it.
};

class Section {
 public:
  /// Checks everything and opens the files, so that bad input throws before any work is done.
  Section(const Recipe& recipe, const SectionOptions& options);

  const SectionPlan& plan() const { return plan_; }
  /// `orbit`, then a trace's, and then any parameter that is on a side of the window.
  const std::vector<std::string>& columns() const { return columns_; }

  /// Where `Progress` ends.
  static constexpr std::int64_t work = 1000;
  Cost cost() const;
  std::string chief_cost() const;
  /// Whether there are so few orbits that a GPU would be slower than the CPU.
  bool is_small() const;

  /// Call once. Throws BadInput as soon as it is plain that there will be too many crossings. A
  /// reader that closes the CSV's pipe makes it throw std::system_error with EPIPE.
  SectionReport run(Backends backends, Progress& progress, HeldSection* held = nullptr);
  /// The same on all of a processor. Orbits advance in short rounds, and threads that met after
  /// each would mostly wait, so each thread of a CPU has a back end of its own.
  SectionReport run(const Processor& processor, Progress& progress, HeldSection* held = nullptr);

 private:
  std::vector<lagrangian::Orbit> follow(Backends backends, Progress& progress) const;
  /// Writes the table, and frees each orbit's crossings.
  SectionDots tabulate(std::span<lagrangian::Orbit> orbits, Progress& progress, HeldSection* held);

  SectionPlan plan_;
  std::vector<std::string> columns_;
  std::vector<std::int32_t> parameters_;  ///< The quantities of the last columns.
  std::optional<TableFile> table_;
  std::optional<chart::FigureFile> figure_file_;
};

/// A line for each finding.
std::string summary_of(const SectionPlan& plan, const SectionReport& report);

}  // namespace chaosmap
