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
  Recipe base{double_pendulum_schema()};  ///< As from `--system` and `--recipe`.
  Recipe overrides = base.blank();
  ProcessorOptions processor;
  std::vector<std::string> warnings;  ///< Of a `recipe` that `set` has read.
  bool has_system = false;            ///< If so, it takes the place of any that a recipe has.

  /// Takes `system` and what `--system` does; then `recipe` and a path or lines of TOML; and after
  /// those any setting, `set.NAME` for a system's value, or an option of the processor. A
  /// `palette` may be a file, which is read at once. Throws BadInput.
  void set(std::string_view key, std::string_view value);

  /// As `set` takes a recipe that it has read.
  void use_recipe(const Recipe& recipe);

  Recipe recipe() const;
};

}  // namespace chaosmap
