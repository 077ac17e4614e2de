#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "system/double_pendulum/double_pendulum.h"

namespace chaosmap::double_pendulum {

std::string DoublePendulum::caption(const Start& start, std::span<const std::int32_t> axes) const {
  const auto varies = [&](std::int32_t q) { return std::ranges::count(axes, q) > 0; };
  const auto value = [&](std::int32_t q, const char* symbol) {
    return varies(q) ? symbol : fmt::format("{:g}", start[q].hi);
  };
  const auto unless_varied = [&](std::int32_t q, const char* symbol, const char* unit) {
    return varies(q) ? "" : fmt::format(", {} = {:g} {}", symbol, start[q].hi, unit);
  };

  const char* masses = config().model == Model::rods ? "Rods" : "Bobs";
  if (config().model == Model::tutorial) masses = "The tutorial's bobs";
  std::string text = fmt::format("{} of {} and {} kg, arms {} and {} m", masses, value(Q::m1, "m₁"),
                                 value(Q::m2, "m₂"), value(Q::l1, "l₁"), value(Q::l2, "l₂"));
  text += unless_varied(Q::g, "g", "m/s²");
  if (config().damped) text += unless_varied(Q::damping, "damping", "N m s");
  if (config().driven) {
    text += fmt::format(", pivot shaken by ({}, {}) m at {} rad/s", value(Q::drive_x, "x"),
                        value(Q::drive_y, "y"), value(Q::drive_frequency, "Ω"));
  }
  if (!axes.empty()) {
    text += unless_varied(Q::theta, "θ", "rad");
    text += unless_varied(Q::lower_angle, config().absolute_angle ? "θ₂" : "φ", "rad");
  }

  const auto is_still = [&](std::int32_t q) { return !varies(q) && start[q].hi == 0; };
  const StartRates& rates = config().rates;
  if (!rates.by_energy && is_still(Q::alpha) && is_still(Q::lower_rate))
    return text + ", from rest";
  const auto rate = [&](std::int32_t q, RateKind kind) {
    const bool is_solved = rates.by_energy && (rates.solved == RateKind::alpha) == (q == Q::alpha);
    const bool is_momentum =
        kind == RateKind::p1 || kind == RateKind::p_theta || kind == RateKind::p2;
    constexpr std::array symbols{"α", "p₁", "p₁ + p₂", "β", "ω₂", "p₂"};
    return is_solved ? ""
                     : unless_varied(q, symbols.at(static_cast<std::size_t>(kind)),
                                     is_momentum ? "kg m²/s" : "rad/s");
  };
  text += rate(Q::alpha, rates.upper) + rate(Q::lower_rate, rates.lower);
  return rates.by_energy ? text + unless_varied(Q::energy, "E", "J") : text;
}

}  // namespace chaosmap::double_pendulum
