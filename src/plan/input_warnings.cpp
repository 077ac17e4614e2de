#include "plan/input_warnings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "recipe/number.h"
#include "recipe/units.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

Warning warn_of_degrees(const TypedInput& input) {
  const std::vector<DoubtfulAngle> doubts = bare_degrees(input.plan.recipe, input.use);
  if (doubts.empty()) return {};
  return fmt::format(
      "an angle without a unit is in radians; for degrees, give {}, or else write "
      "rad in place of deg",
      flags_for(input.use, doubts, &DoubtfulAngle::as_meant));
}

bool has_angle_unit(const Recipe& recipe, std::string_view name) {
  const std::string text = recipe.text(name);
  return text.find(radians.name()) != std::string::npos ||
         text.find(degrees.name()) != std::string::npos;
}

Warning warn_of_threshold(const TypedInput& input) {
  const bool finds_divergence =
      input.use.is_trace || input.plan.experiment.map == MapKind::divergence;
  if (!finds_divergence || !has_angle_unit(input.plan.recipe, "threshold")) return {};
  return fmt::format(
      "threshold {} is not an angle: the distance between twins counts their rates too, so they "
      "diverge before their angles are that far apart; if that distance is meant, give --threshold "
      "{:.3g}",
      input.plan.recipe.text("threshold"), input.plan.recipe.number("threshold"));
}

/// The setting whose unit one of this one's numbers is in, which for the window is an axis's.
const Setting& measured_as(const Recipe& recipe, const Setting& setting, bool is_second) {
  if (!setting.on_an_axis) return recipe.setting(setting.name);
  const bool is_y = setting.name == "y-range" || (setting.name == "center" && is_second);
  return recipe.on_axis(is_y ? "y" : "x");
}

bool is_a_number_in_angle_units(const Recipe& recipe, const Setting& setting) {
  using Kind = Setting::Kind;
  const bool has_numbers =
      setting.kind == Kind::number || setting.kind == Kind::range || setting.kind == Kind::point;
  return has_numbers && has_angle_unit(recipe, setting.name) && !recipe.is_formula(setting.name);
}

/// `deg` and `rad` are taken on any number. On a rate they can only mean so many a second.
Warning warn_of_angle_units(const TypedInput& input) {
  std::vector<std::string> slips;
  for (const Setting& setting : input.plan.recipe.settings()) {
    if (setting.name == "threshold" || (setting.on_an_axis && !input.use.has_window)) continue;
    if (!is_a_number_in_angle_units(input.plan.recipe, setting)) continue;
    const std::string text = input.plan.recipe.text(setting.name);
    bool is_second = false;
    for (const std::string_view number : numbers_in(text)) {
      const Setting& like = measured_as(input.plan.recipe, setting, std::exchange(is_second, true));
      if (like.takes_any_unit) continue;
      const std::string_view si = like.unit;
      const NumberForm form = parse_number_form(number);
      if (!is_taken_anywhere(form.measured_in) || si.starts_with(radians.si)) continue;
      slips.push_back(
          fmt::format("{} is {}, not an angle, so {} is read as {:g}{}{}; {}", setting.name,
                      kind_of(si), number, to_double(form), si.empty() ? "" : " ", si,
                      si.empty() ? "leave the unit out" : fmt::format("use {}", usual_units(si))));
      break;
    }
  }
  if (slips.empty()) return {};
  return fmt::to_string(fmt::join(slips, "; "));
}

/// Compares t-max with the system's natural step. A t-max under a second is taken to be short on
/// purpose.
Warning warn_of_short_time(const TypedInput& input) {
  const Experiment& experiment = input.plan.experiment;
  const double step = input.plan.natural_step;
  if (!traits_of(experiment.map).times_an_event || std::isinf(step) || experiment.t_max < 1)
    return {};
  // For a compiled system, the step says too little of how soon its events come.
  if (input.plan.recipe.schema()->system().table || experiment.map == MapKind::basin) return {};
  const Experiment usual;
  const double enough = usual.t_max * step / usual.dt;
  // That share is 0.47 s of the default's 30, about as long as a pendulum takes to fall from level.
  if (experiment.t_max >= enough / 64) return {};
  return fmt::format(
      "t-max is too short for this {} to swing even once, so few will have {}; "
      "--t-max {:g} would show as much as the default map does",
      input.plan.system_noun(), event_verb(input.plan),
      parse_number(fmt::format("{:.2g}", enough)));
}

/// Each kind of mistake always has the same index, so the lists of several inputs can be merged.
std::vector<Warning> likely_mistakes_in(const TypedInput& input) {
  std::vector<Warning> slips = input.plan.system->input_warnings(input.plan.recipe, input.use);
  slips.insert(slips.begin(), warn_of_degrees(input));
  slips.insert(slips.end(), {warn_of_threshold(input), warn_of_angle_units(input)});
  return slips;
}

}  // namespace

std::vector<std::string> input_warnings(std::initializer_list<TypedInput> inputs) {
  std::vector<Warning> slips;
  for (const TypedInput& input : inputs) {
    const std::vector<Warning> more = likely_mistakes_in(input);
    slips.resize(more.size());
    for (std::size_t i = 0; i < more.size(); ++i) slips[i] = slips[i] ? slips[i] : more[i];
  }
  const auto is_short = [](const TypedInput& input) {
    return warn_of_short_time(input).has_value();
  };
  if (std::ranges::all_of(inputs, is_short))
    slips.push_back(warn_of_short_time(*std::rbegin(inputs)));

  std::vector<std::string> warnings;
  for (const Warning& slip : slips) {
    if (slip) warnings.push_back(*slip);
  }
  return warnings;
}

std::vector<std::string> film_warnings(const MapPlan& first, const MapPlan& last,
                                       std::string_view swept) {
  RecipeUse from = RecipeUse::of_map(first.recipe);
  RecipeUse to = RecipeUse::of_map(last.recipe);
  to.has_window = false;
  from.swept = to.swept = swept;
  from.swept_flag = "from";
  to.swept_flag = "to";
  return input_warnings({{first, from}, {last, to}});
}

}  // namespace chaosmap
