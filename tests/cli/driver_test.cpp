// The program on a machine that has an NVIDIA driver but no GPU.

#include <string>

#include "cli/program.h"

namespace chaosmap::test {
namespace {

using testing::HasSubstr;

class Driver : public Program {
 protected:
  /// What a render says beside mock_driver.cpp, with no simulator preloaded.
  std::string render(const std::string& arguments, int cuda_version = 99000) const {
    const Result result = shell("LD_PRELOAD= MOCK_CUDA_VERSION=" + std::to_string(cuda_version) +
                                " LD_LIBRARY_PATH=\"$(dirname \"$(which "
                                "chaosmap)\")\"/tests/cli/mock_driver:$LD_LIBRARY_PATH"
                                " chaosmap render " +
                                arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.err;
  }
};

TEST_F(Driver, IsNotInitialisedForASmallMap) {
  EXPECT_THAT(render("--size 8"), testing::AllOf(HasSubstr("quicker for this than starting CUDA"),
                                                 testing::Not(HasSubstr("initialised"))));
}

TEST_F(Driver, OneThatIsTooOldIsExplained) {
  EXPECT_THAT(
      render("--map energy-error --t-max 3 --size 160 --center 1,1 --isa scalar --threads 1",
             11040),
      testing::AllOf(HasSubstr("driver supports CUDA 11.4"), HasSubstr("update the driver")));
}

TEST_F(Driver, TheMirrorIsNotGivenUpForAGpuThatFailsToStart) {
  const std::string store = "--size 2100 --t-max 2 --threads 1 --data ";
  const std::string said = render(store + "auto.zarr");
  EXPECT_THAT(said, testing::AllOf(HasSubstr("initialised"), HasSubstr("not CUDA")));
  const auto steps = [](const std::string& summary) {
    const std::size_t begin = summary.find("\nwork ");
    return summary.substr(begin, summary.find(',', begin) - begin);
  };
  EXPECT_EQ(steps(said), steps(render(store + "cpu.zarr --backend cpu")));
}

}  // namespace
}  // namespace chaosmap::test
