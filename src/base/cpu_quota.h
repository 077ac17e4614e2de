#pragma once

#include <string>

namespace chaosmap {

/// The processors' worth of time that this process may use: the least quota among its control group
/// and the groups above that, in cgroup v1 or v2. Infinite if there is none that can be read.
/// `root` is the folder that holds `proc` and the mounts.
double cpu_quota(const std::string& root);

}  // namespace chaosmap
