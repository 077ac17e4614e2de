#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "frontends/explorer/command.h"
#include "frontends/explorer/crossings.h"
#include "frontends/explorer/describe.h"
#include "frontends/explorer/json.h"
#include "frontends/explorer/place.h"
#include "frontends/explorer/start.h"
#include "frontends/explorer/window.h"
#include "output/style.h"
#include "plan/precision.h"
#include "recipe/number.h"
#include "recipe/text.h"
#include "recipe/toml.h"
#include "recipe/window.h"

namespace chaosmap::explorer {
namespace {

std::uint32_t number_of(Rgb color) {
  return std::uint32_t{color.r} << 16 | std::uint32_t{color.g} << 8 | color.b;
}

/// How many characters the labels need along their axis, if each has the room of the longest.
std::ptrdiff_t room_for(const Ticks& ticks) {
  std::ptrdiff_t labels = 0;
  std::ptrdiff_t longest = 0;
  for (const Tick& tick : ticks.marks) {
    if (!tick.label.empty()) ++labels;
    longest = std::max(longest, std::ranges::count_if(
                                    tick.label, [](char byte) { return (byte & 0xc0) != 0x80; }));
  }
  return labels * (longest + 2);
}

/// One set for a narrow page, and one for a wide. Long labels, as a deep view has, are fewer.
template <class Ticker>
Json ticks_of(const Ticker& ticker) {
  constexpr int usual_room = 7;
  Json sets;
  for (const int most : {5, 9}) {
    Ticks ticks = ticker(most);
    for (int fewer = most - 1; fewer > 1 && room_for(ticks) > std::ptrdiff_t{usual_room} * most;
         --fewer)
      ticks = ticker(fewer);
    Json marks = Json::array();
    for (const Tick& tick : ticks.marks) marks.push_back(Json::array({tick.position, tick.label}));
    sets.push_back({{"origin", ticks.origin}, {"marks", marks}});
  }
  return sets;
}

Json labelled(const AxisLabel& label) {
  return {{"title", label.title},
          {"ticks", ticks_of([&](int most) { return map_ticks(label, most); })}};
}

/// The share of the axis, 0 or less, below which the quantity may not go; null if that is far.
Json floor_of(const Setting& setting, const PlaneAxis& axis) {
  if (axis.logarithmic || setting.limits.least < 0) return nullptr;
  const bool may_be_zero = setting.limits.or_zero || setting.limits.least == 0;
  const double least = may_be_zero ? 0 : 0.01 * parse_number(setting.default_text);
  return std::min((least - axis.center.hi) / axis.width.hi + 0.5, 0.0);
}

Json axis_of(const Setting& setting, const PlaneAxis& axis, const AxisLabel& label) {
  Json json = labelled(label);
  json.update({{"symbol", setting.quantity.symbol},
               {"isAngle", axis.angle},
               {"usualRange", setting.quantity.usual_range},
               {"floor", floor_of(setting, axis)}});
  return json;
}

Json pair_legend(const Annotation& annotation) {
  constexpr int side = 32;
  if (!annotation.pair) return nullptr;
  Json colors;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      colors.push_back(css_of(to_rgb(
          annotation.colors.palette().of_pair((column + 0.5) / side, 1 - (row + 0.5) / side))));
    }
  }
  return {{"x", labelled(annotation.pair->front())},
          {"y", labelled(annotation.pair->back())},
          {"side", side},
          {"colors", colors}};
}

/// The scale in equal steps: the values at their edges, and a colour for each and for beyond either
/// end. With these a client of /api/tile can colour values itself.
Json color_table(const ColorMap& colors, const auto& shades) {
  constexpr int steps = 1024;
  const auto value_at = [&](double step) { return colors.scale().value_at(step / steps); };
  Json edges;
  Json ramp;
  for (int step = 0; step <= steps; ++step) edges.push_back(value_at(step));
  for (int step = -1; step <= steps; ++step) ramp.push_back(shades(colors(value_at(step + 0.5))));
  return {{"edges", std::move(edges)}, {"ramp", std::move(ramp)}};
}

Json legend_of(const Annotation& annotation) {
  constexpr int bar_steps = 64;
  const ColorMap& colors = annotation.colors;
  const ColorScale scale = colors.shading().times.value_or(colors.scale());
  const auto shades = [&](Rgb color) {
    return Json::array({number_of(color), number_of(colors.palette().dimmed(color))});
  };

  Json key;
  for (const auto& [status, label, value] : annotation.key) {
    key.push_back({{"status", status},
                   {"value", value},
                   {"label", label},
                   {"color", css_of(colors(value, status))},
                   {"shades", shades(colors(value, status))}});
  }
  Json bar = Json::array();
  for (int step = 0; step < bar_steps && scale.labels == 0 && !annotation.pair; ++step) {
    bar.push_back(css_of(colors.along((step + 0.5) / bar_steps)));
  }
  Json legend = color_table(colors, shades);
  legend.update({{"title", annotation.color_title},
                 {"hasBar", scale.labels == 0},
                 {"bar", bar},
                 {"pair", pair_legend(annotation)},
                 {"key", key},
                 {"ticks", ticks_of([&](int most) { return bar_ticks(scale, most); })}});
  return legend;
}

std::vector<std::string> view_warnings(const ViewFacts& facts) {
  const MapPlan& shown = facts.view.plan;
  std::vector<std::string> warnings = shown.warnings;
  if (shown.samples() != facts.whole.samples()) {
    warnings.push_back(fmt::format(
        "shown with {} by {} samples; a saved picture, the command and the recipe have all",
        shown.width(), shown.height()));
  }
  return warnings;
}

