// How fast the host turns values into files, which is all that is left once a GPU does the rest.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "backend.h"
#include "compute/processor.h"
#include "features/bench/report.h"

namespace chaosmap::bench {

/// Renders a flip map to a PNG, a .npy file and a store in `folder`, through a back end that only
/// copies what `cpu` has computed beforehand.
std::vector<OutputTiming> time_outputs(int side, Backend& cpu, int threads, int repeats,
                                       const std::filesystem::path& folder, Progress& progress);

/// Runs `program render` with these options, to a PNG of the default map in `folder`.
CommandTiming time_command(const std::filesystem::path& program, const ProcessorOptions& options,
                           int side, int repeats, const std::filesystem::path& folder,
                           const Progress& progress);

}  // namespace chaosmap::bench
