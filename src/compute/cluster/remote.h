// A back end on another rank: both ends of the exchange. Each request gets exactly one reply, even
// if it fails or is cancelled, so the ranks can always shut down cleanly.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "backend.h"
#include "compute/cluster/transport.h"

namespace chaosmap {

/// Sends each batch to one slot of a rank.
std::unique_ptr<Backend> make_remote_backend(Transport& transport, int rank, int slot,
                                             std::string description, std::int64_t min_batch_size);

/// Runs the batch that such a back end has sent, and returns the reply.
std::string answer(std::string_view request, const SystemKernels& kernels, Backend& backend,
                   Progress& progress);

}  // namespace chaosmap
