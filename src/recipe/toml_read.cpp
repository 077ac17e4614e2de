#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "recipe/assignments.h"
#include "recipe/processor_options.h"
#include "recipe/system_reader.h"
#include "recipe/text.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

using Kind = Setting::Kind;

/// Opening a stranger's recipe must not be able to write anywhere, or to choose the hardware.
constexpr auto flags_only =
    std::to_array<std::string_view>({"output", "data", "recipe", "system", "quiet"});

bool is_under(const Assignment& assignment, std::string_view table) {
  return assignment.path.size() > 1 && normalized_key(assignment.path.front()) == table;
}

/// A system may have `format` for a name of its own.
bool is_format(const Assignment& assignment) {
  return assignment.key == "format" && !is_under(assignment, "system") &&
         !is_under(assignment, "set");
}

/// In the order in which they must be read: the format, which says whether the rest can be
/// understood; the settings, as the file lists them; then what those resolved to.
std::vector<Assignment> assignments_in(std::string_view bytes, std::string_view origin) {
  if (bytes.size() > max_recipe_bytes) {
    throw BadInput(fmt::format("{} is not a recipe: it is larger than the limit of {} bytes",
                               quote(origin), max_recipe_bytes));
  }
  std::vector<Assignment> assignments = read_assignments(bytes, origin);
  std::ranges::sort(assignments, {}, [](const Assignment& a) {
    return std::tuple(!is_format(a), a.section == "resolved", a.line, a.column);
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
  if (setting.kind == Kind::palette) return fmt::to_string(fmt::join(assignment.texts, ","));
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

/// A t-max that someone adds at the end of a stored recipe lands under [resolved], where it would
/// be ignored. One that chaosmap wrote has the fingerprint after it.
void check_added_duration(const Recipe& recipe, const Assignment& assignment,
                          const std::vector<Assignment>& all) {
  const auto is_later_fingerprint = [&](const Assignment& other) {
    return other.key == "fingerprint" && other.line >= assignment.line;
  };
  if (assignment.key != "t-max" || recipe.is_auto("t-max")) return;
  if (std::ranges::any_of(all, is_later_fingerprint)) return;
  throw InvalidSetting("t-max", scalar_text(assignment),
                       "is not auto in this recipe, so it belongs above [resolved]");
}

/// Takes the [system] table out of the assignments. Settings may stand under any heading, so a
/// section of that name that holds nothing but settings is no such table.
std::vector<Assignment> take_system(std::vector<Assignment>& assignments, const Schema& schema) {
  const auto is_in_table = [](const Assignment& a) { return is_under(a, "system"); };
  const auto is_no_setting = [&](const Assignment& a) {
    return is_in_table(a) && a.key != "format" && a.section != "resolved" &&
           schema.lookup(a.key) == nullptr;
  };
  std::vector<Assignment> table;
  if (std::ranges::none_of(assignments, is_no_setting)) return table;
  std::ranges::copy_if(assignments, std::back_inserter(table), is_in_table);
  std::erase_if(assignments, is_in_table);
  return table;
}

/// Whether nothing was left to `auto`, so that chaosmap had no [resolved] to write.
bool is_explicit(const Recipe& recipe) {
  return std::ranges::none_of(recipe.settings(), [&](const Setting& setting) {
    return setting.formerly.empty() && recipe.is_auto(setting.name) && recipe.applies(setting.name);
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
  std::vector<Assignment> assignments = assignments_in(text, origin);
  if (!assignments.empty() && is_format(assignments.front())) {
    const Assignment& format = assignments.front();
    at_line(origin, format.line, [&] { check_format(scalar_text(format)); });
  }
  const std::vector<Assignment> table = take_system(assignments, *schema);
  Recipe recipe(table.empty() ? std::move(schema) : schema_from(table, origin, schema));
  std::string fingerprint;
  bool has_format = false;
  for (const Assignment& assignment : assignments) {
    at_line(origin, assignment.line, [&] {
      if (is_under(assignment, "set") && recipe.schema()->table() != nullptr) {
        recipe.set_value(name_after(assignment, 1), scalar_text(assignment));
      } else if (assignment.key == "format") {
        check_format(scalar_text(assignment));
        has_format = true;
      } else if (assignment.section != "resolved") {
        read_setting(recipe, assignment);
      } else if (assignment.key == "fingerprint") {
        fingerprint = scalar_text(assignment);
      } else {
        check_added_duration(recipe, assignment, assignments);
        recipe.record_resolved(assignment.key, setting_text(recipe, assignment));
      }
    });
  }
  if (!table.empty()) recipe.lay_beneath([](const Setting& row) { return row.is_given_by_set(); });
  recipe.set_resolved_for(fingerprint);
  if (recipe.was_resolved() || (has_format && is_explicit(recipe))) record_former_rules(recipe);
  return recipe;
}

bool is_for_system(std::string_view text, std::string_view origin, const Schema& schema) {
  std::vector<Assignment> assignments = assignments_in(text, origin);
  const std::vector<Assignment> table = take_system(assignments, schema);
  if (table.empty() || schema.table() == nullptr) return table.empty() && schema.table() == nullptr;
  return read_system_table(table, origin) == *schema.table();
}

}  // namespace chaosmap
