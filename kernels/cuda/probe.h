#pragma once

namespace chaosmap::gpu {

/// The address of an empty kernel, which a GPU can load if and only if it can load the real ones.
const void* probe_kernel();

}  // namespace chaosmap::gpu
