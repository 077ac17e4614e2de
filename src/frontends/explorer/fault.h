// Where in a system's text a refusal points, for the editor.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/errors.h"

namespace chaosmap::explorer {

/// Lines and columns count from 1, and lengths are in characters.
struct Fault {
  std::size_t line, column, length;
};

/// Nothing if the refusal is not of a part of this text.
std::optional<Fault> fault_in(std::string_view text, const BadInput& error);

}  // namespace chaosmap::explorer
