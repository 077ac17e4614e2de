// Where to compute. None of this changes a result, so none of it is in a recipe.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace chaosmap {

/// As the user typed them.
struct ProcessorOptions {
  std::string backend = "auto", threads = "auto", isa = "auto", devices = "auto";
};

struct ProcessorOption {
  std::string_view name;
  std::string ProcessorOptions::* member;
  std::string_view placeholder;  ///< For the help. `{}` stands for the build's instruction sets.
  std::string_view help;
};

constexpr auto processor_options = std::to_array<ProcessorOption>({
    {"backend", &ProcessorOptions::backend, "auto|cpu|cuda",
     "Where to compute; auto takes the quickest way [auto]"},
    {"devices", &ProcessorOptions::devices, "auto|all|N,N...",
     "Which GPUs; render shares its tiles among several [auto: the first]"},
    {"threads", &ProcessorOptions::threads, "auto|N",
     "CPU threads [auto: one for each processor, up to a container's quota]"},
    {"isa", &ProcessorOptions::isa, "auto|{}",
     "The CPU's instruction set [auto: the fastest that it has]"},
});

}  // namespace chaosmap
