#include "base/threads.h"

#include <omp.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace chaosmap {
namespace {

bool is_a_thread_count(int count) { return count >= 1 && count <= max_threads; }

namespace fs = std::filesystem;

bool lists_cpu(const std::string& controllers) {
  return ("," + controllers + ",").find(",cpu,") != std::string::npos;
}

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
fs::path own_group(const std::string& root, bool is_v2) {
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    if (is_v2 ? number == "0" : lists_cpu(controllers)) return path;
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

/// A line is "ID PARENT DEVICE GROUP FOLDER OPTIONS... - TYPE SOURCE CONTROLLERS". In a container,
/// the group that is mounted at the folder may be any of those above the process.
double quota_under_mount(const std::string& root, const std::string& line) {
  std::string word, top, mounted_at, type, controllers;  // NOLINT(*-isolate-declaration)
  std::istringstream words(line);
  words >> word >> word >> word >> top >> mounted_at;
  while (word != "-" && words >> word) continue;
  words >> type >> word >> controllers;
  const bool is_v2 = type == "cgroup2";
  if (!is_v2 && !(type == "cgroup" && lists_cpu(controllers))) return HUGE_VAL;

  const fs::path way_down = own_group(root, is_v2).lexically_relative(unescaped(top));
  if (way_down.empty() || *way_down.begin() == "..") return HUGE_VAL;
  fs::path folder = root + unescaped(mounted_at);
  double quota = quota_of_group(folder, is_v2);
  for (const fs::path& name : way_down) {
    quota = std::min(quota, quota_of_group(folder /= name, is_v2));
  }
  return quota;
}

}  // namespace

int default_threads() {
  const int available = std::min(omp_get_num_procs(), quota_threads());
  const int asked = omp_get_max_threads();
  if (!is_a_thread_count(asked)) return available;
  const char* variable = std::getenv("OMP_NUM_THREADS");
  const bool is_named = variable != nullptr && std::strtol(variable, nullptr, 10) == asked;
  return is_named ? asked : std::min(asked, available);
}

int team_threads() {
  const int asked = omp_get_max_threads();
  // Until it is told otherwise, OpenMP takes one thread for each processor.
  return is_a_thread_count(asked) && asked != omp_get_num_procs() ? asked : default_threads();
}

int quota_threads() {
  // The quota is rounded up, or a part of it would go unused.
  static const int threads =
      static_cast<int>(std::ceil(std::min<double>(cpu_quota("/"), max_threads)));
  return threads;
}

double cpu_quota(const std::string& root) {
  double quota = HUGE_VAL;
  std::ifstream mounts(root + "/proc/self/mountinfo");
  for (std::string line; std::getline(mounts, line);) {
    quota = std::min(quota, quota_under_mount(root, line));
  }
  return quota;
}

}  // namespace chaosmap
