#include "frontends/explorer/fault.h"

#include <algorithm>
#include <charconv>
#include <exception>

#include "recipe/text.h"
#include "system/lagrangian/bad_formula.h"

namespace chaosmap::explorer {
namespace {

using lagrangian::BadFormula;

std::size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

Fault fault_at(std::string_view text, std::size_t offset, std::size_t bytes) {
  const std::string_view before = text.substr(0, offset);
  return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1,
          characters_in(before.substr(before.rfind('\n') + 1)) + 1,
          std::max<std::size_t>(characters_in(text.substr(offset, bytes)), 1)};
}

/// Where the line begins that the reader of recipes has named at the start of its message.
std::optional<std::size_t> blamed_line(std::string_view text, std::string_view message) {
  constexpr std::string_view opening = "\"system\" line ";
  if (!message.starts_with(opening)) return std::nullopt;
  std::size_t line = 1;
  std::from_chars(message.data() + opening.size(), message.data() + message.size(), line);
  std::size_t offset = 0;
  for (; line > 1 && text.find('\n', offset) != std::string_view::npos; --line) {
    offset = text.find('\n', offset) + 1;
  }
  return offset;
}

/// The first place from `from` on where the formula is the whole of a string. One that was written
/// with escapes is not found.
std::optional<Fault> formula_fault(std::string_view text, std::size_t from, const BadFormula& bad) {
  const std::string_view formula = bad.formula;
  const auto is_quote = [&](std::size_t at) {
    return at < text.size() && (text[at] == '"' || text[at] == '\'');
  };
  for (std::size_t at = text.find(formula, std::max<std::size_t>(from, 1));
       at != std::string_view::npos; at = text.find(formula, at + 1)) {
    if (!is_quote(at + formula.size()) || (!is_quote(at - 1) && text[at - 1] != '\n')) continue;
    if (!bad.offset) return fault_at(text, at, formula.size());
    const std::string_view rest = formula.substr(*bad.offset);
    const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    return fault_at(text, at + *bad.offset,
                    std::ranges::find_if_not(rest, is_in_word) - rest.begin());
  }
  return std::nullopt;
}

}  // namespace

std::optional<Fault> fault_in(std::string_view text, const BadInput& error) {
  const std::string_view message = error.what();
  if (const auto* const bad = dynamic_cast<const BadFormula*>(&error)) {
    const std::string_view origin = message.substr(0, message.find_first_of(".,:"));
    const bool is_a_setting = origin == "of" || origin == "set";
    return is_a_setting ? std::nullopt : formula_fault(text, 0, *bad);
  }
  const std::optional<std::size_t> line = blamed_line(text, message);
  try {
    std::rethrow_if_nested(error);
  } catch (const BadFormula& bad) {
    if (const auto fault = formula_fault(text, line.value_or(0), bad)) return fault;
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): it knows no more than the line.
  }
  if (!line) return std::nullopt;
  return fault_at(text, *line, text.find('\n', *line) - *line);
}

}  // namespace chaosmap::explorer
