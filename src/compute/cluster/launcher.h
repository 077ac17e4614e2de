#pragma once

#include <memory>

#include "compute/cluster/transport.h"

namespace chaosmap {

/// Starts MPI if a launcher such as mpirun or srun has started this process as one of several, and
/// else returns null. Throws BadInput if it has, and this build lacks MPI.
std::unique_ptr<Transport> transport_if_launched();

}  // namespace chaosmap
