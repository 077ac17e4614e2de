// What the program says of itself on a terminal.
#pragma once

#include <string>

#include "interface.h"

namespace chaosmap::cli {

/// Holds for every command, so the program's help and its manual both say it.
inline constexpr std::string_view conventions =
    "A number may be written 2.5, 1e-3, -pi/2, 3pi/4 or sqrt(2). It is in SI units and radians "
    "unless it has a unit, as in 120deg, 9.1cm, 100g or 50Hz. Results go to files or standard "
    "output, and messages to standard error. The exit status is 0 when "
    "done, 2 for bad input, 1 for a failure and 130 when interrupted.";

std::string program_help(Interface commands);
std::string command_help(const Usage& command);

/// The version, and a line for each back end that a build may have.
std::string version_text();

}  // namespace chaosmap::cli
