// A table has a row for each colour: three channels or a code, and perhaps a position and an
// opacity. A header says which column is which; without one, their number and their values do.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "graphics/palette_files/formats.h"
#include "graphics/palette_files/lines.h"
#include "recipe/records.h"
#include "recipe/text.h"

namespace chaosmap::palette_files {
namespace {

using csv::BadLine;
using csv::Record;
using Rows = std::span<const Record>;
using Column = std::optional<std::size_t>;

struct Columns {
  Column position, red, green, blue, opacity, code;

  bool has_channels() const { return red && green && blue; }
};

constexpr auto headings = std::to_array<std::pair<Column Columns::*, std::string_view>>({
    {&Columns::position, "position pos x t scalar value offset stop location"},
    {&Columns::red, "r red rgb-r"},
    {&Columns::green, "g green rgb-g"},
    {&Columns::blue, "b blue rgb-b"},
    {&Columns::opacity, "a alpha opacity"},
    {&Columns::code, "hex code hex-code color colour"},
});

/// The mark that most lines with digits have. Where the comma is a decimal mark it ties with the
/// true separator, so it comes last. Blanks part the columns only if no mark does.
char separator_of(std::span<const Line> lines) {
  const auto lines_with = [&](std::string_view marks) {
    return std::ranges::count_if(lines, [&](const Line& line) {
      return std::ranges::any_of(line.text, is_digit) && !line.text.starts_with("# ") &&
             line.text.find_first_of(marks) != std::string_view::npos;
    });
  };
  const std::string_view best =
      std::ranges::max(std::array<std::string_view, 4>{";", "\t", "|", ","}, {}, lines_with);
  return 2 * lines_with(best) > lines_with(" ") ? best.front() : ' ';
}

std::vector<Record> records_in(std::string_view text) {
  const std::vector<Line> lines = lines_in(text);
  std::vector<Record> records;
  if (const char separator = separator_of(lines); separator != ' ') {
    csv::RecordReader reader(text, separator);
    while (std::optional<Record> record = reader.next()) records.push_back(*std::move(record));
    return records;
  }
  for (const Line& line : lines) {
    std::vector<std::string_view> words = words_in(line.text);
    if (words.size() > 1 && words[0] == "#") {
      if (std::ranges::any_of(line.text, is_digit) || !records.empty()) continue;
      words.erase(words.begin());  // NumPy writes a header as a comment.
    }
    for (std::string_view& word : words) {
      if (word.size() > 2 && word.starts_with('"')) word = word.substr(1, word.size() - 2);
    }
    records.push_back({line.number, words.size(), {words.begin(), words.end()}});
  }
  return records;
}

std::optional<double> number_in(std::string_view cell) {
  if (!cell.ends_with('%')) return decimal_in(cell);
  const std::optional<double> percent = decimal_in(trim(cell.substr(0, cell.size() - 1)));
  return percent ? std::optional(*percent / 100) : std::nullopt;
}

bool is_number(const std::string& cell) { return number_in(cell).has_value(); }

/// A name such as `red` may be a heading or a note, so it does not count.
bool is_code(const std::string& cell) {
  const bool is_hexadecimal =
      lower_case(cell).find_first_not_of("#0123456789abcdef") == std::string::npos;
  return is_hexadecimal && color_in(cell);
}

Columns columns_named_in(const Record& row) {
  Columns columns;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    std::string_view cell = row.cells[i];
    if (cell.starts_with('#')) cell.remove_prefix(1);
    const std::string name = normalized_key(cell.substr(0, cell.find_first_of("([")));
    for (const auto& [column, names] : headings) {
      // A column called "color" may hold names, beside one called "hex".
      const bool is_free = !(columns.*column) || name.starts_with("hex");
      if (is_free && std::ranges::count(words_in(names), name) > 0) columns.*column = i;
    }
  }
  return columns;
}

/// A row that is nearly a colour counts too, or a slip in the first would pass for a title.
bool holds_a_color(const Record& row) {
  const auto looks_like_a_code = [](const std::string& cell) {
    return is_code(cell) || (cell.size() > 1 && cell[0] == '#' && is_digit(cell[1]));
  };
  return std::ranges::any_of(row.cells, looks_like_a_code) ||
         std::ranges::count_if(row.cells, is_number) >= 2;
}

/// pandas heads an array's columns with their numbers, and its index with nothing.
std::optional<Columns> columns_numbered_in(const Record& row, bool has_fractions) {
  const std::size_t first = row.cells.front().empty() ? 1 : 0;
  const std::size_t count = row.cells.size() - first;
  if ((first == 0 && !has_fractions) || (count != 3 && count != 4)) return {};
  for (std::size_t i = 0; i < count; ++i) {
    if (row.cells[first + i] != std::to_string(i)) return {};
  }
  return Columns{.red = first,
                 .green = first + 1,
                 .blue = first + 2,
                 .opacity = count == 4 ? Column(first + 3) : std::nullopt};
}

const std::string& cell_of(const Record& row, std::size_t column) {
  if (column < row.cells.size() && !row.cells[column].empty()) return row.cells[column];
  throw BadLine(row.line, fmt::format("it has nothing in column {}", column + 1));
}

std::vector<double> numbers_of(Rows rows, std::size_t column) {
  std::vector<double> numbers;
  for (const Record& row : rows) {
    const std::string& cell = cell_of(row, column);
    const std::optional<double> number = number_in(cell);
    if (!number) throw BadLine(row.line, fmt::format("{} is not a number", quote(cell)));
    numbers.push_back(*number);
  }
  return numbers;
}

/// Whether four numbers are a position and a colour, rather than a colour and its opacity.
bool begins_with_positions(Rows rows, std::span<const std::size_t> columns) {
  const std::vector<double> first = numbers_of(rows, columns.front());
  if (!std::ranges::is_sorted(first) || first.front() == first.back()) return false;
  const std::vector<double> last = numbers_of(rows, columns.back());
  const auto count = std::ssize(last);
  const bool looks_opaque =
      std::max(std::ranges::count(last, 1), std::ranges::count(last, 255)) == count;
  const double span = first.back() - first.front();
  const bool looks_placed = span == 1 || span == 100 || span == static_cast<double>(count - 1);
  if (looks_placed && !looks_opaque) return true;
  throw BadInput(
      "its first column could be a position or red; add a header, which is position,r,g,b or "
      "r,g,b,alpha");
}

Columns guessed_columns(Rows rows) {
  const std::vector<std::string>& cells = rows.front().cells;
  std::vector<std::size_t> numbers;
  Columns columns;
  const bool has_channels = std::ranges::count_if(cells, is_number) >= 3;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (!has_channels && !columns.code && is_code(cells[i])) {
      columns.code = i;
    } else if (is_number(cells[i])) {
      numbers.push_back(i);
    }
  }
  if (numbers.size() > 5 || (columns.code && numbers.size() > 1)) {
    throw BadLine(rows.front().line,
                  "it has too many numbers; add a header such as position,r,g,b");
  }
  for (const Record& row : rows) {
    if (has_channels && std::ranges::count_if(row.cells, is_number) > std::ssize(numbers)) {
      throw BadLine(row.line, "it has more numbers than the first row; give all rows the same");
    }
  }
  std::span<const std::size_t> rest(numbers);
  if (rest.size() == 1 || rest.size() == 5 ||
      (rest.size() == 4 && begins_with_positions(rows, rest))) {
    columns.position = rest.front();
    rest = rest.subspan(1);
  }
  const std::array channels{&columns.red, &columns.green, &columns.blue, &columns.opacity};
  for (std::size_t i = 0; i < rest.size(); ++i) *channels.at(i) = rest[i];
  return columns;
}

