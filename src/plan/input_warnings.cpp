#include "plan/input_warnings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <initializer_list>
#include <optional>
#include <span>
#include <utility>

#include "plan/doubtful_angles.h"
#include "plan/maps.h"
#include "plan/view.h"

namespace chaosmap {
namespace {

using InputWarning = std::optional<std::string>;

/// A recipe and what is done with it.
struct TypedInput {
  const Recipe& recipe;
  const Experiment& experiment;
  RecipeUse use;
  std::optional<Agility> agility;  ///< A trace has none.
  std::string_view swept;          ///< The setting that a sweep varies, if this is an end of one.
  std::string_view swept_flag;     ///< The flag that gave its value at this end: from or to.

  /// A trace reports what every map would.
  bool finds(MapKind map) const { return !agility || experiment.map == map; }
};

TypedInput typed_input_of(const MapPlan& plan) {
  return {plan.recipe, plan.experiment, RecipeUse::of_map(plan.recipe),
          Agility(plan.experiment, corners_of(plan.plane))};
}

/// As in `--theta 90deg --phi 5deg`.
std::string flags_for(const TypedInput& input, std::span<const DoubtfulAngle> doubts,
                      std::string DoubtfulAngle::* text) {
  std::vector<std::string> flags;
  for (const DoubtfulAngle& doubt : doubts) {
    const std::string_view flag = doubt.setting == input.swept ? input.swept_flag : doubt.setting;
    flags.push_back(fmt::format("--{} {}", flag, doubt.*text));
  }
  return fmt::to_string(fmt::join(flags, " "));
}

InputWarning warn_of_degrees(const TypedInput& input) {
  const std::vector<DoubtfulAngle> doubts = bare_degrees(input.recipe, input.use);
  if (doubts.empty()) return {};
  return fmt::format(
      "an angle without a unit is in radians; for degrees, give {}, or else write "
      "rad in place of deg",
      flags_for(input, doubts, &DoubtfulAngle::as_meant));
}

InputWarning warn_of_rounded_pi(const TypedInput& input) {
  if (!input.finds(MapKind::flip)) return {};
  const std::vector<DoubtfulAngle> doubts =
      rounded_pi(input.recipe, input.use, input.experiment.flip);
  if (doubts.empty()) return {};
  return fmt::format(
      "with pi rounded, an arm starts just off the top and may flip at once; give "
      "{}, or else {}",
      flags_for(input, doubts, &DoubtfulAngle::as_meant),
      flags_for(input, doubts, &DoubtfulAngle::as_read));
}

/// Whoever counts the lower arm's angle from the vertical expects its rate to count from there too.
InputWarning warn_of_shared_rate(const TypedInput& input) {
  const auto is_given = [&](std::string_view name) {
    return input.recipe.has(name) || input.use.varies(name);
  };
  if (!is_given("theta2") || is_given("omega2") || is_given("beta")) return {};
  if (!input.use.varies("alpha") && input.recipe.number("alpha") == 0) return {};
  return "the lower arm starts with the upper arm's rate too, since beta is 0; to start it without "
         "turning, give --omega2 0, or else --beta 0";
}

bool has_angle_unit(const Recipe& recipe, std::string_view name) {
  const std::string text = recipe.text(name);
  return text.find(radians.name()) != std::string::npos ||
         text.find(degrees.name()) != std::string::npos;
}

InputWarning warn_of_threshold(const TypedInput& input) {
  if (!input.finds(MapKind::divergence) || !has_angle_unit(input.recipe, "threshold")) return {};
  return fmt::format(
      "threshold {} is not an angle: the distance between twins counts their rates too, so they "
      "diverge before their angles are that far apart; if that distance is meant, give --threshold "
      "{:.3g}",
      input.recipe.text("threshold"), input.recipe.number("threshold"));
}

/// The SI unit of one of a setting's numbers, which for the window is that of an axis.
std::string_view si_unit_of(const Recipe& recipe, const Setting& setting, bool is_second) {
  if (!setting.on_an_axis) return setting.unit;
  const bool is_y = setting.name == "y-range" || (setting.name == "center" && is_second);
  return find_setting(recipe.text(is_y ? "y" : "x")).unit;
}

/// `deg` and `rad` are taken on any number. On a rate they can only mean so many a second.
InputWarning warn_of_angle_units(const TypedInput& input) {
  std::vector<std::string> slips;
  for (const Setting& setting : all_settings()) {
    if (setting.name == "threshold" || (setting.on_an_axis && !input.use.has_window)) continue;
    if (setting.kind == Setting::Kind::choice || !has_angle_unit(input.recipe, setting.name))
      continue;
    const std::string text = input.recipe.text(setting.name);
    bool is_second = false;
    for (const std::string_view number : numbers_in(text)) {
      const std::string_view si = si_unit_of(input.recipe, setting, std::exchange(is_second, true));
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

/// Times are compared in units of the motion's own pace. Whoever asks for under a second, though,
/// knows that it is short.
InputWarning warn_of_short_time(const TypedInput& input) {
  if (!input.agility || input.agility->rate == 0 || input.experiment.t_max < 1) return {};
  if (traits_of(input.experiment.map).event.empty()) return {};
  const Experiment usual;
  const double enough = usual.t_max * Agility(usual, PhasePoint{}).rate / input.agility->rate;
  // That share is 0.47 s of the default's 30, about as long as an arm takes to fall from level.
  if (input.experiment.t_max >= enough / 64) return {};
  return fmt::format(
      "t-max is too short for this pendulum to swing even once, so few will have {}; "
      "--t-max {:g} would show as much as the default map does",
      traits_of(input.experiment.map).event, parse_number(fmt::format("{:.2g}", enough)));
}

/// A slip counts in any of the inputs, but the time is short only if it is in all.
std::vector<std::string> warnings_for_any(std::initializer_list<TypedInput> inputs) {
  std::vector<std::string> warnings;
  for (const auto warn_of_slip : {warn_of_degrees, warn_of_rounded_pi, warn_of_shared_rate,
                                  warn_of_threshold, warn_of_angle_units}) {
    InputWarning warning;
    for (const TypedInput& input : inputs) {
      if (!warning) warning = warn_of_slip(input);
    }
    if (warning) warnings.push_back(std::move(*warning));
  }
  InputWarning short_time;
  for (const TypedInput& input : inputs) {
    short_time = warn_of_short_time(input);
    if (!short_time) return warnings;
  }
  if (short_time) warnings.push_back(std::move(*short_time));
  return warnings;
}

}  // namespace

std::vector<std::string> input_warnings(const MapPlan& plan) {
  return warnings_for_any({typed_input_of(plan)});
}

std::vector<std::string> input_warnings(const MapPlan& first, const MapPlan& last,
                                        std::string_view swept) {
  TypedInput start = typed_input_of(first);
  TypedInput end = typed_input_of(last);
  end.use.has_window = false;
  start.swept = end.swept = swept;
  start.swept_flag = "from";
  end.swept_flag = "to";
  return warnings_for_any({start, end});
}

std::vector<std::string> input_warnings(const Recipe& recipe, const Experiment& experiment) {
  return warnings_for_any({{recipe, experiment, {}, std::nullopt}});
}

std::vector<std::string> input_warnings(const Recipe& recipe, const Experiment& experiment,
                                        Agility agility, std::vector<std::string> arrays) {
  return warnings_for_any({{recipe, experiment, {.varied = std::move(arrays)}, agility}});
}

}  // namespace chaosmap
