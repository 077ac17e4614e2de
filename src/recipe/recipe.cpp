#include "recipe/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "recipe/text.h"
#include "support/errors.h"

namespace chaosmap {
namespace {

constexpr std::array<std::string_view, 2> axes = {"x", "y"};

bool is_on_an_axis(const Recipe& recipe, const Setting& setting) {
  return std::ranges::any_of(axes, [&](std::string_view axis) {
    const Setting& quantity = find_setting(recipe.text(axis));
    return quantity.name == setting.name || are_rivals(quantity, setting);
  });
}

bool has_ranges(const Recipe& recipe) { return recipe.has("x-range") || recipe.has("y-range"); }
bool has_center_or_span(const Recipe& recipe) { return recipe.has("center") || recipe.has("span"); }

std::string range_around(double middle, double extent) {
  return fmt::format("{}:{}", middle - extent / 2, middle + extent / 2);
}

/// The part of `lower`'s window that `upper` would displace without saying anything about it,
/// restated in `upper`'s terms.
Recipe rest_of_window(const Recipe& lower, const Recipe& upper) {
  Recipe rest;
  const auto keep = [&](std::string_view name, std::string_view value) {
    if (!upper.has(name)) rest.set(name, value);
  };
  if (has_ranges(lower) && has_center_or_span(upper)) {
    const Range x = lower.range("x-range");
    const Range y = lower.range("y-range");
    keep("center", fmt::format("{},{}", std::midpoint(x.lo, x.hi), std::midpoint(y.lo, y.hi)));
    keep("span", fmt::to_string(x.hi - x.lo));
  } else if (has_center_or_span(lower) && has_ranges(upper)) {
    const Point center = lower.point("center");
    const double span = lower.number("span");
    const Size size = lower.size("size");
    keep("x-range", range_around(center.x, span));
    keep("y-range", range_around(center.y, span * size.height / size.width));
  }
  return rest;
}

/// The 64-bit FNV-1a hash. Files hold it, so it cannot be std::hash, which may change.
std::uint64_t fnv1a(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace

void Recipe::set(std::string_view key, std::string_view value) {
  const Setting& setting = find_setting(key);
  const std::string canonical = canonical_value(setting, value);
  refuse_conflict(setting, canonical);
  erase_with_rivals(setting);
  entries_[setting.name] = {.value = canonical};
  if (setting.name == "preset") add_preset(canonical);
}

void Recipe::override_with(const Recipe& overrides) {
  const Recipe window = rest_of_window(*this, overrides);
  auto upper = overrides.entries_;
  upper.insert(window.entries_.begin(), window.entries_.end());

  for (const std::string_view axis : axes) {
    if (overrides.has(axis)) erase_with_rivals(find_setting(overrides.text(axis)));
  }
  for (const auto& [name, entry] : upper) erase_with_rivals(find_setting(name));
  entries_.merge(upper);

  if (!overrides.resolved_.empty()) {
    resolved_ = overrides.resolved_;
    resolved_for_ = overrides.resolved_for_;
  }
}

bool Recipe::has(std::string_view name) const { return entries_.contains(find_setting(name).name); }

bool Recipe::is_auto(std::string_view name) const { return text(name) == "auto"; }

bool Recipe::applies(std::string_view name) const {
  const Setting& setting = find_setting(name);
  if (setting.name == "preset" || is_on_an_axis(*this, setting)) return false;

  const auto replaced = [&](std::string_view usual) {
    return std::ranges::any_of(entries_, [&](const auto& entry) {
      return std::ranges::count(find_setting(entry.first).instead_of, usual) > 0;
    });
  };
  // Where an alternative is given, all the alternatives apply: `span` brings `center` with it.
  return setting.instead_of.empty() ? !replaced(setting.name)
                                    : std::ranges::any_of(setting.instead_of, replaced);
}

std::string Recipe::text(std::string_view name) const {
  const Setting& setting = find_setting(name);
  const auto entry = entries_.find(setting.name);
  if (entry == entries_.end()) return std::string(setting.default_text);
  if (const auto* formula = std::get_if<Formula>(&entry->second.value)) return (*formula)(*this);
  return std::get<std::string>(entry->second.value);
}

double Recipe::number(std::string_view name) const { return parse_number(text(name)); }
std::int64_t Recipe::integer(std::string_view name) const { return parse_integer(text(name)); }
bool Recipe::flag(std::string_view name) const { return parse_boolean(text(name)); }
Range Recipe::range(std::string_view name) const { return parse_rounded_range(text(name)); }
Point Recipe::point(std::string_view name) const { return parse_point(text(name)); }
Size Recipe::size(std::string_view name) const { return parse_size(text(name)); }

Wide Recipe::wide_number(std::string_view name) const { return parse_wide(text(name)); }
WideRange Recipe::wide_range(std::string_view name) const { return parse_wide_range(text(name)); }
WidePoint Recipe::wide_point(std::string_view name) const { return parse_wide_point(text(name)); }

std::optional<std::string> Recipe::resolved(std::string_view name) const {
  const auto found = resolved_.find(find_setting(name).name);
  if (found == resolved_.end() || !is_auto(name) || resolved_for_ != fingerprint()) return {};
  return found->second;
}

void Recipe::record_resolved(std::string_view name, std::string_view value) {
  const Setting& setting = find_setting(name);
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

std::string Recipe::fingerprint() const {
  std::vector<std::string> lines;
  for (const Setting& setting : all_settings()) {
    if (setting.decides != Setting::Decides::values || !applies(setting.name)) continue;
    const std::string value = text(setting.name);
    // An alternative matters even at its default: omega2 = 0 is not beta = 0.
    if (value == setting.default_text && setting.instead_of.empty()) continue;
    lines.push_back(fmt::format("{}={}", setting.name, value));
  }
  std::ranges::sort(lines);  // The order of the table is free to change.
  return fmt::format("{:016x}", fnv1a(fmt::to_string(fmt::join(lines, "\n"))));
}

void Recipe::set_resolved_for(std::string_view fingerprint) { resolved_for_ = plain(fingerprint); }

void Recipe::refuse_conflict(const Setting& setting, std::string_view value) const {
  for (const auto& [name, entry] : entries_) {
    if (entry.from_preset) continue;
    if (name == setting.name && text(name) != value) {
      throw InvalidSetting(name, value,
                           fmt::format("already given as {}; keep one", quote(text(name))));
    }
    if (are_rivals(setting, find_setting(name))) {
      throw InvalidSetting(
          setting.name, value,
          fmt::format("cannot go with {}, which sets the same thing another way; keep one", name));
    }
  }
}

void Recipe::add_preset(std::string_view name) {
  const Preset& preset = *std::ranges::find(all_presets(), name, &Preset::name);
  for (const Preset::Entry& offer : preset.entries) {
    const Setting& setting = find_setting(offer.setting);
    const bool has_rival = std::ranges::any_of(entries_, [&](const auto& entry) {
      return are_rivals(setting, find_setting(entry.first));
    });
    if (!has_rival) entries_.insert({setting.name, {.value = offer.value, .from_preset = true}});
  }
}

void Recipe::erase_with_rivals(const Setting& setting) {
  std::erase_if(entries_, [&](const auto& entry) {
    return entry.first == setting.name || are_rivals(setting, find_setting(entry.first));
  });
}

}  // namespace chaosmap
