#include "features/fraction/report.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <string_view>

namespace chaosmap::fraction {

double Row::share() const {
  return static_cast<double>(chaotic) / static_cast<double>(chaotic + undecided + regular);
}

double Row::standard_error() const {
  const auto known = static_cast<double>(chaotic + undecided + regular);
  // Laplace's rule of succession, so that a row of none or of all claims no certainty.
  const double p = static_cast<double>(chaotic + 1) / (known + 2);
  return known > 0 ? std::sqrt(p * (1 - p) / known) : share();
}

std::string table_of(const Report& report) {
  constexpr std::string_view columns = "{:>12}  {:>8}  {:>8}  {:>9}  {:>7}  {:>8}\n";
  const auto digits = [](double x) { return std::isnan(x) ? "-" : fmt::format("{:.4f}", x); };
  std::string text =
      fmt::format(columns, "energy", "chaotic", "error", "undecided", "failed", "dt");
  for (const Row& row : report.rows) {
    text += fmt::format(columns, fmt::format("{:.8g}", row.energy), digits(row.share()),
                        digits(row.standard_error()), row.undecided, row.failed, row.dt);
  }
  return text + fmt::format(
                    "\nchaotic    the share of {} starts whose SALI fell below {:g} by {:g} s\n"
                    "undecided  how many more ended below {:g}; a longer --t-max would tell\n",
                    report.sampling.count, chaotic_sali, report.plan.experiment.t_max,
                    regular_sali);
}

/// The library writes a NaN as null.
std::string json_of(const Report& report) {
  const auto& [plan, sampling, rows, warnings] = report;
  nlohmann::json json = {{"count", sampling.count},
                         {"seed", sampling.seed},
                         {"t_max", plan.experiment.t_max},
                         {"integrator", name_of(plan.experiment.integrator)},
                         {"precision", name_of(plan.experiment.precision)},
                         {"warnings", plan.warnings}};
  for (const Row& row : rows) {
    json["rows"].push_back({{"energy", row.energy},
                            {"chaotic", row.share()},
                            {"error", row.standard_error()},
                            {"undecided", row.undecided},
                            {"failed", row.failed},
                            {"dt", row.dt}});
  }
  for (const std::string& warning : warnings) json["warnings"].push_back(warning);
  return json.dump(2) + '\n';
}

}  // namespace chaosmap::fraction