/// The columns as bytes. They run to 255 if any number in them is above 1, and otherwise to 1.
std::vector<std::vector<std::uint8_t>> channels_of(Rows rows, std::span<const Column> columns) {
  constexpr double slack = 1.001;  // For tables that were computed in floats.
  std::vector<std::vector<double>> numbers;
  double most = 0;
  for (const Column& column : columns) {
    most = std::max(most,
                    std::ranges::max(numbers.emplace_back(numbers_of(rows, column.value_or(0)))));
  }
  const double scale = most > slack ? 1 : 255;
  std::vector<std::vector<std::uint8_t>> channels;
  for (const std::vector<double>& column : numbers) {
    std::vector<std::uint8_t>& channel = channels.emplace_back();
    for (const double number : column) {
      const double level = std::round(number * scale);
      if (level < 0 || level > 255) {
        throw BadLine(rows[channel.size()].line,
                      fmt::format("{} is no channel; give them from 0 to 1, or to 255", number));
      }
      channel.push_back(static_cast<std::uint8_t>(level));
    }
  }
  return channels;
}

/// Positions may be in any unit. Even ones say nothing that the order does not, and are left out.
void place(ColorList& list, Rows rows, std::size_t column) {
  const std::vector<double> given = numbers_of(rows, column);
  const auto fall = std::ranges::is_sorted_until(given);
  const double span = given.back() - given.front();
  if (fall != given.end() || span == 0 || !std::isfinite(span)) {
    throw BadLine((fall == given.end() ? rows.back() : rows[fall - given.begin()]).line,
                  "the positions must rise from row to row; sort the table by them");
  }
  const auto share = [&](std::size_t i) { return (given[i] - given.front()) / span; };
  bool are_even = true;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const double even = static_cast<double>(i) / static_cast<double>(list.size() - 1);
    are_even = are_even && std::abs(share(i) - even) < 1e-4;
  }
  for (std::size_t i = 0; !are_even && i < list.size(); ++i) list[i].position = share(i);
}

