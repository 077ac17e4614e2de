// Small operations on what people type. None depends on the locale.
#pragma once

#include <string>
#include <string_view>

namespace chaosmap {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::string_view trim(std::string_view text);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// Trimmed and in lower case, with the symbols of typeset mathematics (π, °, ×, −) in ASCII.
std::string plain(std::string_view text);

/// A key as the table of settings spells it: `--T_max` and `t max` both become `t-max`.
std::string plain_key(std::string_view key);

}  // namespace chaosmap
