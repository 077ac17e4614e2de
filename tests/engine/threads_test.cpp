#include "base/threads.h"

#include <gtest/gtest.h>
#include <omp.h>

#include <cmath>
#include <map>
#include <string>

#include "base/cgroup.h"
#include "base/parallel.h"
#include "support/scratch.h"

namespace chaosmap::test {
namespace {

/// On a machine that has these mounts and this /proc/self/cgroup, and these files in
/// /sys/fs/cgroup.
double limit_with(const std::string& mounts, const std::string& groups,
                  const std::map<std::string, std::string>& files,
                  double (*limit)(const std::string&) = cpu_quota) {
  const Scratch root;
  const auto put = [&](const std::string& name, const std::string& text) {
    create_directories((root / name).parent_path());
    write_file(root / name, text + "\n");
  };
  put("proc/self/mountinfo", "21 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n" + mounts);
  put("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) put("sys/fs/cgroup/" + name, text);
  return limit(root.path());
}

constexpr const char* v2_mount =
    "30 23 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";

std::string v1_mounts(const std::string& top) {
  return "36 30 0:32 " + top + " /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n" +
         "37 30 0:33 " + top + " /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n" +
         "38 30 0:34 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw";
}

TEST(CpuQuota, IsTheLeastOnTheWayToTheOwnGroupInVersion2) {
  EXPECT_EQ(limit_with(v2_mount, "0::/", {{"cpu.max", "150000 100000"}}), 1.5);
  for (const std::string tightest : {"", "pod/", "pod/a:b/"}) {
    std::map<std::string, std::string> files{{"cpu.max", "max 100000"},
                                             {"pod/cpu.max", "800000 100000"},
                                             {"pod/a:b/cpu.max", "max 100000"},
                                             {"pod/other/cpu.max", "1000 100000"}};
    files[tightest + "cpu.max"] = "150000 50000";
    EXPECT_EQ(limit_with(v2_mount, "0::/pod/a:b", files), 3) << tightest;
  }
}

TEST(CpuQuota, IsTheLeastOnTheWayToTheOwnGroupInVersion1) {
  EXPECT_EQ(limit_with(v1_mounts("/"), "5:cpuset:/other\n4:cpu,cpuacct:/pod/own\n0::/",
                       {{"cpu,cpuacct/pod/cpu.cfs_quota_us", "50000"},
                        {"cpu,cpuacct/pod/cpu.cfs_period_us", "100000"},
                        {"cpu,cpuacct/pod/own/cpu.cfs_quota_us", "-1"},
                        {"cpu,cpuacct/pod/own/cpu.cfs_period_us", "100000"}}),
            0.5);
}

TEST(CpuQuota, IsFoundWhereAContainerSeesOnlyItsOwnPartOfTheTree) {
  const std::string mounts = v1_mounts(R"(/docker/a\134x2d\040b)");
  const std::map<std::string, std::string> files{{"cpu,cpuacct/cpu.cfs_quota_us", "400000"},
                                                 {"cpu,cpuacct/cpu.cfs_period_us", "100000"},
                                                 {"cpu,cpuacct/job/cpu.cfs_quota_us", "200000"},
                                                 {"cpu,cpuacct/job/cpu.cfs_period_us", "100000"}};
  EXPECT_EQ(limit_with(mounts, R"(4:cpu,cpuacct:/docker/a\x2d b)", files), 4);
  EXPECT_EQ(limit_with(mounts, R"(4:cpu,cpuacct:/docker/a\x2d b/job)", files), 2);
  EXPECT_EQ(limit_with(mounts, "4:cpu,cpuacct:/docker/other", files), HUGE_VAL);
}

TEST(CpuQuota, IsInfiniteWhereNoneCanBeRead) {
  EXPECT_EQ(cpu_quota(Scratch().path()), HUGE_VAL);
  for (const char* text : {"max 100000", "", "0 100000", "100000 0", "100000"}) {
    EXPECT_EQ(limit_with(v2_mount, "0::/", {{"cpu.max", text}}), HUGE_VAL) << text;
  }
}

TEST(MemoryLimit, IsTheLeastOnTheWayToTheOwnGroupInEitherVersion) {
  EXPECT_EQ(limit_with(v2_mount, "0::/job/step",
                       {{"job/memory.max", "4096"}, {"job/step/memory.max", "max"}}, memory_limit),
            4096);
  EXPECT_EQ(limit_with(v2_mount, "0::/", {{"memory.max", "max"}}, memory_limit), HUGE_VAL);
  EXPECT_EQ(limit_with("36 30 0:32 / /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory",
                       "5:cpu:/other\n4:memory:/job",
                       {{"memory/memory.limit_in_bytes", "9223372036854771712"},
                        {"memory/job/memory.limit_in_bytes", "8192"}},
                       memory_limit),
            8192);
}

TEST(Threads, ALoopTakesAsManyAsWereChosenIfThatIsPossible) {
  const int usual = omp_get_max_threads();
  const auto team_after = [](int chosen) {
    omp_set_num_threads(chosen);
    int team = 0;
    parallel_for(2, [&](std::int64_t i) {
      if (i == 0) team = omp_get_num_threads();
    });
    return team;
  };
  const int processors = omp_get_num_procs();
  EXPECT_EQ(team_after(1), 1);
  EXPECT_EQ(team_after(processors + 1), processors + 1);
  EXPECT_EQ(team_after(100'000), std::min(processors, quota_threads()));
  omp_set_num_threads(usual);
}

}  // namespace
}  // namespace chaosmap::test
