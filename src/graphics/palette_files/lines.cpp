#include "graphics/palette_files/lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "recipe/records.h"
#include "recipe/text.h"

namespace chaosmap::palette_files {

std::string text_in(std::string_view bytes) {
  const std::optional<std::string> text = csv::plain_text(bytes);
  if (!text) throw BadInput("is not text; save it as plain text, or in a spreadsheet as CSV");
  return replace_all(*text, "\u00a0", " ");
}

std::vector<Line> lines_in(std::string_view text) {
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t size = std::min(text.find('\n'), text.size() - 1) + 1;
    if (const std::string_view line = trim(text.substr(0, size)); !line.empty()) {
      lines.push_back({number, line});
    }
    text.remove_prefix(size);
  }
  return lines;
}

std::vector<std::string_view> words_in(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = trim(line); !line.empty(); line = trim(line.substr(words.back().size()))) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
  }
  return words;
}

std::optional<double> decimal_in(std::string_view word) {
  const std::string text = replace_all(word, ",", ".");
  const char* const end = text.data() + text.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (stop != end || error != std::errc() || !std::isfinite(value)) return {};
  return value;
}

void check_length(std::size_t colors) {
  if (colors >= 2 && colors <= max_listed_colors) return;
  throw BadInput(fmt::format("has {} colour{}, and a palette takes from 2 to {}", colors,
                             colors == 1 ? "" : "s", max_listed_colors));
}

}  // namespace chaosmap::palette_files
