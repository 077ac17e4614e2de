// Recipes that have a [system] table.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>

#include "helpers.h"
#include "recipe/text.h"
#include "recipe/toml.h"
#include "support/schema.h"
#include "system/lagrangian/gallery.h"
#include "system/start.h"

namespace chaosmap::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// It has every key, and names that settings have too, or that differ only in case or by a `_`.
constexpr std::string_view every_key = R"-(t-max = 5
[system]
name = "Hénon's \"cart\" 🛒"
coordinates = ["x", "Theta", "y"]
angles = ["Theta"]
parameters = { size = 2, M = 3, m = "M/2", a_b = 0.12345678901234567890123, format = "pi/2" }
let = { z = "y + w", w = "sin(Theta)" }
lagrangian = """
M*x_dot^2 + m*z_dot^2
  + Theta_dot^2"""
dissipation = "a_b*x_dot^2"
forces = { y = "cos(t)", x = 1 }
constraints = ["y - x"]
events = [{ name = "out", when = "x > size" }, { name = "back", when = "x < 0" }]
period = "2*pi"
draw = [["0", "0"], ["x", "z"]]

[set]
M = "size^2"
Theta = "120deg"
p_y = 1.50
)-";

Recipe read_system(std::string_view text) { return parse_toml(text, "mine.toml"); }

Recipe with_value(std::string_view name, std::string_view value) {
  Recipe recipe = read_system(every_key);
  recipe.set_value(name, value);
  return recipe;
}

TEST(SystemRecipe, KeepsEveryListInOrderAndEveryDigit) {
  const SystemTable expected{.name = "Hénon's \"cart\" 🛒",
                             .coordinates = {"x", "Theta", "y"},
                             .angles = {"Theta"},
                             .parameters = {{"size", "2"},
                                            {"M", "3"},
                                            {"m", "M/2"},
                                            {"a_b", "0.12345678901234567890123"},
                                            {"format", "pi/2"}},
                             .let = {{"z", "y + w"}, {"w", "sin(Theta)"}},
                             .lagrangian = "M*x_dot^2 + m*z_dot^2\n  + Theta_dot^2",
                             .dissipation = "a_b*x_dot^2",
                             .forces = {{"y", "cos(t)"}, {"x", "1"}},
                             .constraints = {"y - x"},
                             .events = {{"out", "x > size"}, {"back", "x < 0"}},
                             .period = "2*pi",
                             .draw = {{"0", "0"}, {"x", "z"}}};
  EXPECT_TRUE(*read_system(every_key).schema()->table() == expected);
}

TEST(SystemRecipe, TakesAFileAsPeopleTypeAndSaveIt) {
  const std::string typed =
      R"-(T_max = 5 # Bare values, curly quotes, and braces over several lines.
[System]
name = 'Hénon'
Coordinates = [x, “Theta”, y]
angles = Theta
parameters = {
  size = 2, M = 3,
  m = M/2
  a_b = 0.12345678901234567890123, format = pi/2,
}
lagrangian = """
M*x_dot^2 + m*z_dot^2
  + Theta_dot^2"""
dissipation = a_b*x_dot^2
forces.y = cos(t)
forces.x = 1
constraints = [y − x]
period = 2*pi
draw = [
  [0, 0],
  [x, z],
]
[system.let]
z = y + w
w = sin(Theta)
[[system.events]]
when = x > size
name = out
[[system.events]]
name = back
when = x < 0
[SET]
M = size^2
Theta = 120°
p_y = 1.50
)-";
  const std::string expected =
      format_recipe(read_system(replace_all(every_key, R"('s \"cart\" 🛒)", "")));
  EXPECT_EQ(format_recipe(read_system(typed)), expected);
  EXPECT_EQ(format_recipe(read_system("\ufeff" + replace_all(typed, "\n", "\r\n"))), expected);
}

