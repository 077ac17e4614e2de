// What a caller of the library asks for by name, as a command line would with flags.
#pragma once

#include <string_view>

#include "engine/processor.h"
#include "recipe/recipe.h"

namespace chaosmap {

struct Request {
  Recipe base;  ///< As from `--recipe`.
  Recipe overrides;
  ProcessorOptions processor;

  /// Takes a setting, an option of the processor, or `recipe` and a path. Throws BadInput.
  void set(std::string_view key, std::string_view value);

  Recipe recipe() const;
};

}  // namespace chaosmap
