// What the readers of palettes in text have in common. These throw BadInput.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/palette_text.h"

namespace chaosmap::palette_files {

/// UTF-8, with lines that end in \n.
std::string text_in(std::string_view bytes);

struct Line {
  int number;
  std::string_view text;
};

/// Those that are not blank, trimmed.
std::vector<Line> lines_in(std::string_view text);

/// What lies between blanks.
std::vector<std::string_view> words_in(std::string_view line);

/// A finite decimal, with a point or a comma.
std::optional<double> decimal_in(std::string_view word);

/// Refuses a list that is too short or too long for a recipe.
void check_length(std::size_t colors);

}  // namespace chaosmap::palette_files
