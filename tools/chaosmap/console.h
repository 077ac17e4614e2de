// Messages for people, on standard error.
#pragma once

#include <span>
#include <string>

#include "compute/processor.h"

namespace chaosmap::cli {

/// One line. If nobody is listening any more, the work goes on.
void say(const std::string& line);

/// Says why, if `auto` had to take the CPU.
void say_why_not_cuda(const Processor& processor);

/// Throws std::system_error if standard output would not take all that was printed.
void flush_output();

void warn(std::span<const std::string> warnings);

}  // namespace chaosmap::cli
