#include "plan/quantities.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace chaosmap {
namespace {

constexpr auto names = std::to_array<QuantityName>({
    {"theta", Quantity::theta, "upper arm θ (rad)", "θ", "-pi:pi"},
    {"phi", Quantity::lower_angle, "lower arm, relative: φ (rad)", "φ", "-pi:pi"},
    {"theta2", Quantity::lower_angle, "lower arm θ₂ (rad)", "θ₂", "-pi:pi"},
    {"alpha", Quantity::alpha, "upper arm's rate α (rad/s)", "α", "-12:12"},
    {"beta", Quantity::lower_rate, "elbow's rate β (rad/s)", "β", "-24:24"},
    {"omega2", Quantity::lower_rate, "lower arm's rate ω₂ (rad/s)", "ω₂", "-12:12"},
    {"m1", Quantity::m1, "upper mass m₁ (kg)", "m₁", "0.1:5"},
    {"m2", Quantity::m2, "lower mass m₂ (kg)", "m₂", "0.1:5"},
    {"l1", Quantity::l1, "upper length l₁ (m)", "l₁", "0.2:3"},
    {"l2", Quantity::l2, "lower length l₂ (m)", "l₂", "0.2:3"},
    {"g", Quantity::g, "gravity g (m/s²)", "g", "0:25"},
    {"damping", Quantity::damping, "damping c (N m s)", "c", "0:0.5"},
    {"drive-x", Quantity::drive_x, "sideways drive (m)", "drive x", "0:0.5"},
    {"drive-y", Quantity::drive_y, "vertical drive (m)", "drive y", "0:0.5"},
    {"drive-frequency", Quantity::drive_frequency, "drive frequency (rad/s)", "Ω", "0:15"},
});

}  // namespace

std::span<const QuantityName> quantity_names() { return names; }

const QuantityName& quantity_named(std::string_view setting) {
  const auto* const found = std::ranges::find(names, setting, &QuantityName::setting);
  if (found == names.end()) throw std::logic_error("an axis names no quantity");
  return *found;
}

}  // namespace chaosmap
