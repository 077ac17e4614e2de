#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "base/errors.h"

namespace chaosmap::lagrangian {

/// A refusal of one formula, with what an editor needs to point at the fault.
class BadFormula : public BadInput {
 public:
  BadFormula(const std::string& message, std::string text, std::optional<std::size_t> place)
      : BadInput(message), formula(std::move(text)), offset(place) {}

  std::string formula;
  std::optional<std::size_t> offset;  ///< In bytes. There is none if the whole formula is at fault.
};

}  // namespace chaosmap::lagrangian
