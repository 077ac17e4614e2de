#include "features/trace/csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <fstream>
#include <span>
#include <system_error>

#include "base/errors.h"
#include "plan/plan.h"

namespace chaosmap {
namespace {

std::span<const std::string_view> column_names(bool has_tensions) {
  static constexpr auto all =
      std::to_array<std::string_view>({"t", "theta", "phi", "alpha", "beta", "theta2", "omega2",
                                       "x1", "y1", "x2", "y2", "energy", "tension1", "tension2"});
  return std::span(all).first(all.size() - (has_tensions ? 0 : 2));
}

std::string header_line(bool has_tensions) {
  return fmt::format("{}\n", fmt::join(column_names(has_tensions), ","));
}

/// Pipes and devices hold nothing, and whatever lies behind a descriptor is only added to.
bool would_lose_bytes(const std::filesystem::path& path) {
  for (const std::string_view descriptors : {"/dev/std", "/dev/fd/", "/proc/"}) {
    if (path.native().starts_with(descriptors)) return false;
  }
  std::error_code error;  // Opening the file will report it.
  return std::filesystem::is_regular_file(path, error) && !std::filesystem::is_empty(path, error);
}

}  // namespace

CsvFormat::CsvFormat(const TracePlan& plan)
    : parameters_(physics::parameters_of<double>(plan.setup)),
      model_(plan.experiment.model),
      si_(physics::si_coefficients_of<double>(plan.setup, model_)),
      coefficients_(physics::lane_coefficients_of<double>(si_, seconds_)),
      gauge_(physics::gauge_of<double>(si_, seconds_)),
      has_tensions_(has_tensions(plan.experiment)) {}

std::span<const std::string_view> CsvFormat::names() const { return column_names(has_tensions_); }

std::vector<double> CsvFormat::cells(const Moment& moment) const {
  const auto [elbow, tip] = positions_of(moment, parameters_, {si_.drive_x, si_.drive_y});
  const double energy = physics::energy_of(moment.pose, si_.lagrangian, model_).total;
  const auto [first, second] = gauge_.read(moment.pose.arms, coefficients_, moment.stroke);
  std::vector cells{moment.t,      moment.theta, moment.phi(), moment.w1(), moment.beta(),
                    moment.theta2, moment.w2(),  elbow.x,      elbow.y,     tip.x,
                    tip.y,         energy,       first,        second};
  cells.resize(names().size());
  return cells;
}

std::string CsvFormat::header() const { return header_line(has_tensions_); }

std::string CsvFormat::row(const Moment& moment) const {
  return fmt::format("{:.17g}\n", fmt::join(cells(moment), ","));
}

void refuse_foreign_table(const std::filesystem::path& path) {
  if (!would_lose_bytes(path)) return;
  std::string beginning(header_line(true).size(), '\0');
  std::ifstream(path, std::ios::binary).read(beginning.data(), std::ssize(beginning));
  if (beginning == header_line(true) || beginning.starts_with(header_line(false))) return;
  throw InvalidSetting("csv", path.string(),
                       "would be overwritten, and is not a table that trace wrote; name another "
                       "file, or delete this one first");
}

}  // namespace chaosmap
