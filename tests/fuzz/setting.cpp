// The input is NAME=VALUE, as in a flag.

#include <algorithm>
#include <string>

#include "fuzz/fuzz.h"
#include "recipe/settings.h"
#include "recipe/toml.h"
#include "recipe/values.h"
#include "support/schema.h"

namespace chaosmap::fuzz {
namespace {

/// Recipes are written without escapes.
bool needs_no_escape(char c) { return c > ' ' && c < '\x7f' && c != '"' && c != '\\'; }

bool mean_the_same(Setting::Kind kind, std::string_view a, std::string_view b) {
  using enum Setting::Kind;
  switch (kind) {
    case number: return parse_wide(a) == parse_wide(b);
    case integer: return parse_integer(a) == parse_integer(b);
    case boolean: return parse_boolean(a) == parse_boolean(b);
    case range: return parse_wide_range(a) == parse_wide_range(b);
    case point: return parse_wide_point(a) == parse_wide_point(b);
    case size: return parse_size(a) == parse_size(b);
    case color:
    case palette:
    case text:
    case choice: break;
  }
  return true;
}

}  // namespace

void check(std::string_view input) {
  const std::size_t equals = input.find('=');
  if (equals == std::string_view::npos) return;
  const auto found =
      unless_refused([&] { return &test::pendulum_schema().find(input.substr(0, equals)); });
  if (!found) return;
  const Setting& setting = **found;
  const std::string_view typed = input.substr(equals + 1);
  const auto canonical = unless_refused([&] { return canonical_value(setting, typed); });
  if (!canonical) return;

  const bool is_text = setting.kind == Setting::Kind::text;
  require(is_text || (!canonical->empty() && std::ranges::all_of(*canonical, needs_no_escape)));
  require(canonical_value(setting, *canonical) == *canonical);
  require(*canonical == "auto" || mean_the_same(setting.kind, typed, *canonical));

  Recipe recipe = test::blank_recipe();
  recipe.set(setting.name, typed);
  if (recipe.applies(setting.name)) {
    require(test::parse_toml(format_recipe(recipe), "written").text(setting.name) == *canonical);
  }
}

}  // namespace chaosmap::fuzz
