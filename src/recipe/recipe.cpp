#include "recipe/recipe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/digest.h"
#include "base/errors.h"
#include "recipe/text.h"
#include "recipe/window.h"

namespace chaosmap {
namespace {

bool is_on_an_axis(const Recipe& recipe, const Setting& setting) {
  return std::ranges::any_of(both_axes, [&](const AxisSettings& axis) {
    const Setting& quantity = recipe.on_axis(axis.quantity);
    return quantity.name == setting.name || are_alternatives(quantity, setting);
  });
}

/// The scale of a map of labels is that of the times that shade it.
bool has_color_scale(const Recipe& recipe) {
  return !traits_of(recipe.map()).has_labels || recipe.flag("shade");
}

bool goes_by_levels(const Recipe& recipe) {
  if (!has_color_scale(recipe)) return false;
  const bool auto_fits = traits_of(recipe.map()).has_labels && recipe.is_auto("color-range");
  return auto_fits || recipe.text("color-range") == "fit" ||
         recipe.text("color-scale") == "equalize";
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): `settle` sets values only in a blank recipe, which has no preset.
void Recipe::set(std::string_view key, std::string_view value) {
  const Setting& setting = schema_->find(key);
  const std::string canonical = canonical_value(setting, value);
  refuse_conflict(setting, canonical);
  entries_[setting.name] = {.value = canonical};
  if (setting.name == "preset") {
    use_preset(*std::ranges::find(schema_->system().presets, canonical, &Preset::name));
  } else if (!beneath_.empty()) {
    settle();
  }
}

void Recipe::set_value(std::string_view name, std::string_view value) {
  set(fmt::format("{}{}", set_prefix, trim(name)), value);
}

void Recipe::lay_beneath(bool (*wanted)(const Setting&)) {
  for (auto& [name, entry] : entries_) {
    if (!wanted(setting(name))) continue;
    entry.implied = true;
    beneath_[name] = entry;
  }
}

void Recipe::use_preset(const Preset& preset) {
  beneath_.clear();
  for (const auto& [name, value] : preset.entries)
    beneath_[schema_->find(name).name] = {.value = value};
  settle();
}

void Recipe::override_with(const Recipe& overrides) {
  if (overrides.schema_ == schema_) {
    cover_with(overrides);
  } else {
    cover_with(overrides.carried_to(schema_));
  }
  beneath_ = entries_;  // Values implied by presets and restated windows must survive a `set`.

  if (!overrides.resolved_.empty()) {
    resolved_ = overrides.resolved_;  // Its keys are the common settings', which are literals.
    resolved_for_ = overrides.resolved_for_;
  }
}

Recipe Recipe::with(std::string_view key, std::string_view value) const {
  Recipe change = blank();
  change.set(key, value);
  Recipe changed = *this;
  changed.override_with(change);
  return changed;
}

bool Recipe::has(std::string_view name) const {
  return entries_.contains(schema_->find(name).name);
}

bool Recipe::is_auto(std::string_view name) const {
  return setting(name).allows_auto && text(name) == "auto";
}

bool Recipe::is_implied(std::string_view name) const {
  return has(name) && entries_.at(setting(name).name).implied;
}

bool Recipe::is_formula(std::string_view name) const {
  return setting(name).is_formula(text(name));
}

const Setting& Recipe::on_axis(std::string_view axis) const {
  return *std::ranges::find(schema_->quantities(), text(axis), &Setting::plain_name);
}

bool Recipe::applies(std::string_view name) const {
  return is_in_force(schema_->find(name)) || (setting(name).is_optional && resolved(name));
}

bool Recipe::is_in_force(const Setting& setting) const {
  if (setting.name == "preset" || is_on_an_axis(*this, setting)) return false;
  if (setting.is_optional && !has(setting.name)) return false;
  if (setting.name == "attractors") return text("map") == traits_of(MapKind::basin).name;
  // A rate that was written down would count as given, and could no longer take up the energy.
  const Setting* const energy = schema_->lookup("energy");
  if (setting.quantity.role == Quantity::Role::rate && !has(setting.name) && energy != nullptr &&
      (has("energy") || is_on_an_axis(*this, *energy))) {
    return false;
  }
  if (!setting.formerly.empty()) return !keeps_first_rules_ && (flag("verify") || flag("refine"));

  const auto replaced = [&](std::string_view usual) {
    return std::ranges::any_of(entries_, [&](const auto& entry) {
      return std::ranges::count(schema_->find(entry.first).instead_of, usual) > 0;
    });
  };
  // Where an alternative is given, all the alternatives apply: `span` brings `center` with it.
  return !replaced(setting.name) &&
         (setting.instead_of.empty() || std::ranges::any_of(setting.instead_of, replaced));
}

bool Recipe::ignores(std::string_view name) const {
  const MapTraits traits = traits_of(map());
  const bool has_events = schema_->table() != nullptr && !schema_->table()->events.empty();
  if (name == "flip") return map() != MapKind::flip && (map() != MapKind::outcome || has_events);
  if (traits.has_labels && name == "tolerance") return true;
  if (name == "shade") return !traits.has_labels;
  if (name == "color-range" || name == "color-scale") return !has_color_scale(*this);
  if (name == "color-levels") return !goes_by_levels(*this);
  if (name == "color-cycles") return text("color-scale") != "cycle";
  if (name == "show" || name == "state-range") return map() != MapKind::state;
  if (name == "transient") return map() != MapKind::lyapunov;
  if (name == "of") return map() != MapKind::value;
  if (name == "attractors") return map() != MapKind::basin;
  if (name == "epsilon") return !traits.has_twin;
  if (name == "threshold") return map() != MapKind::divergence;
  if (name == "tolerance-floor" && traits.times_an_event) return true;
  const bool is_of_checks = name.starts_with("tolerance") || name == "verify-precision";
  return is_of_checks && !flag("verify") && !flag("refine");
}

std::string Recipe::source_of(std::string_view name) const {
  for (const AxisSettings& axis : both_axes) {
    if (on_axis(axis.quantity).name != name || (has(name) && !is_implied(name))) continue;
    return std::string(applies("span") ? "span" : axis.range);
  }
  return std::string(name);
}

std::string Recipe::text(std::string_view name) const {
  const Setting& setting = schema_->find(name);
  const auto entry = entries_.find(setting.name);
  if (entry == entries_.end()) return std::string(setting.default_text);
  if (const auto* rule = std::get_if<TextRule>(&entry->second.value)) return (*rule)(*this);
  return std::get<std::string>(entry->second.value);
}

double Recipe::number(std::string_view name) const {
  const std::string given = text(name);
  if (given != "auto") return parse_number(given);
  if (const auto value = resolved(name)) return parse_number(*value);
  throw InvalidSetting(name, given, "only a map chooses this for itself; here, give a number");
}

std::int64_t Recipe::integer(std::string_view name) const { return parse_integer(text(name)); }
bool Recipe::flag(std::string_view name) const { return parse_boolean(text(name)); }
Range Recipe::range(std::string_view name) const { return parse_rounded_range(text(name)); }
Point Recipe::point(std::string_view name) const { return parse_point(text(name)); }
Size Recipe::size(std::string_view name) const { return parse_size(text(name)); }

MapKind Recipe::map() const { return schema_->system().maps.at(choice_index("map")); }

int Recipe::choice_index(std::string_view name) const {
  const std::vector<Choice>& choices = setting(name).choices;
  const std::string chosen = resolved(name).value_or(text(name));
  return static_cast<int>(std::ranges::find(choices, chosen, &Choice::name) - choices.begin());
}

Wide Recipe::wide_number(std::string_view name) const { return parse_wide(text(name)); }
WideRange Recipe::wide_range(std::string_view name) const { return parse_wide_range(text(name)); }
WidePoint Recipe::wide_point(std::string_view name) const { return parse_wide_point(text(name)); }

std::optional<std::string> Recipe::resolved(std::string_view name) const {
  const auto found = resolved_.find(schema_->find(name).name);
  if (found == resolved_.end() || !is_auto(name) || resolved_for_ != fingerprint()) return {};
  return found->second;
}

void Recipe::record_resolved(std::string_view name, std::string_view value) {
  const Setting& setting = schema_->find(name);
  if (!setting.allows_auto) {
    throw InvalidSetting(setting.name, value, "is never auto, so it belongs above [resolved]");
  }
  const std::string canonical = canonical_value(setting, value);
  if (canonical == "auto") throw InvalidSetting(setting.name, value, "must say what auto became");

  if (const std::string current = fingerprint(); resolved_for_ != current) {
    resolved_.clear();
    resolved_for_ = current;
  }
  resolved_[setting.name] = canonical;
}

std::string Recipe::resolve(std::string_view name, std::string_view automatic) {
  if (!is_auto(name)) return text(name);
  const std::string_view formerly = setting(name).formerly;
  if (keeps_first_rules_ && !formerly.empty()) return std::string(formerly);
  std::string value = resolved(name).value_or(std::string(automatic));
  record_resolved(name, value);
  return value;
}

std::string Recipe::fingerprint() const {
  std::vector<std::string> lines;
  if (const std::string& system = schema_->system().identity; !system.empty()) lines = {system};
  for (const Setting& setting : settings()) {
    if (setting.decides != Setting::Decides::values || !is_in_force(setting)) continue;
    const std::string value = text(setting.name);
    // An alternative matters even at its default, which need not mean what its rival's does.
    if (value == setting.default_text && setting.instead_of.empty()) continue;
    lines.push_back(fmt::format("{}={}", setting.name, value));
  }
  std::ranges::sort(lines);  // The order of the table is free to change.
  return digest_of(fmt::to_string(fmt::join(lines, "\n")));
}

void Recipe::set_resolved_for(std::string_view fingerprint) {
  resolved_for_ = normalized(fingerprint);
}

void Recipe::adopt_resolved(const Recipe& earlier) {
  if (was_resolved() || fingerprint() != earlier.fingerprint()) return;
  for (const Setting& setting : settings()) {
    if (setting.decides != Setting::Decides::values) continue;
    if (const auto value = earlier.resolved(setting.name)) record_resolved(setting.name, *value);
  }
}

void Recipe::refuse_conflict(const Setting& setting, std::string_view value) const {
  for (const auto& [name, entry] : entries_) {
    if (entry.implied) continue;
    if (name == setting.name && text(name) != value) {
      throw InvalidSetting(name, value,
                           fmt::format("already given as {}; keep one", quote(text(name))));
    }
    if (are_alternatives(setting, schema_->find(name))) {
      throw InvalidSetting(
          setting.name, value,
          fmt::format("cannot go with {}, which sets the same thing another way; keep one", name));
    }
  }
}

Recipe Recipe::carried_to(const SharedSchema& schema) const {
  Recipe carried(schema);
  for (const auto& [name, entry] : entries_) {
    const Setting& setting = schema->find(name);
    carried.entries_[setting.name] = {canonical_value(setting, text(name)), entry.implied};
  }
  return carried;
}

void Recipe::cover_with(const Recipe& upper) {
  Entries top = upper.entries_;
  for (const auto& [name, entry] : rest_of_window(*this, upper).entries_) {
    top[name] = {.value = entry.value, .implied = true};
  }
  for (const AxisSettings& axis : both_axes) {
    if (upper.has(axis.quantity)) erase_with_rivals(upper.on_axis(axis.quantity));
    if (!outdates(*this, upper, axis)) continue;
    erase_with_rivals(schema_->find(axis.range));
    entries_.erase(axis.scale);
  }
  for (const auto& [name, entry] : top) erase_with_rivals(schema_->find(name));
  entries_.merge(top);
}

/// Lays what was given over the preset afresh, so that the order of giving cannot matter.
void Recipe::settle() {
  Recipe given = blank();
  given.entries_ = std::exchange(entries_, beneath_);
  std::erase_if(given.entries_, [](const auto& entry) { return entry.second.implied; });
  for (auto& [name, entry] : entries_) entry.implied = true;
  cover_with(given);
}

void Recipe::erase_with_rivals(const Setting& setting) {
  std::erase_if(entries_, [&](const auto& entry) {
    return entry.first == setting.name || are_alternatives(setting, schema_->find(entry.first));
  });
}
// NOLINTEND(misc-no-recursion)

}  // namespace chaosmap
