#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "frontends/built_in.h"
#include "frontends/explorer/describe.h"
#include "frontends/explorer/json.h"
#include "graphics/palette.h"
#include "recipe/assignments.h"
#include "recipe/number.h"
#include "recipe/values.h"
#include "system/lagrangian/gallery.h"

namespace chaosmap::explorer {
namespace {

Json slider_of(const Setting& setting) {
  const auto [lo, hi] = parse_range(setting.quantity.usual_range);
  const bool has_number =
      !setting.default_text.empty() && !setting.is_formula(setting.default_text);
  const double usual = has_number ? parse_number(setting.default_text) : 0;
  // A table's usual range is from half to twice a positive default, which is too narrow to play in.
  const double room = setting.is_given_by_set() && lo > 0 ? 2 : 1;
  const double least = std::min(lo / room, 2 * usual);
  return {{"least", least}, {"most", std::max(hi * room, usual)}, {"logarithmic", least > 0}};
}

Json control_of(const Setting& setting) {
  constexpr std::array roles{"", "angle", "position", "rate", "parameter", "energy"};
  Json choices = Json::array();
  Json words = Json::array();
  if (setting.allows_auto) words.push_back("auto");
  if (setting.lists_choices()) choices = words;
  for (const Choice& choice : setting.choices) {
    (setting.lists_choices() ? choices : words).push_back(choice.name);
  }
  const Quantity::Role role = setting.quantity.role;
  Json control{{"name", field_of(setting)},
               {"label", setting.plain_name()},
               {"group", setting.group},
               {"help", setting.help},
               {"unit", setting.unit},
               {"fallback", setting.default_text},
               {"isSwitch", setting.kind == Setting::Kind::boolean},
               {"isCosmetic", setting.decides != Setting::Decides::values},
               {"choices", choices},
               {"words", words},
               {"role", roles.at(static_cast<std::size_t>(role))}};
  if (role == Quantity::Role::parameter || role == Quantity::Role::energy)
    control["slider"] = slider_of(setting);
  return control;
}

std::string_view kind_of(const Palette& palette) {
  if (palette.of_pair) return "pair";
  if (palette.of_label) return "labels";
  if (palette.decades > 0) return "bands";
  if (palette.cyclic) return "cyclic";
  return palette.diverging ? "diverging" : "ramp";
}

Json swatches() {
  constexpr int count = 16;
  Json all;
  for (const Palette& palette : palettes()) {
    Json colors;
    for (int i = 0; i < count; ++i) {
      colors.push_back(css_of(palette.of_label ? to_rgb(palette.of_label(i / 2))
                                               : palette.ramp(i / (count - 1.0))));
    }
    all.push_back({{"name", palette.name}, {"kind", kind_of(palette)}, {"colors", colors}});
  }
  return all;
}

/// Of the chains, it has a few short ones. An address may name any.
Json system_menu() {
  Json all = Json::array({{{"name", built_in::name}, {"title", built_in::title}}});
  for (const std::string& name : lagrangian::gallery_names()) {
    if (name.starts_with("chain-") && name != "chain-3" && name != "chain-4") continue;
    for (const Assignment& line : read_assignments(lagrangian::gallery_text(name), name)) {
      if (line.section == "system" && line.key == "name")
        all.push_back({{"name", name}, {"title", line.texts.front()}});
    }
  }
  return all;
}

Json example_of(std::string_view system, const Preset& view) {
  Fields address{{"system", std::string(system)}};
  for (const auto& [setting, value] : view.entries)
    address.emplace_back(setting, std::get<std::string>(value));
  return {{"name", view.name}, {"description", view.description}, {"address", address}};
}

Json example_menu() {
  Json all;
  for (const Preset& view : built_in::example_views())
    all.push_back(example_of(built_in::name, view));
  all.push_back(example_of(
      "henon-heiles", {"Hénon-Heiles section",
                       "The orbits of a star at one energy. Click it to see an orbit's section",
                       {{"map", "sali"},
                        {"energy", "1/8"},
                        {"t-max", "400"},
                        {"x", "y"},
                        {"x-range", "-0.6:1"},
                        {"y", "y_dot"},
                        {"y-range", "-0.66:0.62"},
                        {"palette", "ember_r"},
                        {"color-forbidden", "black"}}}));
  return all;
}

}  // namespace

std::string describe_setup(const SystemSource& system, const Fields& usual,
                           std::string_view processor) {
  static const Json palette_swatches = swatches();
  static const Json systems = system_menu();
  const Schema& schema = *system.base.schema();

  Json settings;
  for (const Setting& setting : schema.settings()) settings.push_back(control_of(setting));
  Json presets = Json::array();
  Json places = Json::array();
  const std::vector<Preset> named = built_in::places();
  for (const Preset& preset : schema.system().presets) {
    const bool is_place = std::ranges::count(named, preset.name, &Preset::name) > 0;
    // In the list of presets that --help gives, each of these says that it is a place.
    const std::size_t label = is_place ? preset.description.find(": ") + 2 : 0;
    (is_place ? places : presets)
        .push_back({{"name", preset.name}, {"description", preset.description.substr(label)}});
  }
  return text_of(
      {{"settings", settings},
       {"presets", presets},
       {"places", places},
       {"examples", example_menu()},
       {"palettes", palette_swatches},
       {"systems", systems},
       {"system",
        {{"name", system.name}, {"text", system.text}, {"isBuiltIn", schema.table() == nullptr}}},
       {"usual", usual},
       {"noun", schema.system().start_noun},
       {"processor", processor}});
}

}  // namespace chaosmap::explorer
