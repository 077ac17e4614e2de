#include "frontends/explorer/describe.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "frontends/explorer/query.h"
#include "output/style.h"
#include "plan/precision.h"
#include "plan/reframe.h"
#include "recipe/toml.h"

namespace chaosmap::explorer {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::uint32_t number_of(Rgb color) {
  return std::uint32_t{color.r} << 16 | std::uint32_t{color.g} << 8 | color.b;
}

/// One set for a narrow page, and one for a wide.
template <class Ticker>
Json ticks_of(const Ticker& ticker) {
  Json sets;
  for (const int most : {5, 9}) {
    const Ticks ticks = ticker(most);
    Json marks = Json::array();
    for (const Tick& tick : ticks.marks) marks.push_back(Json::array({tick.position, tick.label}));
    sets.push_back({{"origin", ticks.origin}, {"marks", marks}});
  }
  return sets;
}

/// The share of the axis, 0 or less, below which the quantity may not go; null if that is far.
Json floor_of(const Setting& setting, const PlaneAxis& axis) {
  if (axis.logarithmic || setting.limits.least < 0) return nullptr;
  const bool may_be_zero = setting.limits.or_zero || setting.limits.least == 0;
  const double least = may_be_zero ? 0 : 0.01 * parse_number(setting.default_text);
  return std::min((least - axis.center.hi) / axis.width.hi + 0.5, 0.0);
}

Json axis_of(const Setting& setting, const PlaneAxis& axis, const AxisLabel& label) {
  return {{"title", label.title},
          {"symbol", setting.quantity.symbol},
          {"isAngle", axis.angle},
          {"usualRange", setting.quantity.usual_range},
          {"floor", floor_of(setting, axis)},
          {"ticks", ticks_of([&](int most) { return map_ticks(label, most); })}};
}

/// The scale in equal steps: the values at their edges, and a colour for each and for beyond either
/// end. So the page can recolour by itself, with no knowledge of palettes.
Json legend_of(const Annotation& annotation) {
  constexpr int steps = 1024;
  const ColorMap& colors = annotation.colors;
  const ColorScale& scale = colors.scale();
  const auto value_at = [&](double step) { return scale.value_at(step / steps); };
  const auto shades = [&](Rgb color) {
    return Json::array({number_of(color), number_of(colors.palette().dimmed(color))});
  };
  Json edges;
  Json ramp;
  Json key;
  for (int step = 0; step <= steps; ++step) edges.push_back(value_at(step));
  for (int step = -1; step <= steps; ++step) ramp.push_back(shades(colors(value_at(step + 0.5))));
  for (const auto& [status, label, value] : annotation.key) {
    key.push_back({{"status", status},
                   {"value", value},
                   {"label", label},
                   {"shades", shades(colors(value, status))}});
  }
  return {{"title", annotation.color_title},
          {"hasBar", scale.labels == 0},
          {"edges", edges},
          {"ramp", ramp},
          {"key", key},
          {"ticks", ticks_of([&](int most) { return bar_ticks(scale, most); })}};
}

bool is_reduced(const Recipe& asked, const TiledView& view) {
  const Recipe& shown = view.plan.recipe;
  return asked.text("size") != shown.text("size") || asked.text("samples") != shown.text("samples");
}

std::vector<std::string> warnings_of(const Recipe& asked, const TiledView& view) {
  std::vector<std::string> warnings = view.plan.warnings;
  if (is_reduced(asked, view)) {
    warnings.push_back(
        fmt::format("shown and saved with {} by {} samples; the command and the recipe have all",
                    view.samples().width, view.samples().height));
  }
  return warnings;
}

}  // namespace

