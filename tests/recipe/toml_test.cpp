#include "recipe/toml.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <toml++/toml.h>

#include <algorithm>

#include "helpers.h"
#include "recipe/assignments.h"
#include "recipe/repair.h"
#include "recipe/text.h"
#include "support/schema.h"

namespace chaosmap::test {
namespace {

using namespace std::string_view_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

Recipe read(std::string_view text) { return parse_toml(text, "map.toml"); }

std::string repeated(std::string_view piece, std::size_t times) {
  std::string text;
  for (std::size_t i = 0; i < times; ++i) text += piece;
  return text;
}

std::string utf16(std::u16string_view text, std::endian order) {
  std::string bytes;
  for (const char16_t unit : text) {
    std::string pair = {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    if (order == std::endian::little) std::ranges::reverse(pair);
    bytes += pair;
  }
  return bytes;
}

std::string written_with_resolved_step() {
  Recipe recipe = recipe_of({{"l1", "2"}});
  recipe.record_resolved("dt", "0.0125");
  return format_recipe(recipe);
}

TEST(ReadRecipe, TakesTextAsPeopleTypeIt) {
  const std::string expected = format_recipe(recipe_of({{"model", "rods"},
                                                        {"alpha", "pi/2"},
                                                        {"size", "31x17"},
                                                        {"x-range", "-1:1"},
                                                        {"annotate", "true"},
                                                        {"t-max", "1000"}}));
  for (const char* text : {
           R"(model = """rods"""
              alpha = 'pi/2'  # It's a "comment".
              size = [31, 17]
              x-range = ["-1", "1"]
              annotate = true
              t-max = 1_000)",
           R"(Model=RODS
              OMEGA1 = PI / 2  # Bare.
              size = 31 X 17
              x range = -1:1
              annotate = True
              --t_max = "1000")",
           R"(more = {annotate = yes, "t-max" = 1000}
              [Pendulum]
              model = “rods”
              start.alpha = ‘π/2’
              [view.window]
              size = "31×17"
              x_range = [
                -1,  # Left.
                1,
              ])",
       }) {
    EXPECT_EQ(format_recipe(read(text)), expected) << text;
  }
}

TEST(ReadRecipe, TakesFilesAsEditorsSaveThem) {
  for (const std::string& bytes : std::vector<std::string>{
           "\ufeffm1 = 2\r\ntheta = 90°\r\n",
           "m1 = 2 # Heavy.\rtheta = 90°\r",
           "m1 = 2 # Caf\351.\ntheta = \22390\260\224",
           utf16(u"\ufeffm1 = 2 # \U0001F300\r\ntheta = “90°”\r\n", std::endian::little),
           utf16(u"\ufeffm1 = 2\ntheta = 90°", std::endian::big),
           utf16(u"m1 = 2\ntheta = 90°", std::endian::little),
       }) {
    const Recipe recipe = read(bytes);
    EXPECT_EQ(recipe.text("m1"), "2") << quote(bytes);
    EXPECT_EQ(recipe.text("theta"), "90deg") << quote(bytes);
  }
}

TEST(ReadRecipe, RecognisesTheEncodingOfShortFiles) {
  struct Spelling {
    std::string utf8;
    std::u16string utf16;
    std::string windows_1252;
  };
  const std::vector<Spelling> lines = {
      {"theta = 90°", u"theta = 90°", "theta = 90\260"},
      {"beta = 20º/s", u"beta = 20º/s", "beta = 20\272/s"},
      {"size = 640×480", u"size = 640×480", "size = 640\327480"},
      {"g = 9.81 m/s²", u"g = 9.81 m/s²", "g = 9.81 m/s\262"},
      {"dt = 500 µs", u"dt = 500 µs", "dt = 500 \265s"},
      {"model = “rods”", u"model = “rods”", "model = \223rods\224"},
      {"alpha=–1", u"alpha=–1", "alpha=\2261"},
      {"m1 = 2 # Größe", u"m1 = 2 # Größe", "m1 = 2 # Gr\366\337e"},
      {"# One for the hall", u"# One for the hall", "# One for the hall"}};
  Dice dice(5);
  for (int trial = 0; trial < 200; ++trial) {
    Spelling file;
    for (const Spelling& line : lines) {
      if (dice.below(4) != 0) continue;
      const std::string_view end = dice.pick({"\n", "\r\n", "\r"});
      file.utf8.append(line.utf8).append(end);
      file.utf16.append(line.utf16).append(end.begin(), end.end());
      file.windows_1252.append(line.windows_1252).append(end);
    }
    const std::string expected = format_recipe(read("\ufeff" + file.utf8));
    for (const std::string& bytes :
         {file.utf8, file.windows_1252, file.utf8 + "\ufeff# Joined.",
          utf16(file.utf16, std::endian::little), utf16(file.utf16, std::endian::big),
          utf16(u"\ufeff" + file.utf16, std::endian::little),
          utf16(u"\ufeff" + file.utf16, std::endian::big)}) {
      ASSERT_EQ(format_recipe(read(bytes)), expected) << quote(bytes);
    }
  }
}

TEST(ReadAssignments, LeavesValidTomlAsItIs) {
  const std::string text = R"(a."θ'" = ["""
M * (q''' + "x") # 1_0""", '“q’”', 1_0.10, true])";
  for (const std::string& bytes : {text, "\ufeff" + text}) {
    const Assignment assignment = read_assignments(bytes, "map.toml").at(0);
    EXPECT_EQ(assignment.section, "a");
    EXPECT_EQ(assignment.key, "θ'");
    EXPECT_THAT(assignment.texts, ElementsAre("M * (q''' + \"x\") # 1_0", "“q’”", "10.10", "true"));
  }
}

TEST(ReadRecipe, BareNumbersKeepTheirDigits) {
  EXPECT_EQ(read("g = 9.8100000000000000000001").text("g"), "9.8100000000000000000001");
  EXPECT_EQ(read("center = [1.10, -pi]").text("center"), "1.10,-pi");
  EXPECT_EQ(read("center = 1.10, 2").text("center"), "1.10,2");
}

TEST(ReadRecipe, RefusalsNameTheFileTheLineAndTheCause) {
  const std::map<std::string_view, std::string_view> causes = {
      {"m1 = nan", R"(m1 "nan")"},
      {"g = 9,81", "decimal point"},
      {"dt =", R"(cannot read "dt =")"},
      {"[=", "close every quote and bracket"},
      {"palette = #000,#fff\nsize = 8", "put colours in quotes"},
      {"palette = [\"#000\", #FFF]", "put colours in quotes"},
      {"model = \"rods", "close every quote and bracket"},
      {"size = [}", "cannot read"},
      {"[view] é", "cannot read"},
      {"model: rods", "name = value"},
      {"modle = rods", "did you mean model?"},
      {"beta = 2", "each setting once"},
      {"BETA = 2", "already given"},
      {"omega2 = 2", "cannot go with beta"},
      {"m1 = [1, 2]", "single value"},
      {"size = [1, 2, 3]", "two values"},
      {"size = [[1], 2]", "two values"},
      {"output = map.png", "pass --output"},
      {"Threads = 4", "pass --threads"},
      {"format = 0", R"(format "0")"},
      {"resolved.dt = -1", "must be positive"},
      {"resolved.dt = auto", "what auto became"},
      {"resolved.t-max = 5", "above [resolved]"},
  };
  for (const auto& [line, cause] : causes) {
    EXPECT_THAT(refusal(read, fmt::format("# A comment.\r\nbeta = 1\r\n{}\r\n", line)),
                AllOf(StartsWith(R"("map.toml" line 3: )"), HasSubstr(cause)));
  }
}

TEST(ReadRecipe, AStaleDurationIsIgnoredButOneAddedAtTheEndIsRefused) {
  const std::string head = "t-max = 9\n[resolved]\n";
  EXPECT_EQ(read(head + "t-max = 45\nfingerprint = \"0\"").number("t-max"), 9);
  EXPECT_THAT(refusal(read, head + "fingerprint = \"0\"\nt-max = 45"),
              HasSubstr("above [resolved]"));
}

TEST(ReadRecipe, ANewerFormatIsBlamedBeforeTheSettingsThatCameWithIt) {
  EXPECT_THAT(refusal(read, "colour-model = oklab\nformat = 2"), HasSubstr("newer chaosmap"));
}

TEST(ReadRecipe, RefusesBinaryData) {
  EXPECT_THAT(refusal(read, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"sv), HasSubstr("binary data"));
  EXPECT_THAT(refusal(read, std::string(64, '\0')), HasSubstr("binary data"));

  // ICU takes some of these for encodings that it cannot convert, which must not read as no text.
  Dice dice(6);
  for (int trial = 0; trial < 500; ++trial) {
    std::string noise(50, '\0');
    for (char& byte : noise) byte = static_cast<char>(dice.bits());
    noise.front() = 'a';
    ASSERT_NE(refusal(read, noise), "accepted") << quote(noise);
  }
}

TEST(ReadRecipe, HasASizeLimit) {
  std::string text = "m1 = 2 #";
  text.resize(max_recipe_bytes, '.');
  EXPECT_EQ(read(text).text("m1"), "2");
  EXPECT_THAT(refusal(read, text + '.'), HasSubstr("1048576 bytes"));
}

TEST(ReadRecipe, SurvivesDeepNesting) {
  constexpr std::size_t depth = 200'000;
  const std::string dotted = repeated("a.", depth) + "a";
  for (const std::string& text :
       {"a = " + repeated("[", depth), "a = " + repeated("{a=", depth), dotted + " = 1",
        "[" + dotted + "]\na = 1", repeated("'a'.", depth),
        "a = [\"\"\"\n\"\"\", {" + dotted + " = 1}]"}) {
    EXPECT_THROW(read(text), BadInput) << quote(text);
  }
}

TEST(IsSafeToParse, RefusesWhatTomlPlusPlusMishandlesAndPassesValidToml) {
  for (const char* text : {"a = [}", "[=]", "[\r\n", "[#", "[[[", "a = 90°", "a = 9'°'",
                           "a = 1.'°'", "a = 0['°']", "a == '°'", "a = 1979-05-27T:"}) {
    EXPECT_FALSE(is_safe_to_parse(text)) << text;
  }
  for (const char* text :
       {"[a.'θ'] # °\r\nb = [\n  [+1], {}, {c.'θ' = '°', d = []},\n]", "[[a]]"}) {
    EXPECT_TRUE(is_safe_to_parse(text)) << text;
  }
}

TEST(WriteRecipe, SpellsOutWhatAppliesAndNothingElse) {
  const std::string text = format_recipe(
      recipe_of({{"preset", "classic"}, {"span", "π/2"}, {"omega2", "1e-3"}, {"m2", ".5"}}));
  EXPECT_THAT(text, StartsWith("format = 1\n"));
  for (const char* line :
       {R"(model = "rods")", "t-max = 3192.75", "g = 9.81", R"(m2 = ".5")", "omega2 = 1e-3",
        R"(span = "pi/2")", R"(center = "0,0")", R"(dt = "auto")", "annotate = false"}) {
    EXPECT_THAT(text, HasSubstr(fmt::format("\n{}\n", line)));
  }
  for (const char* key : {"preset", "theta", "theta2", "phi", "beta", "x-range", "y-range"}) {
    EXPECT_THAT(text, Not(HasSubstr(fmt::format("\n{} =", key))));
  }
}

TEST(WriteRecipe, KeepsBothAutoAndWhatItBecame) {
  const Recipe recipe = read(written_with_resolved_step());
  EXPECT_TRUE(recipe.is_auto("dt"));
  EXPECT_EQ(recipe.resolved("dt"), "0.0125");
}

TEST(WriteRecipe, AnEditMakesAutoResolveAgainUnlessItOnlyRecolours) {
  const auto step_after = [](std::string_view from, std::string_view to) {
    return read(replace_all(written_with_resolved_step(), from, to)).resolved("dt");
  };
  EXPECT_EQ(step_after("l1 = 2", "l1 = 0.02"), std::nullopt);
  EXPECT_EQ(step_after("fingerprint", "# fingerprint"), std::nullopt);
  EXPECT_EQ(step_after(R"(palette = "auto")", "palette = magma"), "0.0125");
}

std::string random_value(const Setting& setting, Dice& dice) {
  const auto number = [&] {
    return dice.pick({"2", "+3", "04", "5.", ".5", "1E-2", "π/3", "20 °", "π - 1"});
  };
  if (setting.name == "dpi") return std::string(dice.pick({"3E2", "072"}));
  if (setting.name == "tolerance") return std::string(dice.pick({"1E-2", "5 %"}));
  switch (setting.kind) {
    case Setting::Kind::number: return std::string(number());
    case Setting::Kind::integer: return std::to_string(1 + dice.below(16));
    case Setting::Kind::boolean: return std::string(dice.pick({"Yes", "off"}));
    case Setting::Kind::range: return fmt::format("-{} : {}", dice.below(4), number());
    case Setting::Kind::point: return fmt::format("({}, -{})", number(), dice.below(4));
    case Setting::Kind::size: return fmt::format("{} X {}", 1 + dice.below(3), 1 + dice.below(3));
    case Setting::Kind::text: return std::string(dice.pick({"x^2 # \"y\"", "1.50", "Hénon\\n"}));
    case Setting::Kind::color: return std::string(dice.pick({"#C82800", "#0008", "Transparent"}));
    case Setting::Kind::palette: return std::string(dice.pick({"Grey_r", "#000, red 30%, #fff8"}));
    case Setting::Kind::choice: break;
  }
  return std::string(setting.choices[dice.below(setting.choices.size())].name);
}

/// One layer for each setting, so that rivals displace each other instead of clashing.
Recipe random_recipe(Dice& dice) {
  Recipe recipe = blank_recipe();
  for (int layer = 0; layer < 12; ++layer) {
    const Setting& setting =
        pendulum_schema().settings()[dice.below(pendulum_schema().settings().size())];
    recipe.override_with(recipe_of({{setting.name, random_value(setting, dice)}}));
  }
  recipe.record_resolved("dt", "1/128");
  return recipe;
}

TEST(RecipeProperty, WrittenTextIsStrictAsciiTomlThatReadsBackTheSame) {
  Dice dice(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Recipe recipe = random_recipe(dice);
    const std::string text = format_recipe(recipe);
    SCOPED_TRACE(text);
    ASSERT_TRUE(
        std::ranges::all_of(text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
    ASSERT_EQ(toml::parse(text)["format"].value<int>(), recipe_format);

    const Recipe again = read(text);
    for (const Setting& setting : pendulum_schema().settings()) {
      ASSERT_EQ(again.has(setting.name), recipe.applies(setting.name)) << setting.name;
      ASSERT_EQ(again.resolved(setting.name), recipe.resolved(setting.name)) << setting.name;
    }
    ASSERT_EQ(format_recipe(again), text);
  }
}

TEST(RecipeProperty, DamagedTextIsReadOrRefusedInOneLine) {
  const std::string original = written_with_resolved_step();
  Dice dice(4);
  int accepted = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = original;
    for (std::size_t edits = 1 + dice.below(3); edits > 0; --edits) {
      text.replace(dice.below(text.size()), dice.below(4),
                   dice.pick({"", "\n", "\n[", "[", "]", "{", "}", "=", ",", ".", "#", "\"", "'''",
                              "\\", "-", "9", "é", "\xff"}));
    }
    const std::string message = refusal(read, text);
    if (message == "accepted") {
      ++accepted;
    } else {
      ASSERT_THAT(message, AllOf(StartsWith(R"("map.toml")"), Not(HasSubstr("\n")))) << text;
    }
  }
  EXPECT_GT(accepted, 50);
}

}  // namespace
}  // namespace chaosmap::test
