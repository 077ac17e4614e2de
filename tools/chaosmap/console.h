// Messages for people, on standard error.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "compute/processor.h"

namespace chaosmap::cli {

/// One line. If nobody is listening any more, the work goes on.
void say(const std::string& line);

/// Says why, if `auto` had to take the CPU, and warns if a GPU's first launch will be slow.
void say_how_cuda_stands(const Processor& processor);

/// Calls `quickest_processor`. If CUDA then starts in the background, it says how that went, unless
/// it is `quiet`.
Processor processor_for(const ProcessorOptions& options, const std::function<Cost()>& cost,
                        bool quiet);

/// Throws std::system_error if standard output would not take all that was printed.
void flush_output();

void warn(std::span<const std::string> warnings);

}  // namespace chaosmap::cli
