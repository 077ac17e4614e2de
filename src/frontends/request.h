// What a caller of the library asks for by name, as a command line would with flags.
#pragma once

#include <string>
#include <string_view>

#include <vector>

#include "recipe/processor_options.h"
#include "recipe/recipe.h"
#include "system/double_pendulum/schema.h"

namespace chaosmap {

struct Request {
  Recipe base{double_pendulum_schema()};  ///< As from `--recipe`.
  Recipe overrides = base.blank();
  ProcessorOptions processor;
  std::vector<std::string> warnings;  ///< Of a `recipe` that `set` has read.

  /// Takes a setting, an option of the processor, or `recipe` and a path or lines of TOML. Throws
  /// BadInput.
  void set(std::string_view key, std::string_view value);

  Recipe recipe() const;
};

}  // namespace chaosmap
