#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "base/errors.h"
#include "recipe/assignments.h"
#include "recipe/processor_options.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

using Kind = Setting::Kind;

/// Opening a stranger's recipe must not be able to write anywhere, or to choose the hardware.
constexpr auto flags_only = std::to_array<std::string_view>({"output", "data", "recipe", "quiet"});

/// In the order in which they must be read: the format, which says whether the rest can be
/// understood; the settings, as the file lists them; then what those resolved to.
std::vector<Assignment> assignments_in(std::string_view bytes, std::string_view origin) {
  if (bytes.size() > max_recipe_bytes) {
    throw BadInput(fmt::format("{} is not a recipe: it is larger than the limit of {} bytes",
                               quote(origin), max_recipe_bytes));
  }
  std::vector<Assignment> assignments = read_assignments(bytes, origin);
  std::ranges::sort(assignments, {}, [](const Assignment& a) {
    return std::tuple(a.key != "format", a.section == "resolved", a.line);
  });
  return assignments;
}

std::optional<char> pair_separator(Kind kind) {
  if (kind == Kind::range) return ':';
  if (kind == Kind::point) return ',';
  if (kind == Kind::size) return 'x';
  return {};
}

std::string scalar_text(const Assignment& assignment) {
  if (!assignment.is_list) return assignment.texts.front();
  throw BadInput(fmt::format("{} takes a single value", assignment.key));
}

/// The value as a flag would give it: `[640, 480]` becomes `640x480`.
std::string setting_text(const Recipe& recipe, const Assignment& assignment) {
  const Setting& setting = recipe.setting(assignment.key);
  const std::optional<char> separator = pair_separator(setting.kind);
  if (!assignment.is_list || !separator) return scalar_text(assignment);

  if (assignment.texts.size() != 2) {
    throw BadInput(
        fmt::format("{} takes a list of two values, or {}", setting.name, placeholder(setting)));
  }
  return assignment.texts.front() + *separator + assignment.texts.back();
}

void check_format(std::string_view text) {
  const Setting format{.name = "format",
                       .kind = Kind::integer,
                       .default_text = "1",
                       .limits = {.least = 1, .most = 1e6}};
  if (parse_integer(canonical_value(format, text)) > recipe_format) {
    throw InvalidSetting(
        "format", text,
        fmt::format("this recipe needs a newer chaosmap; this one reads format {}", recipe_format));
  }
}

void read_setting(Recipe& recipe, const Assignment& assignment) {
  if (std::ranges::count(flags_only, assignment.key) > 0 ||
      std::ranges::count(processor_options, assignment.key, &ProcessorOption::name) > 0) {
    throw BadInput(fmt::format(
        "{0} cannot be set in a recipe, which holds no paths or run options; pass --{0} instead",
        assignment.key));
  }
  recipe.set(assignment.key, setting_text(recipe, assignment));
}

/// Whether nothing was left to `auto`, so that chaosmap had no [resolved] to write.
bool is_explicit(const Recipe& recipe) {
  return std::ranges::none_of(recipe.settings(), [&](const Setting& setting) {
    return setting.formerly.empty() && recipe.is_auto(setting.name);
  });
}

/// chaosmap writes every setting that applies, so one that a stored recipe lacks was added later.
void record_former_rules(Recipe& recipe) {
  for (const Setting& setting : recipe.settings()) {
    if (setting.formerly.empty() || !recipe.applies(setting.name)) continue;
    if (recipe.has(setting.name) || recipe.resolved(setting.name)) continue;
    recipe.record_resolved(setting.name, setting.formerly);
  }
}

}  // namespace

Recipe parse_recipe(std::string_view text, std::string_view origin, SharedSchema schema) {
  Recipe recipe(std::move(schema));
  std::string fingerprint;
  bool has_format = false;
  for (const Assignment& assignment : assignments_in(text, origin)) {
    try {
      if (assignment.key == "format") {
        check_format(scalar_text(assignment));
        has_format = true;
      } else if (assignment.section != "resolved") {
        read_setting(recipe, assignment);
      } else if (assignment.key == "fingerprint") {
        fingerprint = scalar_text(assignment);
      } else {
        recipe.record_resolved(assignment.key, setting_text(recipe, assignment));
      }
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{} line {}: {}", quote(origin), assignment.line, error.what()));
    }
  }
  recipe.set_resolved_for(fingerprint);
  if (recipe.was_resolved() || (has_format && is_explicit(recipe))) record_former_rules(recipe);
  return recipe;
}

}  // namespace chaosmap
