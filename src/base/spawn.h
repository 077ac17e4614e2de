#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace chaosmap {

/// Starts `arguments[0]` from the PATH, with `descriptors` as its 0, 1, 2 and so on. No shell sees
/// the arguments. It leads a session of its own, so the terminal's Ctrl-C does not reach it.
///
/// The caller must wait for it. Throws std::system_error.
pid_t spawn(std::vector<std::string> arguments, const std::vector<int>& descriptors);

}  // namespace chaosmap
