// Messages for people, on standard error.
#pragma once

#include <span>
#include <string>

namespace chaosmap::cli {

/// One line. If nobody is listening any more, the work goes on.
void say(const std::string& line);

void warn(std::span<const std::string> warnings);

/// "0.52 s", "14 s", "3 min 20 s", "2 h 5 min".
std::string duration_text(double seconds);

/// "812", "4.5 k", "224 M", "1.2 G", ready for a unit to follow.
std::string count_text(double count);

}  // namespace chaosmap::cli
