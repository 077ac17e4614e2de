// What a caller of the library asks for by name, as a command line would with flags.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compute/processor.h"
#include "recipe/recipe.h"

namespace chaosmap {

constexpr auto processor_options =
    std::to_array<std::pair<std::string_view, std::string ProcessorOptions::*>>(
        {{"backend", &ProcessorOptions::backend},
         {"devices", &ProcessorOptions::devices},
         {"threads", &ProcessorOptions::threads},
         {"isa", &ProcessorOptions::isa}});

struct Request {
  Recipe base;  ///< As from `--recipe`.
  Recipe overrides;
  ProcessorOptions processor;
  std::vector<std::string> warnings;  ///< Of a `recipe` that `set` has read.

  /// Takes a setting, an option of the processor, or `recipe` and a path or lines of TOML. Throws
  /// BadInput.
  void set(std::string_view key, std::string_view value);

  Recipe recipe() const;
};

}  // namespace chaosmap
