#include <string>

#include "cli/program.h"

namespace chaosmap::test {
namespace {

using Threads = Program;

TEST_F(Threads, AnImpossibleNumberInTheEnvironmentIsIgnored) {
  const std::string work =
      "chaosmap devices && "
      "chaosmap render -q --size 260x2 --samples 2 --t-max 1 --data s.zarr -o a.png && "
      "chaosmap render -q --size 260x2 --samples 2 --t-max 1 --data s.zarr -o b.dzi && "
      "chaosmap recolor -q s.zarr --size 100x1 -o c.png && "
      "chaosmap trace -q --theta 2 --t-max 1 -o d.png && "
      "chaosmap animate swing -q --theta 2 --frames 2 --size 16 -o film/ && "
      "find . -name '*.png' | sort | xargs cksum && rm -r ./*";
  const Result usual = shell("unset OMP_NUM_THREADS; " + work);
  ASSERT_EQ(usual.status, 0) << usual.err;
  // OpenMP reports the second as 0.
  for (const char* count : {"100000", "4294967296"}) {
    const Result result = shell(std::string("export OMP_NUM_THREADS=") + count + "; " + work);
    EXPECT_EQ(result.status, 0) << count << result.err;
    EXPECT_EQ(result.out, usual.out) << count;
  }
}

TEST_F(Threads, APossibleNumberInTheEnvironmentIsFollowed) {
  EXPECT_THAT(shell("OMP_NUM_THREADS=301 chaosmap devices").out,
              testing::HasSubstr(" 301 threads"));
}

}  // namespace
}  // namespace chaosmap::test
