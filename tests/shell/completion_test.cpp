#include <fmt/format.h>

#include "shell/terminal.h"

namespace chaosmap::test {
namespace {

class Completion : public Terminal, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override {
    if (!has(GetParam()) || !has("script")) GTEST_SKIP() << "it needs script and " << GetParam();
    put("completion", succeed("completion " + GetParam()).out);
    put("poster.npy", "");
  }

  /// Expects `chaosmap TYPED` and a press of Tab to give `chaosmap WANTED`, for each pair.
  void expect(const std::vector<std::pair<std::string, std::string>>& cases) const {
    std::string keys;
    std::vector<std::string> expected;
    for (const auto& [typed, wanted] : cases) {
      keys += GetParam() == "fish" ? "press_tab '" + typed + "'\n" : "chaosmap " + typed + "\t\n";
      expected.push_back(wanted);
    }
    EXPECT_EQ(GetParam() == "fish" ? ask_fish(keys) : type_at_terminal(keys), expected);
  }

 private:
  std::vector<std::string> type_at_terminal(const std::string& keys) const {
    const bool zsh = GetParam() == "zsh";
    put("keys", fmt::format("{}source completion; chaosmap() {{ echo \"$*\" >>lines; }}\n{}exit\n",
                            zsh ? "autoload compinit; compinit -uD; " : "", keys));
    return lines(fmt::format(
        "HOME=$PWD INPUTRC=/dev/null TERM=dumb script -qc '{}' /dev/null <keys >screen; cat lines",
        zsh ? "zsh -f" : "bash --norc"));
  }

  /// Fish would question a terminal, but it tells what it would offer.
  std::vector<std::string> ask_fish(const std::string& keys) const {
    put("keys", R"(source completion
      function press_tab
        set offers (complete -C "chaosmap $argv" | string split -f 1 \t)
        set word (string split ' ' -- $argv)[-1]
        set offers (string match -- "$word*" $offers)
        test (count $offers) = 1; or set offers $word
        string join -- ' ' (string split ' ' -- $argv)[..-2] $offers
        true
      end
    )" + keys);
    return lines("HOME=$PWD fish --no-config keys");
  }
};

TEST_P(Completion, KnowsCommandsAndTheirOwnFlags) {
  expect({{"unc", "uncertainty"},
          {"--v", "--version"},
          {"render --pal", "render --palette"},
          {"render -q --no-an", "render -q --no-annotate"},
          {"trace --cs", "trace --csv"},
          {"render --cs", "render --cs"}});
}

TEST_P(Completion, KnowsChoices) {
  expect({{"render --palette vi", "render --palette viridis"},
          {"render --palette=vi", "render --palette=viridis"},
          {"render --x-range -1:1 --x dam", "render --x-range -1:1 --x damping"},
          {"bench --backend cu", "bench --backend cuda"},
          {"render --dt a", "render --dt auto"},
          {"animate sweep --vary dam", "animate sweep --vary damping"},
          {"animate sweep --vary pal", "animate sweep --vary pal"},
          {"render --system magn", "render --system magnetic"},
          {"trace --set g=1 --sy", "trace --set g=1 --system"},
          {"systems duf", "systems duffing"},
          {"completion z", "completion zsh"}});
}

TEST_P(Completion, OffersFilesOnlyWhereTheyBelong) {
  expect({{"render --recipe pos", "render --recipe poster.npy"},
          {"trace -o pos", "trace -o poster.npy"},
          {"recolor pos", "recolor poster.npy"},
          {"recolor -q pos", "recolor -q poster.npy"},
          {"render --t-max pos", "render --t-max pos"},
          {"render pos", "render pos"}});
}

INSTANTIATE_TEST_SUITE_P(Shells, Completion, testing::Values("bash", "zsh", "fish"),
                         [](const auto& test) { return test.param; });

TEST_F(Terminal, CompletionIsRefusedForOtherShells) {
  expect_refusal("completion", {"bash|zsh|fish"});
  expect_refusal("completion tcsh", {"tcsh", "bash, zsh or fish"});
  expect_refusal("completion bash zsh", {"zsh"});
}

}  // namespace
}  // namespace chaosmap::test
