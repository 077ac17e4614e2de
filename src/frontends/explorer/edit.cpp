#include "frontends/explorer/edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.h"
#include "frontends/built_in.h"
#include "frontends/explorer/start.h"
#include "plan/reframe.h"
#include "plan/view.h"
#include "recipe/doubtful_angles.h"
#include "recipe/number.h"
#include "recipe/window.h"

namespace chaosmap::explorer {
namespace {

/// The settings that can follow the view, and the words that make them.
constexpr std::array<std::pair<std::string_view, std::string_view>, 2> following{
    {{"t-max", "auto"}, {"color-range", "fit"}}};

bool differs(const Recipe& recipe, const Recipe& changes, std::string_view name) {
  return changes.has(name) && changes.text(name) != recipe.text(name);
}

void suggest(Recipe& changes, std::string_view name, std::string_view value) {
  if (!changes.has(name)) changes.set(name, value);
}

void change_quantity(const Recipe& recipe, Recipe& changes, const AxisSettings& names,
                     const PlaneAxis& axis) {
  const Quantity& next = changes.on_axis(names.quantity).quantity;
  if (outdates(recipe, changes, names)) suggest(changes, names.range, next.usual_range);
  // The new plane passes through the middle of the old window.
  const auto takes_it = [&](const AxisSettings& other) {
    return changes.has(other.quantity) &&
           changes.on_axis(other.quantity).quantity.index == axis.quantity;
  };
  if (axis.angle && std::ranges::none_of(both_axes, takes_it)) {
    suggest(changes, recipe.on_axis(names.quantity).name, coordinate_text(axis, 0.5, 0.01));
  }
}

std::string range_above_zero(const PlaneAxis& axis) {
  const double hi = axis.center.hi + axis.width.hi / 2;
  const bool reaches_zero = hi > 0 && hi <= axis.width.hi;
  return reaches_zero ? fmt::format("{:g}:{:g}", hi / 100, hi) : range_text(axis);
}

/// An axis that changes between a relative angle and an absolute one moves by the angle that they
/// differ by, so that the middle of the window is the same start as before.
Recipe with_same_middle(Recipe recipe, const Recipe& before, const Recipe& typed) {
  if (recipe.schema() != built_in::schema()) return recipe;
  const auto [absolute, reference, relative] = built_in::angle_sum;
  const Start middle = plane_of(before).center();
  const physics::F64x2 difference(middle[recipe.setting(reference).quantity.index]);
  if (difference.hi == 0 || typed.has("center")) return recipe;
  for (const AxisSettings& names : both_axes) {
    const std::pair change{before.on_axis(names.quantity).name,
                           recipe.on_axis(names.quantity).name};
    const bool adds = change == std::pair(relative, absolute);
    if ((!adds && change != std::pair(absolute, relative)) || typed.has(names.range)) continue;
    Plane plane = plane_of(recipe);
    PlaneAxis& axis = names.quantity == "x" ? plane.x : plane.y;
    if (axis.logarithmic) continue;
    axis.center = wide_of(physics::F64x2(axis.center) + (adds ? difference : -difference));
    return with_axes(std::move(recipe), plane.x, plane.y);
  }
  return recipe;
}

/// Whether the setting is part of the equations, or chooses what is asked of them.
bool moves_attractors(const Setting& setting) {
  return setting.quantity.role == Quantity::Role::parameter ||
         (setting.kind == Setting::Kind::choice && setting.decides == Setting::Decides::values &&
          setting.group != "View" && setting.group != "Accuracy");
}

/// The setting of `schema` that means what this one of another system does, or null.
const Setting* counterpart(const Setting& setting, const Schema& schema) {
  if (!setting.is_quantity()) return schema.lookup(setting.name);
  const auto rows = schema.quantities();
  const std::string_view name =
      setting.is_given_by_set() ? setting.plain_name() : built_in::name_in_text(setting.name);
  const auto found = std::ranges::find(rows, name, &Setting::plain_name);
  return found != rows.end() ? &*found : nullptr;
}

/// The settings of `from` that are to outlast an edit of its system's text, into `to`.
Recipe outlasting_edit(const Address& from, const SystemSource& to) {
  Recipe kept = to.base.blank();
  // Settings such as x and solve name a quantity, which the text may call something else.
  const auto renamed = [&](std::string_view value) {
    return from.recipe.schema() == built_in::schema() ? built_in::name_in_text(value) : value;
  };
  for (const auto& [field, value] : fields_of(from.recipe, from.system->base)) {
    const Setting& old = from.recipe.setting(setting_of(field));
    const Setting* const setting = counterpart(old, *kept.schema());
    if (setting == nullptr || old.name == "attractors") continue;
    // A value that the edit itself has changed is the one that its author wants to see.
    const bool is_in_text = setting->is_given_by_set() || to.base.has(setting->name);
    const bool is_edited = from.recipe.schema()->table() != nullptr && is_in_text &&
                           to.base.text(setting->name) != from.system->base.text(old.name);
    if (is_edited && (setting->is_given_by_set() || to.has_settings)) continue;
    try {
      kept.set(setting->name, old.decides == Setting::Decides::values ? renamed(value) : value);
    } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the new system has no such choice.
    }
  }
  for (const AxisSettings& axis : both_axes) {
    if (!to.has_settings) suggest(kept, axis.quantity, renamed(from.recipe.text(axis.quantity)));
  }
  return kept;
}

/// With the sum's absolute quantity in place of its relative one, whether that is fixed or an axis.
Address in_absolute_terms(Address address, const built_in::QuantitySum& sum) {
  using physics::F64x2;
  const Recipe before = address.recipe;
  const auto is_axis = [&](std::string_view name) {
    return before.on_axis("x").name == name || before.on_axis("y").name == name;
  };
  if (!before.applies(sum.reference) && !is_axis(sum.reference)) return address;
  Plane plane = plane_of(before);
  const F64x2 middle(plane.center()[before.setting(sum.reference).quantity.index]);

  if (before.applies(sum.relative)) {
    const F64x2 value = F64x2(before.wide_number(sum.relative)) + middle;
    if (value.hi != 0) address.recipe = before.with(sum.absolute, format_wide(wide_of(value)));
  }
  if (!is_axis(sum.relative)) return address;

  const bool is_x = before.on_axis("x").name == sum.relative;
  PlaneAxis& axis = is_x ? plane.x : plane.y;
  if (!axis.logarithmic) axis.center = wide_of(F64x2(axis.center) + middle);
  address.recipe =
      with_radians_marked(with_axes(before.with(is_x ? "x" : "y", sum.absolute), plane.x, plane.y),
                          before, before.blank());
  if (address.start) {
    auto [x, y] = parse_start(before, *address.start);
    Wide& moved = is_x ? x : y;
    const Wide other = is_x ? y : x;
    moved = wide_of(F64x2(moved) + (is_axis(sum.reference) ? F64x2(other) : middle));
    address.start = fmt::format("{},{}", format_wide(x), format_wide(y));
  }
  return address;
}

}  // namespace

