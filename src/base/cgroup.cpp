#include "base/cgroup.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

struct Controller {
  std::string name;
  double (*limit_of_group)(const fs::path& folder, bool is_v2);

  bool is_in(const std::string& list) const {
    return ("," + list + ",").find("," + name + ",") != std::string::npos;
  }
};

/// The table of mounts writes a space or a backslash as three octal digits, as in \040.
std::string unescaped(std::string text) {
  for (auto at = text.find('\\'); at != std::string::npos && at + 3 < text.size();
       at = text.find('\\', at + 1)) {
    const auto digit = [&](int place) { return text[at + place] - '0'; };
    text.replace(at, 4, 1, static_cast<char>(64 * digit(1) + 8 * digit(2) + digit(3)));
  }
  return text;
}

/// From the lines "0::PATH" of version 2, or "NUMBER:CONTROLLERS:PATH" of version 1.
fs::path own_group(const std::string& root, const Controller& controller, bool is_v2) {
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (is_v2 ? number == "0" : controller.is_in(controllers)) return path;
  }
  return {};
}

/// A group with no quota has "max" in version 2, and -1 in version 1.
double quota_of_group(const fs::path& folder, bool is_v2) {
  double time = 0;
  double period = 0;
  if (is_v2) {
    std::ifstream(folder / "cpu.max") >> time >> period;
  } else {
    std::ifstream(folder / "cpu.cfs_quota_us") >> time;
    std::ifstream(folder / "cpu.cfs_period_us") >> period;
  }
  return time > 0 && period > 0 ? time / period : HUGE_VAL;
}

/// A group with no limit has "max" in version 2, and a huge number in version 1.
double memory_of_group(const fs::path& folder, bool is_v2) {
  double bytes = 0;
  std::ifstream(folder / (is_v2 ? "memory.max" : "memory.limit_in_bytes")) >> bytes;
  return bytes > 0 ? bytes : HUGE_VAL;
}

/// A line is "ID PARENT DEVICE GROUP FOLDER OPTIONS... - TYPE SOURCE CONTROLLERS". In a container,
/// the group that is mounted at the folder may be any of those above the process.
double limit_under_mount(const std::string& root, const Controller& controller,
                         const std::string& line) {
  std::string word, top, mounted_at, type, controllers;  // NOLINT(*-isolate-declaration)
  std::istringstream words(line);
  words >> word >> word >> word >> top >> mounted_at;
  while (word != "-" && words >> word) continue;
  words >> type >> word >> controllers;
  const bool is_v2 = type == "cgroup2";
  if (!is_v2 && !(type == "cgroup" && controller.is_in(controllers))) return HUGE_VAL;

  const fs::path way_down = own_group(root, controller, is_v2).lexically_relative(unescaped(top));
  if (way_down.empty() || *way_down.begin() == "..") return HUGE_VAL;
  fs::path folder = root + unescaped(mounted_at);
  double limit = controller.limit_of_group(folder, is_v2);
  for (const fs::path& name : way_down) {
    limit = std::min(limit, controller.limit_of_group(folder /= name, is_v2));
  }
  return limit;
}

double least_limit(const std::string& root, const Controller& controller) {
  double limit = HUGE_VAL;
  std::ifstream mounts(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    limit = std::min(limit, limit_under_mount(root, controller, line));
  }
  return limit;
}

}  // namespace

double cpu_quota(const std::string& root) { return least_limit(root, {"cpu", quota_of_group}); }

double memory_limit(const std::string& root) {
  return least_limit(root, {"memory", memory_of_group});
}

}  // namespace chaosmap
