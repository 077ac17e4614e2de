// What the benchmark measures our kernels against.
#pragma once

#include <memory>

#include "backend.h"

namespace chaosmap {

/// The textbook program on one thread. It knows only the flip rule `either`.
std::unique_ptr<Backend> make_textbook_cpu();

}  // namespace chaosmap