Address in_terms_of_text(Address address) {
  if (address.recipe.schema() != built_in::schema()) return address;
  return in_absolute_terms(in_absolute_terms(std::move(address), built_in::angle_sum),
                           built_in::rate_sum);
}

bool is_edit_of(const SystemSource& next, const Address& address) {
  return next.name.empty() && std::ranges::all_of(both_axes, [&](const AxisSettings& axis) {
           return counterpart(address.recipe.on_axis(axis.quantity), *next.base.schema()) !=
                  nullptr;
         });
}

Address with_system(const Address& address, SharedSource next) {
  Recipe recipe = next->base;
  if (is_edit_of(*next, address)) {
    recipe.override_with(outlasting_edit(address, *next));
    return {std::move(next), std::move(recipe), address.start};
  }
  for (const auto& [name, word] : following) {
    if (address.recipe.text(name) == word && !recipe.has(name)) recipe = recipe.with(name, word);
  }
  return {std::move(next), std::move(recipe)};
}

Recipe followed(Recipe recipe) {
  for (const auto& [name, word] : following) {
    if (!recipe.has(name)) recipe = recipe.with(name, word);
  }
  return recipe;
}

Recipe edited(Recipe recipe, Recipe changes) {
  const Recipe before = recipe;
  const Recipe typed = changes;
  const Plane plane = plane_of(recipe);
  for (const auto& [names, axis] : {std::pair{both_axes[0], plane.x}, {both_axes[1], plane.y}}) {
    if (differs(recipe, changes, names.quantity)) {
      change_quantity(recipe, changes, names, axis);
    } else if (differs(recipe, changes, names.scale) && !axis.logarithmic) {
      suggest(changes, names.range, range_above_zero(axis));
    }
  }
  if (differs(recipe, changes, "map")) {
    if (recipe.text("color-range") != "fit") suggest(changes, "color-range", "auto");
    // These suit only maps of times, of labels and of pairs.
    if (const std::string palette = recipe.text("palette");
        palette == "classic" || palette == "prism" || palette == "mosaic" || palette == "torus")
      suggest(changes, "palette", "auto");
    if (changes.map() == MapKind::value && !recipe.has("of"))
      suggest(changes, "of", recipe.schema()->quantity(0).plain_name());
  }
  for (const Setting& setting : recipe.settings()) {
    if (recipe.has("attractors") && moves_attractors(setting) &&
        differs(recipe, typed, setting.name))
      suggest(changes, "attractors", "auto");
  }
  recipe.override_with(changes);
  return with_radians_marked(with_same_middle(std::move(recipe), before, typed), before, typed);
}

}  // namespace chaosmap::explorer
