#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace chaosmap {

/// The candidate that `word` is most likely a slip for, if any is near enough. Letter case is
/// ignored, and the first of equally near candidates wins.
std::optional<std::string> closest(std::string_view word, std::span<const std::string> candidates);

}  // namespace chaosmap
