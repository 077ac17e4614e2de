#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "features/fraction/report.h"

namespace chaosmap::fraction {
namespace {

/// The recipe's own start plays no part, so the caption is of its parameters alone.
std::string caption_of_parameters(const Plan& plan) {
  const Schema& schema = *plan.recipe.schema();
  std::vector<std::int32_t> hidden;
  for (const Setting& row : schema.quantities()) {
    if (row.quantity.role != Quantity::Role::parameter) hidden.push_back(row.quantity.index);
  }
  return plan.system->caption(plan.corners.front(), hidden);
}

}  // namespace

chart::Figure figure_of(const Report& report) {
  const Plan& plan = report.plan;
  std::vector<Row> rows = report.rows;
  std::ranges::sort(rows, {}, &Row::energy);
  chart::Series shares{.style = chart::Series::Style::line_and_dots};
  for (const Row& row : rows) {
    const double error = row.standard_error();
    shares.points.push_back({row.energy, row.share()});
    shares.errors.push_back(
        {std::max(row.share() - error, 0.0), std::min(row.share() + error, 1.0)});
  }
  const chart::Panel panel{
      .title = fmt::format("{} starts at each energy, followed for {:g} s", report.sampling.count,
                           plan.experiment.t_max),
      .x = {std::string(plan.recipe.setting("energy").quantity.title)},
      .y = {.title = "share with SALI below 10⁻⁸", .range = Range{-0.03, 1.03}},
      .series = {shares},
      .if_empty = "every start failed"};
  return {.title = "The chaotic share of each energy surface",
          .subtitle = caption_of_parameters(plan),
          .rows = {{panel}},
          .width = 900};
}

}  // namespace chaosmap::fraction
