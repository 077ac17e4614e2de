#pragma once

#include <cstdint>
#include <vector>

#include "tape/program.h"

namespace chaosmap::x86 {

/// The positions of a block's arithmetic and stores, in an order that keeps few values alive.
std::vector<std::int32_t> order_for_registers(const tape::Block& block);

}  // namespace chaosmap::x86
