#pragma once

#include <string_view>
#include <vector>

namespace chaosmap {

/// The instruction sets that the kernels were compiled for, whether or not this processor has them.
std::vector<std::string_view> built_instruction_sets();

}  // namespace chaosmap
