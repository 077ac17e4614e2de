#include "base/errors.h"

#include <fmt/format.h>

namespace chaosmap {

InvalidSetting::InvalidSetting(std::string_view setting, std::string_view value,
                               std::string_view advice)
    : BadInput(fmt::format("{} {}: {}", setting, quote(value), advice)), setting_(setting) {}

std::string quote(std::string_view text) {
  constexpr std::size_t kept = 80;  // At each end.
  if (text.size() <= 3 * kept) return fmt::format("{:?}", text);
  return fmt::format("{:?}...{:?}", text.substr(0, kept), text.substr(text.size() - kept));
}

}  // namespace chaosmap