std::string describe_setup(const Schema& schema, const Fields& start, std::string_view processor) {
  Json settings;
  for (const Setting& setting : schema.settings()) {
    Json choices = Json::array();
    if (setting.lists_choices()) {
      if (setting.allows_auto) choices.push_back("auto");
      for (const Choice& choice : setting.choices) choices.push_back(choice.name);
    }
    settings.push_back({{"name", field_of(setting)},
                        {"label", setting.plain_name()},
                        {"group", setting.group},
                        {"help", setting.help},
                        {"unit", setting.unit},
                        {"fallback", setting.default_text},
                        {"isSwitch", setting.kind == Setting::Kind::boolean},
                        {"isCosmetic", setting.decides != Setting::Decides::values},
                        {"choices", choices}});
  }
  Json presets = Json::array();
  for (const Preset& preset : schema.system().presets) {
    presets.push_back({{"name", preset.name}, {"description", preset.description}});
  }
  // A system's own defaults may lack a window, so it goes back to how the explorer was started.
  const Fields usual = schema.table() != nullptr
                           ? start
                           : Fields{{"map", std::string(schema.find("map").default_text)}};
  return text_of({{"settings", settings},
                  {"presets", presets},
                  {"usual", usual},
                  {"noun", schema.system().start_noun},
                  {"processor", processor}});
}

std::string describe_view(const Recipe& asked, const TiledView& view, const ColorMap& colors) {
  const MapPlan& plan = view.plan;
  const Annotation annotation = annotation_of(plan, colors, Contents::of_every_kind().outcomes);
  const MapPlan whole = is_reduced(asked, view) ? resolved_plan(asked) : plan;

  Json values = Json::object();
  Json resolved = Json::object();
  Json ignored = Json::array();
  for (const Setting& setting : asked.settings()) {
    const std::string_view name = setting.name;
    const std::string field = field_of(setting);
    if (asked.applies(name)) values[field] = asked.text(name);
    const bool is_fixed = name == "color-range" && colors.palette().decades > 0;
    if (asked.ignores(name) || is_fixed) ignored.push_back(field);
    if (!setting.allows_auto) continue;
    if (const auto value = plan.recipe.resolved(name)) resolved[field] = *value;
  }
  return text_of({{"address", address_of(asked)},
                  {"values", values},
                  {"resolved", resolved},
                  {"ignored", ignored},
                  {"key", view.key},
                  {"width", view.samples().width},
                  {"height", view.samples().height},
                  {"samples", plan.recipe.integer("samples")},
                  {"tileSide", view.tile_side},
                  {"shrinks", view.shrinks},
                  {"room", zoom_headroom(whole, whole.plane)},
                  {"title", annotation.title},
                  {"caption", annotation.subtitle},
                  {"unit", traits_of(plan.experiment.map).unit},
                  {"x", axis_of(asked.on_axis("x"), plan.plane.x, annotation.x)},
                  {"y", axis_of(asked.on_axis("y"), plan.plane.y, annotation.y)},
                  {"legend", legend_of(annotation)},
                  {"warnings", warnings_of(asked, view)},
                  {"command", command_of(asked)},
                  {"recipe", format_recipe(whole.recipe)}});
}

std::string describe_start(const TiledView& view, SampleIndex sample) {
  const auto along = [](const PlaneAxis& axis, int index) {
    return coordinate_text(axis, (index + 0.5) / axis.count, 0.01);
  };
  const Plane& plane = view.plan.plane;
  return text_of({{"x", along(plane.x, sample.column)},
                  {"y", along(plane.y, plane.y.count - 1 - sample.row)}});
}

std::string describe_address(const Fields& address) { return text_of({{"address", address}}); }

std::string describe_figures(const TileProvider::Figures& figures, std::int64_t swings) {
  return text_of({{"tilesComputed", figures.tiles_computed},
                  {"tilesCancelled", figures.tiles_cancelled},
                  {"jobs", figures.jobs + swings},
                  {"cacheBytes", figures.cache_bytes}});
}

std::string describe_refusal(std::string_view message, std::string_view setting) {
  return text_of({{"message", message}, {"setting", setting}});
}

}  // namespace chaosmap::explorer
