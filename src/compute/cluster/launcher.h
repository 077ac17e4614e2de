#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compute/cluster/transport.h"
#include "compute/processor.h"

namespace chaosmap {

/// Starts MPI if a launcher such as mpirun or srun has started this process as one of several, and
/// else returns null. Throws BadInput if it has, and this build lacks MPI.
std::unique_ptr<Transport> transport_if_launched();

/// What is amiss in the way that this process was launched: as one of several tasks that cannot
/// reach each other, or bound to one core of many. Only one process on a machine has any.
std::vector<std::string> launch_warnings(LocalRank local_rank);

/// For a rank that may run on `allowed` of the machine's processors.
bool is_bound_too_tightly(int allowed, int on_machine, int local_ranks);

}  // namespace chaosmap
