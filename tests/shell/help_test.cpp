#include <fmt/format.h>

#include "recipe/settings.h"
#include "shell/terminal.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Le;
using testing::SizeIs;
using testing::StartsWith;

class Help : public Terminal {
 protected:
  std::vector<std::string> commands() const {
    const auto names = lines(R"(chaosmap --help | sed -n 's/^  \([a-z]*\)  .*/\1/p')");
    EXPECT_THAT(names, testing::IsSupersetOf({"render", "uncertainty", "manual"}));
    return names;
  }
};

TEST_F(Help, FitsAHundredColumnsAndGivesExamples) {
  std::vector<std::string> subjects = commands();
  subjects.emplace_back("");
  for (const std::string& subject : subjects) {
    SCOPED_TRACE(subject);
    const auto help = lines("chaosmap " + subject + " --help");
    EXPECT_THAT(help, Each(SizeIs(Le(100))));
    EXPECT_THAT(help, Contains(StartsWith("Usage: chaosmap " + subject)));
    EXPECT_THAT(help, Contains("Examples:"));
  }
}

TEST_F(Help, ComesForNoArgumentsAndForTheWordItself) {
  const std::string help = succeed("--help").out;
  EXPECT_EQ(succeed("").out, help);
  EXPECT_EQ(succeed("help").out, help);
  EXPECT_EQ(succeed("help render").out, succeed("render --help").out);
}

TEST_F(Help, GivesEachSettingUnderItsGroupWithItsUnitAndDefault) {
  const std::string help = lines("chaosmap render --help | xargs -d '\\n' | tr -s ' '").at(0);
  for (const Setting& setting : pendulum_schema().settings()) {
    const std::string group = help.substr(help.find(fmt::format(" {}: --", setting.group)));
    std::string meaning(setting.help);
    if (!setting.unit.empty()) meaning += fmt::format(", in {}", setting.unit);
    if (!setting.default_text.empty() && setting.kind != Setting::Kind::boolean) {
      meaning += fmt::format(" [{}]", setting.default_text);
    }
    EXPECT_THAT(group, HasSubstr(meaning));
  }
}

TEST_F(Help, TheVersionNamesEveryBackEndThatTheMachineOffers) {
  const auto version = lines("chaosmap --version");
  ASSERT_THAT(version, ElementsAre(testing::MatchesRegex("chaosmap [0-9]+\\.[0-9]+\\.[0-9]+"),
                                   StartsWith("cpu "), StartsWith("cuda "), StartsWith("mpi ")));
  const std::string devices = succeed("devices").out;
  put("devices", devices);
  EXPECT_THAT(version[1], testing::EndsWith(lines("sed -n 's/.*sets: //p' devices").at(0)));
  EXPECT_EQ(version[2].ends_with("not built"), devices.find("has no CUDA") != std::string::npos);
  EXPECT_EQ(version[3].ends_with("not built"),
            !std::filesystem::exists(CHAOSMAP_BINARY_DIR "/libchaosmap_mpi.so"));
}

TEST_F(Help, AnInstructionSetThatWasBuiltButIsNotHereIsRefusedAsSuch) {
  const auto lacking = lines(
      "words() { grep ^cpu | grep -oE '[a-z0-9]+' | sort -u; }; comm -23 "
      "<(chaosmap --version | words) <(chaosmap devices | words)");
  if (lacking.empty()) GTEST_SKIP() << "this CPU has them all";
  for (const std::string& isa : lacking) expect_refusal("render --isa " + isa, {isa, "lacks"});
}

TEST_F(Help, TheManualSetsCleanlyAndHasEveryFlagAndExample) {
  if (!has("groff")) GTEST_SKIP() << "it needs groff";
  lines("chaosmap manual | groff -man -ww -z -Tutf8");
  lines("chaosmap manual | groff -man -ww -Tutf8 -P-cbou -rLL=200n >manual");
  const std::string manual = file("manual");
  for (const std::string& command : commands()) {
    EXPECT_THAT(manual, HasSubstr("\n   chaosmap " + command + " "));
    for (const std::string& quoted :
         lines("chaosmap " + command + " --help | grep -oE -- '--[a-z0-9-]+|^  chaosmap .*'")) {
      EXPECT_THAT(manual, HasSubstr(quoted));
    }
  }
}

TEST_F(Help, ASwitchTakesATruthValue) {
  EXPECT_THAT(succeed("devices --json=no").out, StartsWith("cpu"));
  EXPECT_THAT(succeed("devices --json=no --json").out, StartsWith("{"));
  expect_refusal("devices --json=maybe", {"--json", "maybe"});
}

}  // namespace
}  // namespace chaosmap::test
