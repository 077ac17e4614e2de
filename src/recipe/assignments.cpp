#include "recipe/assignments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "base/errors.h"
#include "base/unicode.h"
#include "recipe/repair.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

/// A dotted key is one string once it has been repaired. Only the ends of a path can matter, so a
/// long one loses its middle, and a file of very many dots cannot fill the memory.
std::vector<std::string> followed_by(std::vector<std::string> path, std::string_view key) {
  constexpr std::ptrdiff_t kept = 4;
  for (std::size_t begin = 0, end = 0; begin <= key.size(); begin = end + 1) {
    end = std::min(key.find('.', begin), key.size());
    if (std::ssize(path) == 2 * kept) path.erase(path.begin() + kept);
    path.emplace_back(trim(key.substr(begin, end - begin)));
  }
  return path;
}

/// Parses TOML into assignments. The constructor throws toml::parse_error.
class TomlReader {
 public:
  explicit TomlReader(std::string_view text) : source_(to_utf32(text)) {
    for (std::size_t i = 0; i < source_.size(); ++i) {
      if (source_[i] == '\n') line_starts_.push_back(i + 1);
    }
    add({}, toml::parse(text), assignments);
    std::ranges::sort(assignments, {},
                      [](const Assignment& a) { return std::pair(a.line, a.column); });
  }

  std::vector<Assignment> assignments;

 private:
  /// A number is cut from the source, since toml++ rounds it. Columns count code points.
  std::string text_of(const toml::node& value) const {
    if (const auto* text = value.as_string()) return text->get();
    const auto [line, column] = value.source().begin;
    const auto rest = std::u32string_view(source_).substr(line_starts_[line - 1] + column - 1);
    std::string text;
    for (const char32_t c : rest.substr(0, rest.find_first_of(U" \t\r\n#,]}"))) {
      if (c != '_') text += static_cast<char>(c);
    }
    return text;
  }

  // NOLINTBEGIN(misc-no-recursion): is_safe_to_parse and toml++ limit the depth.
  /// Adds the value at `path`, or all the values in a table.
  void add(const std::vector<std::string>& path, const toml::node& node,
           std::vector<Assignment>& found) const {
    const toml::table* table = node.as_table();
    if (table == nullptr) {
      found.push_back(assignment_of(path, node));
      return;
    }
    for (const auto& [name, inner] : *table) add(followed_by(path, name.str()), inner, found);
  }

  Assignment assignment_of(const std::vector<std::string>& path, const toml::node& node) const {
    Assignment assignment{.section = path.size() > 1 ? normalized_key(path[path.size() - 2]) : "",
                          .key = path.empty() ? "" : normalized_key(path.back()),
                          .texts = {},
                          .is_list = node.is_array(),
                          .line = node.source().begin.line,
                          .column = node.source().begin.column,
                          .path = path};
    if (const toml::array* list = node.as_array()) {
      for (const toml::node& item : *list) {
        if (item.is_value()) assignment.texts.push_back(text_of(item));
        assignment.items.push_back(fields_of(item));
      }
      if (assignment.texts.size() != list->size()) assignment.texts.clear();
    } else {
      assignment.texts.push_back(text_of(node));
    }
    return assignment;
  }

  std::vector<Assignment::Field> fields_of(const toml::node& item) const {
    std::vector<Assignment> parts;
    add({}, item, parts);
    std::vector<Assignment::Field> fields(parts.size());
    std::ranges::transform(parts, fields.begin(), [](const Assignment& part) {
      return Assignment::Field{part.key, part.texts, part.is_list};
    });
    return fields;
  }
  // NOLINTEND(misc-no-recursion)

  std::u32string source_;
  std::vector<std::size_t> line_starts_ = {0};
};

std::optional<std::vector<Assignment>> read_strictly(std::string_view text) {
  if (!is_safe_to_parse(text)) return {};
  try {
    return TomlReader(text).assignments;
  } catch (const toml::parse_error&) {
    return {};
  }
}

bool is_binary(char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; }

[[noreturn]] void refuse_binary(std::string_view origin) {
  throw BadInput(
      fmt::format("{} is not a recipe: it holds binary data, not lines of text such as t-max = 30",
                  quote(origin)));
}

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1; --number) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return trim(text.substr(0, text.find('\n')));
}

/// The parser's own description would quote the repaired text, which the user never wrote.
std::string_view advice_for_line(std::string_view line) {
  const std::string_view comment = line.substr(std::min(line.rfind('#'), line.size()));
  if (comment.size() > 3 && comment.find_first_not_of("0123456789abcdefABCDEF", 1) > 3) {
    return "a # begins a comment, so put colours in quotes, as in \"#c82800\"";
  }
  return "write each setting once, as name = value, and close every quote and bracket";
}

}  // namespace

std::vector<Assignment> read_assignments(std::string_view bytes, std::string_view origin) {
  if (auto assignments = read_strictly(bytes)) return *std::move(assignments);

  const std::string decoded = decode_text(bytes);
  // Files that were joined together have byte-order marks in the middle, too.
  std::string text = replace_all(decoded, "\ufeff", "");
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  if (decoded.empty() || std::ranges::any_of(text, is_binary)) refuse_binary(origin);
  if (auto assignments = read_strictly(text)) return *std::move(assignments);

  try {
    return TomlReader(repair_toml(text)).assignments;
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    const std::string_view typed = line_of(text, line);
    if (typed.find("\ufffd") != std::string_view::npos) refuse_binary(origin);
    throw BadInput(fmt::format("{} line {}: cannot read {}; {}", quote(origin), line, quote(typed),
                               advice_for_line(typed)));
  }
}

void at_line(std::string_view origin, std::size_t line, const std::function<void()>& read) {
  try {
    read();
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{} line {}: {}", quote(origin), line, error.what()));
  }
}

std::string name_after(const Assignment& assignment, std::size_t tables) {
  return fmt::to_string(fmt::join(std::span(assignment.path).subspan(tables), "."));
}

}  // namespace chaosmap
