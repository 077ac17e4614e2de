// Small operations on what people type. None depends on the locale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace chaosmap {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

std::string_view trim(std::string_view text);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

std::string lower_case(std::string_view text);

/// Trimmed, with the symbols of typeset mathematics (π, °, ×, −, √, ²) in ASCII.
std::string in_ascii(std::string_view text);

/// The same in lower case.
std::string normalized(std::string_view text);

/// A key as the table of settings spells it: `--T_max` and `t max` both become `t-max`.
std::string normalized_key(std::string_view key);

/// The candidate that `word` is most likely a typo for, if any is near enough. Letter case is
/// ignored, and the first of equally near candidates wins.
std::optional<std::string> closest(std::string_view word, std::span<const std::string> candidates);

}  // namespace chaosmap
