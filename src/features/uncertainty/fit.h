// The uncertainty exponent (Grebogi, McDonald, Ott and Yorke, 1983). In a plane, the share of
// places within epsilon of a boundary of dimension D falls as epsilon to the power 2 - D.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/uncertainty/census.h"

namespace chaosmap::uncertainty {

/// With fewer changes than this, the logarithm of a row's share is too far from normal to fit.
constexpr std::int64_t least_changes = 20;

/// Two rows make a line, and it takes a third to show whether it is one.
constexpr int least_rows = 3;

/// Whether a row goes into the fit, or why not.
enum class Use { usable, too_few, saturated };

std::string_view name_of(Use use);

/// A straight line through ln share against ln epsilon.
struct PowerLaw {
  double exponent = 0;
  /// One standard error, widened where the rows stray further from the line than theirs allow.
  double error = 0;
  Point centroid{};  ///< Of the weighted logarithms. The line passes through it.
  double chi_squared = 0;
  int degrees_of_freedom = 0;

  double dimension() const { return 2 - exponent; }
  double share_at(double epsilon) const;

  /// False for one true power law in a thousand.
  bool is_straight() const;
};

struct Fit {
  std::vector<Use> uses;  ///< One for each row.
  std::optional<PowerLaw> law;
  std::string why_none;  ///< Set if there is no law.
  std::vector<std::string> warnings;
};

Fit fit_of(const Census& census);

}  // namespace chaosmap::uncertainty
