#include "recipe/assignments.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <optional>

#include "base/errors.h"
#include "base/unicode.h"
#include "recipe/repair.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

/// Parses TOML into assignments. The constructor throws toml::parse_error.
class TomlReader {
 public:
  explicit TomlReader(std::string_view text) : source_(to_utf32(text)) {
    for (std::size_t i = 0; i < source_.size(); ++i) {
      if (source_[i] == '\n') line_starts_.push_back(i + 1);
    }
    add_table("", toml::parse(text));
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

  // NOLINTNEXTLINE(misc-no-recursion): is_safe_to_parse and toml++ limit the depth.
  void add_table(std::string_view section, const toml::table& table) {
    for (const auto& [name, node] : table) {
      if (const toml::table* inner = node.as_table()) {
        add_table(name.str(), *inner);
      } else {
        add_value(fmt::format("{}.{}", section, name.str()), node);
      }
    }
  }

  void add_value(std::string_view path, const toml::node& node) {
    const std::size_t dot = path.rfind('.');
    const std::string_view section = path.substr(0, dot);
    Assignment assignment{.section = normalized_key(section.substr(section.rfind('.') + 1)),
                          .key = normalized_key(path.substr(dot + 1)),
                          .texts = {},
                          .is_list = node.is_array(),
                          .line = node.source().begin.line};
    if (const toml::array* list = node.as_array()) {
      for (const toml::node& item : *list) {
        if (item.is_value()) assignment.texts.push_back(text_of(item));
      }
      if (assignment.texts.size() != list->size()) assignment.texts.clear();
    } else {
      assignment.texts.push_back(text_of(node));
    }
    assignments.push_back(std::move(assignment));
  }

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
    if (line_of(text, line).find("\ufffd") != std::string_view::npos) refuse_binary(origin);
    // The parser's own description would quote the repaired text, which the user never wrote.
    throw BadInput(
        fmt::format("{} line {}: cannot read {}; write each setting once, as name = value, and "
                    "close every quote and bracket",
                    quote(origin), line, quote(line_of(text, line))));
  }
}

}  // namespace chaosmap
