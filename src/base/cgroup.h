// The limits that a container or a batch system sets, through Linux's control groups (v1 or v2).
//
// Each is the least among this process's group and the groups above that, and is infinite if none
// can be read. `root` is the folder that holds `proc` and the mounts.
#pragma once

#include <string>

namespace chaosmap {

/// The processors' worth of time that this process may use.
double cpu_quota(const std::string& root);

/// In bytes.
double memory_limit(const std::string& root);

}  // namespace chaosmap