Rgba code_on(const Record& row, std::size_t column) {
  const std::string& cell = cell_of(row, column);
  if (const std::optional<Rgba> color = color_in(cell)) return *color;
  throw BadLine(row.line, fmt::format("{} is no colour; write #rrggbb", quote(cell)));
}

ColorList colors_of(Rows rows, const Columns& columns) {
  ColorList list(rows.size(), {.color = {0, 0, 0, 255}});
  if (columns.has_channels()) {
    const auto channels = channels_of(rows, std::array{columns.red, columns.green, columns.blue});
    for (std::size_t i = 0; i < list.size(); ++i) {
      list[i].color = {channels[0][i], channels[1][i], channels[2][i], 255};
    }
  } else if (columns.code) {
    for (std::size_t i = 0; i < list.size(); ++i) list[i].color = code_on(rows[i], *columns.code);
  }
  if (columns.opacity) {
    const auto opacity = channels_of(rows, std::array{columns.opacity}).front();
    for (std::size_t i = 0; i < list.size(); ++i) list[i].color[3] = opacity[i];
  }
  if (columns.position) place(list, rows, *columns.position);
  return list;
}

/// Takes away the header and any titles above it, and gives the columns that it names.
std::optional<Columns> take_header(std::vector<Record>& rows, bool has_fractions) {
  const auto names_colors = [](const Record& row) {
    const Columns named = columns_named_in(row);
    return named.has_channels() || named.code;
  };
  const auto first = std::ranges::find_if(rows, holds_a_color);
  const auto header = std::find_if(std::make_reverse_iterator(first), rows.rend(), names_colors);
  if (header != rows.rend()) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): its row is about to be erased.
    const Record names = *header;
    std::erase_if(rows, [&](const Record& row) {
      return row.line <= names.line || row.cells == names.cells;
    });
    return columns_named_in(names);
  }
  if (first == rows.end()) throw BadInput("has no colours; write r,g,b or #rrggbb on each row");
  // Such a header may be that of another colour space, as l,a,b is.
  if (first != rows.begin() && first[-1].cells.size() == first->cells.size() &&
      std::ranges::count_if(first->cells, is_number) >= 3) {
    throw BadLine(first[-1].line, "the header does not name the columns r, g and b, or hex");
  }
  const std::optional<Columns> numbered = columns_numbered_in(*first, has_fractions);
  rows.erase(rows.begin(), numbered ? first + 1 : first);
  return numbered;
}

}  // namespace

ColorList read_color_table(std::string_view bytes) {
  const std::string text = text_in(bytes);
  std::vector<Record> rows = records_in(text);
  const std::optional<Columns> named = take_header(rows, text.find('.') != std::string::npos);
  std::erase_if(rows, [](const Record& row) { return row.cells.front().starts_with("# "); });
  if (rows.size() == 1 && std::ranges::all_of(rows.front().cells, is_code)) {
    // Some sites give a whole palette as one row.
    const Record all = rows.front();
    rows.clear();
    for (const std::string& cell : all.cells) rows.push_back({all.line, 1, {cell}});
  }
  check_length(rows.size());
  const Columns columns = named ? *named : guessed_columns(rows);
  if (!columns.has_channels() && !columns.code) {
    throw BadLine(rows.front().line, "it has no colour; write r,g,b or #rrggbb on each row");
  }
  return colors_of(rows, columns);
}

}  // namespace chaosmap::palette_files
