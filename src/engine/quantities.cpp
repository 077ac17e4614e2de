#include "engine/quantities.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace chaosmap {
namespace {

constexpr auto names = std::to_array<QuantityName>({
    {"theta", Quantity::theta, "upper arm θ (rad)"},
    {"phi", Quantity::lower_angle, "lower arm, relative: φ (rad)"},
    {"theta2", Quantity::lower_angle, "lower arm θ₂ (rad)"},
    {"alpha", Quantity::alpha, "upper arm's rate α (rad/s)"},
    {"beta", Quantity::lower_rate, "elbow's rate β (rad/s)"},
    {"omega2", Quantity::lower_rate, "lower arm's rate ω₂ (rad/s)"},
    {"m1", Quantity::m1, "upper mass m₁ (kg)"},
    {"m2", Quantity::m2, "lower mass m₂ (kg)"},
    {"l1", Quantity::l1, "upper length l₁ (m)"},
    {"l2", Quantity::l2, "lower length l₂ (m)"},
    {"g", Quantity::g, "gravity g (m/s²)"},
    {"damping", Quantity::damping, "damping c (N m s)"},
    {"drive-x", Quantity::drive_x, "sideways drive (m)"},
    {"drive-y", Quantity::drive_y, "vertical drive (m)"},
    {"drive-frequency", Quantity::drive_frequency, "drive frequency (rad/s)"},
});

}  // namespace

std::span<const QuantityName> quantity_names() { return names; }

const QuantityName& quantity_named(std::string_view setting) {
  const auto* const found = std::ranges::find(names, setting, &QuantityName::setting);
  if (found == names.end()) throw std::logic_error("an axis names no quantity");
  return *found;
}

}  // namespace chaosmap
