#include "base/wording.h"

#include <fmt/format.h>

#include <cmath>

namespace chaosmap {

std::string duration_text(double seconds) {
  if (seconds < 0.01) return fmt::format("{:.2g} ms", 1000 * seconds);
  if (seconds < 59.5) return fmt::format("{:.2g} s", seconds);
  if (seconds >= 100 * 3600) return fmt::format("{:.0f} days", seconds / 86400);
  const long long whole = std::llround(seconds);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string count_text(double count) {
  for (const char* prefix : {"", " k", " M", " G", " T"}) {
    if (count < 999.5) return fmt::format("{:.3g}{}", count, prefix);
    count /= 1000;
  }
  return fmt::format("{:.0f} P", count);
}

std::string text_above(double value, double limit) {
  int digits = 3;
  while (digits < 17 && std::stod(fmt::format("{:.{}g}", value, digits)) <= limit) ++digits;
  return fmt::format("{:.{}g}", value, digits);
}

}  // namespace chaosmap
