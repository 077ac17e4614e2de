#include "features/table/job.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <fstream>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/standard_streams.h"
#include "features/table/results.h"
#include "output/inputs.h"

namespace chaosmap::table {
namespace {

/// It stops soon after the limit, since a pipe or a device may never end.
std::string bytes_of(const std::string& starts) {
  const std::string path = starts == "-" ? "/dev/stdin" : starts;
  if (names_a_closed_stream(path)) {
    throw InvalidSetting("starts", starts, "is closed; redirect it, or name a file");
  }
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 16> buffer{};
  while (file && bytes.size() <= max_bytes) {
    file.read(buffer.data(), buffer.size());
    bytes.append(buffer.data(), file.gcount());
  }
  if (file.bad() || !file.is_open()) {
    throw InvalidSetting("starts", starts,
                         "cannot be read: " + std::generic_category().message(errno));
  }
  return bytes;
}

EnsemblePlan plan_table(const Recipe& base, const Recipe& overrides, const Table& table) {
  Recipe given = base;
  given.override_with(overrides);
  std::vector<std::string> warnings = table.warnings;
  std::vector<SettingValues> arrays;
  for (const Column& column : table.columns) {
    if (column.quantity == nullptr) continue;
    const std::string name(column.quantity->name);
    // The table has its own warning of angles that seem to be in degrees.
    arrays.push_back(
        {.name = name, .values = column.values, .has_angle_unit = column.quantity->is_angle()});
    for (const Setting& row : given.schema()->quantities()) {
      const bool is_given = given.has(row.name) && !given.is_implied(row.name) &&
                            given.text(row.name) != row.default_text;
      if (!is_given || row.quantity.index != column.quantity->quantity.index) continue;
      warnings.push_back(fmt::format("the column {} takes the place of {}", quote(column.heading),
                                     flag_text(row.name, given.text(row.name))));
    }
  }
  EnsemblePlan plan = plan_ensemble(given, given.blank(), arrays);
  plan.warnings.insert(plan.warnings.begin(), warnings.begin(), warnings.end());
  return plan;
}

}  // namespace

Job::Job(const Recipe& base, const Recipe& overrides, const std::string& starts,
         const std::optional<std::string>& csv)
    : table_(read_table(bytes_of(starts), starts, *base.schema())),
      plan_(plan_table(base, overrides, table_)) {
  if (!csv) return;
  if (*csv != "-") check_not_input({"csv", *csv}, starts == "-" ? "/dev/stdin" : starts);
  output_.emplace(*csv, std::nullopt, "evaluate",
                  [&](std::string_view line) { return is_results_header(line, table_); });
}

std::string Job::summary() const {
  std::vector<std::string_view> read;
  std::vector<std::string> copied;
  for (const Column& column : table_.columns) {
    if (column.quantity != nullptr) {
      read.push_back(column.quantity->plain_name());
    } else {
      copied.push_back(quote(column.heading));
    }
  }
  const auto counted = [](std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  const std::int64_t size = plan_.ensemble.size;
  const std::int64_t gaps = std::ssize(plan_.ensemble.is_gap) - size;
  return fmt::format(
      "{} by {}{}{}", counted(size, "start"), fmt::join(read, ", "),
      gaps > 0 ? ", and " + counted(gaps, "gap") : "",
      copied.empty() ? "" : fmt::format("; only copied: {}", fmt::join(copied, ", ")));
}

void Job::write(const HeldResults& results, const Progress& progress) {
  if (!output_) return;
  output_->write(header_of(table_, channel_names(plan_), plan_.verifies()));
  for (std::size_t row = 0; row < table_.rows() && !progress.cancelled; ++row) {
    output_->write(row_of(table_, results, row));
  }
  output_->finish();
  if (progress.cancelled) throw Interrupted();
  output_->commit();
}

}  // namespace chaosmap::table
