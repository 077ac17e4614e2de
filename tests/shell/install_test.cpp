#include "shell/terminal.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Installation : public Terminal {
 protected:
  /// The program under `prefix` works, and its completions and every notice are beside it.
  void expect_working(const std::string& prefix, const std::string& zsh_folder) const {
    lines("cd '" + prefix + "'; zsh=" + zsh_folder + R"sh(
      bin/chaosmap render -q --backend cpu --size 8 --t-max 1 --annotate -o "$OLDPWD/map.png"
      chaosmap completion bash | cmp - share/bash-completion/completions/chaosmap
      chaosmap completion fish | cmp - share/fish/vendor_completions.d/chaosmap.fish
      chaosmap completion zsh | cmp - share/zsh/$zsh/_chaosmap
      chaosmap manual | cmp - <(zcat -f share/man/man1/chaosmap.1*)
      cd share/doc/chaosmap
      diff <(grep -oE 'licenses/[^)`]+' NOTICE.md | sort -u) <(ls licenses/* | sort) >&2
    )sh");
    EXPECT_THAT(file("map.png"), testing::StartsWith("\x89PNG"));
  }
};

TEST_F(Installation, WorksUnderAnyPrefix) {
  lines("'" CHAOSMAP_CMAKE "' --install '" CHAOSMAP_BINARY_DIR
        "' --component runtime --prefix 'my programs'");
  expect_working("my programs", "site-functions");
}

TEST_F(Installation, TheDebianPackageWorksAndDoesNotNeedMpi) {
  if (!has("dpkg-shlibdeps")) GTEST_SKIP() << "it needs dpkg-dev";
  const Result packed =
      shell("umask 077; '" CHAOSMAP_CPACK "' --config '" CHAOSMAP_BINARY_DIR "/CPackConfig.cmake'");
  ASSERT_EQ(packed.status, 0) << packed.err;
  lines("dpkg-deb --extract chaosmap_*.deb root");
  expect_working("root/usr", "vendor-completions");

  EXPECT_THAT(lines("dpkg-deb --field chaosmap_*.deb Depends").at(0),
              AllOf(HasSubstr("libstdc++6 (>= "), Not(HasSubstr("mpi"))));
  EXPECT_THAT(lines("dpkg-deb --field chaosmap_*.deb"), Contains("Recommends: ffmpeg"));
  EXPECT_THAT(lines("find root/usr ! -type l ! -perm -o=r"), testing::IsEmpty());
}

}  // namespace
}  // namespace chaosmap::test
