// Views as shell commands, in which whatever a user or a stranger wrote stays text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recipe/recipe.h"

namespace chaosmap::explorer {

/// The command that renders the recipe.
std::string command_of(const Recipe& recipe);

/// A view as a part of `chaosmap animate tour`.
struct TourPart {
  std::string command;  ///< What goes before the stops.
  std::string stop;     ///< One word of the shell.
  std::string key;      ///< Views with equal keys can share a tour.
};

TourPart tour_part_of(const Recipe& recipe);

/// The words of a command, without their quotes and escapes. Nothing is expanded. Throws BadValue.
std::vector<std::string> shell_words(std::string_view command);

}  // namespace chaosmap::explorer