bool is_ignored(const ResolvedView& view, std::string_view name) {
  return view.plan.recipe.ignores(name) ||
         (name == "color-range" && view.colors.palette().decades > 0);
}

/// For the settings of the picture that only some maps and palettes have a use for.
bool shows(const ResolvedView& view, std::string_view name) {
  const MapPlan& plan = view.plan;
  const MapTraits map = traits_of(plan.experiment.map);
  const bool has_pair = view.colors.shading().pair.has_value();
  if (name == "show" || name == "state-range") return has_pair;
  if (name == "color-range" || name == "color-scale" || name == "color-cycles" ||
      name == "color-levels")
    return !has_pair && view.colors.palette().decades == 0;
  if (name == "relief") return !map.has_labels || plan.recipe.flag("shade");
  if (name == "color-not-yet") return map.times_an_event;
  if (name == "color-never") return map.times_an_event && plan.system->traits().has_energy_bound;
  if (name == "color-forbidden" || name == "solve") return may_forbid(plan);
  return name != "theme" || plan.recipe.flag("annotate");
}

/// Whether it applies, or is optional and would apply if it were given. Another way to give a
/// quantity has no control until it is used.
bool has_control(const Recipe& recipe, const Setting& setting) {
  if (recipe.applies(setting.name)) return true;
  const auto is_on = [&](const AxisSettings& axis) {
    return recipe.on_axis(axis.quantity).name == setting.name;
  };
  return setting.is_optional && setting.instead_of.empty() &&
         std::ranges::none_of(both_axes, is_on);
}

Json settings_of(const Recipe& asked, const ResolvedView& view) {
  Json values = Json::object();
  Json resolved = Json::object();
  Json ignored = Json::array();
  Json applies = Json::array();
  for (const Setting& setting : asked.settings()) {
    const std::string_view name = setting.name;
    const std::string field = field_of(setting);
    if (asked.applies(name)) values[field] = asked.text(name);
    if (is_ignored(view, name)) {
      ignored.push_back(field);
    } else if (has_control(asked, setting) && shows(view, name)) {
      applies.push_back(field);
    }
    if (!setting.allows_auto) continue;
    if (const auto value = view.plan.recipe.resolved(name)) resolved[field] = *value;
  }
  return {{"values", values}, {"resolved", resolved}, {"ignored", ignored}, {"applies", applies}};
}

/// An object, or null if there are none.
Json further_fields(const Fields& fields) {
  Json object;
  for (const auto& [name, value] : fields) object[name] = value;
  return object;
}

Json flat_of(const std::optional<Flat>& flat) {
  if (!flat) return nullptr;
  return {{"why", flat->why},
          {"cure",
           {{"label", flat->label},
            {"fields", further_fields(flat->cure)},
            {"seek", flat->cure.empty()}}}};
}

Json clicked_start(const Address& address, const Plane& plane) {
  if (!address.start) return nullptr;
  const auto [x, y] = parse_start(address.recipe, *address.start);
  return {{"x", format_wide(x)},
          {"y", format_wide(y)},
          {"at", {share_along(plane.x, x), share_along(plane.y, y)}}};
}

/// As in "2.5", "310" and "2.1e7".
std::string magnification_text(double times) {
  const std::string text = fmt::format("{:.{}g}", times, times < 999.5 ? 3 : 2);
  return replace_all(replace_all(text, "e+0", "e"), "e+", "e");
}

}  // namespace

std::string describe_view(const ViewFacts& facts) {
  const Recipe& asked = facts.address.recipe;
  const TiledView& view = facts.view;
  const MapPlan& plan = view.resolved->plan;
  const Annotation annotation =
      annotation_of(plan, view.resolved->colors, Contents::of_every_kind().outcomes);
  const TourPart tour = tour_part_of(asked);

  Json json{
      {"address", facts.address.fields()},
      {"key", plan.recipe.fingerprint() + (plan.verifies() ? "v" : "")},
      {"width", plan.width()},
      {"height", plan.height()},
      {"samples", plan.recipe.integer("samples")},
      {"tileSide", view.tile_side},
      {"shrinks", view.shrinks},
      {"passes", facts.passes},
      {"room", zoom_headroom(facts.whole, facts.whole.plane)},
      {"title", annotation.title},
      {"caption", annotation.subtitle},
      {"unit", traits_of(plan.experiment.map).unit},
      {"x", axis_of(asked.on_axis("x"), plan.plane.x, annotation.x)},
      {"y", axis_of(asked.on_axis("y"), plan.plane.y, annotation.y)},
      {"legend", legend_of(annotation)},
      {"warnings", view_warnings(facts)},
      {"flat", flat_of(facts.flat)},
      {"magnification", magnification_text(magnification_of(asked, facts.address.system->base))},
      {"place", place_text(asked)},
      {"start", clicked_start(facts.address, plan.plane)},
      {"hasSection", surface_of(plan).has_value()},
      {"toSection", further_fields(turn_to_section(plan))},
      {"command", command_of(asked)},
      {"stop", tour.stop},
      {"tourCommand", tour.command},
      {"tourKey", tour.key},
      {"recipe", format_recipe(facts.whole.recipe)}};
  json.update(settings_of(asked, *view.resolved));
  return text_of(json);
}

}  // namespace chaosmap::explorer
