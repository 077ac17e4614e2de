// Numbers for people to read.
#pragma once

#include <string>

namespace chaosmap {

/// "0.52 s", "14 s", "3 min 20 s", "2 h 5 min", "12 days".
std::string duration_text(double seconds);

/// "812", "4.5 k", "224 M", "1.2 G", ready for a unit to follow.
std::string count_text(double count);

/// Formats a number with three digits, or with as many as show that it is over the limit.
std::string text_above(double value, double limit);

}  // namespace chaosmap
