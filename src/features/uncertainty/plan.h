#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "features/uncertainty/census.h"
#include "plan/map_plan.h"

namespace chaosmap::uncertainty {

/// From about a pixel of the default map down to the least that f32 resolves there.
constexpr std::string_view default_epsilon_range = "1e-6:1e-3";
constexpr std::string_view default_count = "100000";
constexpr std::string_view default_seed = "1";

/// As the user typed them.
struct Options {
  std::optional<std::string> epsilon_range;  ///< In shares of the window's sides.
  std::optional<std::string> count;
  std::optional<std::string> seed;
  std::optional<std::string> figure;
};

/// Throws InvalidSetting.
Sampling sampling_of(const Options& options);

/// The recipe's window, with an experiment that gives basins or else outcomes, in a precision that
/// suits the least epsilon. The window's pixels play no part, so the plan has one sample. Throws
/// BadInput.
MapPlan plan_for(Recipe recipe, const Sampling& sampling);

/// The name of the map whose labels that plan compares.
std::string_view labels_name(const Plan& plan);

}  // namespace chaosmap::uncertainty
