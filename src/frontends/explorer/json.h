// What the files that write replies share.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>

#include "graphics/color.h"

namespace chaosmap::explorer {

using Json = nlohmann::json;

/// A user's text may be broken UTF-8.
inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline std::string css_of(Rgb color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
}

}  // namespace chaosmap::explorer