TEST(SystemRecipe, IsWrittenAsStrictAsciiTomlThatReadsBackTheSame) {
  std::vector<std::string> texts{std::string(every_key)};
  for (const std::string& name : lagrangian::gallery_names()) {
    texts.push_back(lagrangian::gallery_text(name));
  }
  for (const std::string& text : texts) {
    const Recipe recipe = read_system(text);
    const std::string written = format_recipe(recipe);
    SCOPED_TRACE(written);
    ASSERT_TRUE(
        std::ranges::all_of(written, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
    ASSERT_TRUE(toml::parse(written)["system"]["coordinates"].is_array());
    const Recipe again = read_system(written);
    ASSERT_TRUE(*again.schema()->table() == *recipe.schema()->table());
    ASSERT_EQ(again.fingerprint(), recipe.fingerprint());
    ASSERT_EQ(format_recipe(again), written);
  }
}

TEST(SystemRecipe, MayHaveAsManyDecimalsAsParameters) {
  std::string table =
      "[system]\ncoordinates = ['x']\nlagrangian = 'x_dot^2'\n[system.parameters]\n";
  std::string values = "[set]\n";
  for (int i = 0; i < 500; ++i) {
    table += fmt::format("a{} = 0.5\n", i);
    values += fmt::format("a{} = 1.5\n", i);
  }
  EXPECT_EQ(start_of(read_system(format_recipe(read_system(table + values)))).at(501).hi, 1.5);
}

TEST(SystemRecipe, NamesAreCaseSensitiveAndApartFromTheSettings) {
  Recipe recipe = with_value("size", "7");
  recipe.set("size", "64");
  recipe.set("x", "m");
  recipe.set("y", "x");
  EXPECT_EQ(recipe.text("set.size"), "7");
  EXPECT_EQ(recipe.text("size"), "64");
  EXPECT_EQ(recipe.on_axis("x").name, "set.m");
  EXPECT_EQ(recipe.on_axis("y").name, "set.x");
  EXPECT_TRUE(recipe.applies("set.M"));
  EXPECT_FALSE(recipe.applies("set.m"));
  EXPECT_EQ(recipe.schema()->find_own_first("size").name, "set.size");
  EXPECT_EQ(recipe.schema()->find_own_first("T_max").name, "t-max");

  EXPECT_THAT(refusal(with_value, "theta", "1"), HasSubstr("did you mean Theta?"));
  EXPECT_THAT(refusal(with_value, "a-b", "1"), HasSubstr("did you mean a_b?"));
  EXPECT_THAT(refusal([&] { recipe.with("x", "theta"); }), HasSubstr("did you mean Theta?"));
  EXPECT_THAT(refusal([&] { recipe.set("M", "1"); }), HasSubstr("--set M=VALUE"));
  EXPECT_THAT(refusal([&] { recipe.set("model", "rods"); }), HasSubstr("--set NAME=VALUE"));
  EXPECT_THAT(refusal([] { blank_recipe().set_value("g", "1"); }), HasSubstr("--system"));
}

TEST(SystemRecipe, AValueIsANumberOrAFormulaOfParameters) {
  for (const char* number : {"120deg", "2pi/3", "π/2", "9.1 cm", "2m", "sqrt(2)", "1E-3", "50Hz"}) {
    const Recipe recipe = with_value("size", number);
    EXPECT_FALSE(recipe.is_formula("set.size")) << number;
    EXPECT_EQ(start_of(recipe).at(6), parse_wide(number)) << number;
  }
  for (const char* formula : {"2*m", "M / (m + 1)", "2^10", "-a_b"}) {
    const Recipe recipe = read_system(format_recipe(with_value("size", formula)));
    EXPECT_TRUE(recipe.is_formula("set.size")) << formula;
    EXPECT_EQ(recipe.text("set.size"), formula);
  }
  const std::map<std::string_view, std::string_view> causes = {{"x + 1", "x is not a parameter"},
                                                               {"2*(M", "never closed"},
                                                               {"sise", "did you mean size?"},
                                                               {"1/0", "divide by zero"},
                                                               {"9,81", "decimal point"},
                                                               {"nan", "unknown name"},
                                                               {"", "empty"}};
  for (const auto& [value, cause] : causes) {
    EXPECT_THAT(refusal(with_value, "m", value), AllOf(StartsWith("set.m"), HasSubstr(cause)));
  }
  EXPECT_THAT(refusal(with_value, "Theta", "2cm"), HasSubstr("this is an angle"));
}

TEST(SystemRecipe, AMomentumAndItsRateAreRivals) {
  Recipe recipe = with_value("y_dot", "2");
  EXPECT_FALSE(recipe.has("set.p_y"));
  EXPECT_THAT(refusal([&] { recipe.set_value("p_y", "1"); }), HasSubstr("cannot go with"));
}

TEST(SystemRecipe, DefaultAxesAndMapFollowFromTheTable) {
  const auto defaults = [](std::string_view lines) {
    const Recipe recipe = read_system(fmt::format("[system]\nlagrangian = 'a_dot^2'\n{}", lines));
    return fmt::format("{} {} {}", recipe.text("x"), recipe.text("y"), recipe.text("map"));
  };
  const std::string events = "\nevents = [{ name = 'e', when = 'a > 1' }]";
  EXPECT_EQ(defaults("coordinates = ['a']"), "a a_dot lyapunov");
  EXPECT_EQ(defaults("coordinates = ['b', 'a', 'c']" + events), "b a event");
  EXPECT_EQ(defaults("coordinates = ['a']\nangles = ['a']" + events), "a a_dot flip");
  for (const char* map : {"flip", "event", "outcome", "tension"}) {
    EXPECT_THAT(refusal(defaults, fmt::format("coordinates = ['a']\n[view]\nmap = '{}'", map)),
                HasSubstr("must be lyapunov"));
  }
}

TEST(SystemRecipe, TheFingerprintFollowsTheTableAndTheValues) {
  const std::string fingerprint = read_system(every_key).fingerprint();
  EXPECT_NE(read_system(replace_all(every_key, "cos(t)", "sin(t)")).fingerprint(), fingerprint);
  EXPECT_NE(with_value("m", "1").fingerprint(), fingerprint);
  EXPECT_EQ(with_value("size", "2").fingerprint(), fingerprint);
}

TEST(SystemRecipe, SettingsCarryOverToAnotherSystemByName) {
  Recipe edited = read_system(replace_all(every_key, "cos(t)", "sin(t)"));
  const SharedSchema schema = edited.schema();
  edited.override_with(with_value("m", "M + 1").with("x", "a_b"));
  EXPECT_EQ(edited.schema(), schema);
  EXPECT_EQ(edited.text("set.m"), "M + 1");
  EXPECT_EQ(edited.text("x"), "a_b");

  Recipe other = read_system(lagrangian::gallery_text("duffing"));
  EXPECT_THAT(refusal([&] { other.override_with(edited); }), HasSubstr("is no parameter"));
}

TEST(SystemRecipe, SectionsOfTheseNamesMayStillHoldThePendulumsSettings) {
  const Recipe recipe =
      read_system("[system]\nm1 = 2\n[system.parameters]\ng = 3\n[set]\nalpha = 4");
  EXPECT_EQ(format_recipe(recipe),
            format_recipe(recipe_of({{"m1", "2"}, {"g", "3"}, {"alpha", "4"}})));
}

TEST(SystemRecipe, RefusalsNameTheFileTheLineAndThePlace) {
  const std::map<std::string_view, std::string_view> causes = {
      {"disipation = 'x_dot^2'", "did you mean dissipation?"},
      {"t-max = 3", "settings go above [system]"},
      {"Lagrangian = '1'", "given twice"},
      {"dissipation = 'x_dot^2 + xdot'", R"(dissipation, column 11, at "xdot": unknown name)"},
      {"let = { a = '2*(x + 1' }", "let.a, column 3"},
      {"let = { a = 'b', b = 'a' }", "circle"},
      {"let = 'a'", "let must have the form"},
      {"parameters = { t = 1 }", "reserved"},
      {"parameters = { k = [1, 2] }", "parameters must have the form"},
      {"parameters = { k = '2 m' }", "parameters.k, column 3"},
      {"angles = ['X']", "did you mean x?"},
      {"angles = [['x']]", "angles must have the form"},
      {"forces = { z = '1' }", "not a coordinate"},
      {"constraints = ['x = y']", "constraint 1, column 3"},
      {"events = ['x > 1']", "events must have the form"},
      {"events = [{ name = 'e', if = 'x > 1' }]", "when = "},
      {"events = [{ name = 'e', when = 'x' }]", "expected < or >"},
      {R"(name = "a\u001b[2J")", "one line"},
      {"draw = ['x', 'y']", "draw must have the form"},
      {"period = 'x'", "not a parameter"}};
  for (const auto& [line, cause] : causes) {
    const std::string text =
        fmt::format("[system]\ncoordinates = ['x', 'y']\nlagrangian = 'x_dot^2'\n{}\n", line);
    EXPECT_THAT(refusal(read_system, text), AllOf(StartsWith(R"("mine.toml" line 4: )"),
                                                  HasSubstr(cause), Not(HasSubstr("\n"))));
  }
  EXPECT_THAT(refusal(read_system, "[system]\ncoordinates = ['x']"), HasSubstr("lacks its lagr"));
  EXPECT_THAT(refusal(read_system, "system = 'chain-3'"), HasSubstr("pass --system"));
  EXPECT_THAT(refusal(read_system, "format = 2\n[system]\nfields = 1"), HasSubstr("newer"));
  EXPECT_THAT(refusal(read_system, std::string(every_key) + "z = 1"),
              StartsWith(R"("mine.toml" line 22: "z" is no parameter)"));
}

}  // namespace
}  // namespace chaosmap::test
