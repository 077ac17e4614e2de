#include "recipe/doubtful_angles.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

namespace chaosmap {
namespace {

constexpr double half_turn = std::numbers::pi;

/// One number of a setting, which may have two.
struct TypedNumber {
  std::string text;
  bool is_angle = true;

  /// The value, if it is an angle that is nothing but a decimal, and not zero.
  std::optional<double> bare() const {
    if (!is_angle || text.find_first_not_of("0123456789+-.e") != std::string::npos) return {};
    const NumberForm form = parse_number_form(text);
    const double value = to_double(form);
    return form.offset.empty() && value != 0 ? std::optional(value) : std::nullopt;
  }
};

struct TypedSetting {
  std::string_view name;
  std::vector<TypedNumber> numbers;

  bool is_range() const { return name.ends_with("range"); }

  std::string with_unit(std::string_view unit) const {
    std::string text;
    for (const TypedNumber& number : numbers) {
      if (!text.empty()) text += is_range() ? ':' : ',';
      text += fmt::format("{}{}", number.text, number.bare() ? unit : "");
    }
    return text;
  }
};

std::vector<TypedSetting> typed_start(const Recipe& recipe) {
  std::vector<TypedSetting> start;
  for (const Setting& row : recipe.schema()->quantities()) {
    if (row.is_angle() && recipe.has(row.name) && !recipe.is_formula(row.name))
      start.push_back({row.name, {{recipe.text(row.name)}}});
  }
  return start;
}

std::vector<TypedSetting> typed_window(const Recipe& recipe) {
  const bool x = recipe.on_axis("x").is_angle();
  const bool y = recipe.on_axis("y").is_angle();
  std::vector<TypedSetting> window;
  const auto add = [&](std::string_view name, bool first_is_angle, bool second_is_angle) {
    if (!recipe.has(name)) return;
    const std::string text = recipe.text(name);
    std::vector<TypedNumber> numbers;
    for (const std::string_view number : numbers_in(text)) {
      numbers.push_back({std::string(number), numbers.empty() ? first_is_angle : second_is_angle});
    }
    window.push_back({name, std::move(numbers)});
  };
  add("x-range", x, x);
  add("y-range", y, y);
  add("center", x, y);
  add("span", x, x);
  return window;
}

/// Whether a number is above `least` and within two turns of degrees, in so many decimal places.
bool has_round_number(const TypedSetting& setting, double least, int places) {
  return std::ranges::any_of(setting.numbers, [&](const TypedNumber& number) {
    const double size = std::abs(number.bare().value_or(0));
    const double shifted = size * std::pow(10, places);
    return size > least && size <= 720 && std::abs(shifted - std::round(shifted)) < 1e-9;
  });
}

/// As in `-10:10deg`.
bool has_degrees_at_one_end(const TypedSetting& setting) {
  const auto is_bare = [](const TypedNumber& end) { return end.bare().has_value(); };
  const auto is_in_degrees = [](const TypedNumber& end) { return end.text.ends_with("deg"); };
  return setting.is_range() && std::ranges::any_of(setting.numbers, is_bare) &&
         std::ranges::any_of(setting.numbers, is_in_degrees);
}

bool start_seems_in_degrees(const std::vector<TypedSetting>& start) {
  return std::ranges::any_of(
      start, [](const TypedSetting& angle) { return has_round_number(angle, 2 * half_turn, 2); });
}

bool window_seems_in_degrees(const Recipe& recipe, const std::vector<TypedSetting>& window) {
  // People do look at two turns, to see the map repeat.
  constexpr double two_turns = 4 * half_turn;
  const auto [lo, hi] = recipe.range("x-range");
  const double width = recipe.applies("span") ? recipe.number("span") : hi - lo;
  // A film that zooms far out has windows of few digits, so there only whole numbers are suspect.
  const int places = width > two_turns ? 0 : 2;
  return std::ranges::any_of(window, [&](const TypedSetting& setting) {
    return has_round_number(setting, two_turns, places) || has_degrees_at_one_end(setting);
  });
}

/// Marks all the settings as doubtful: if one was meant in degrees, the small ones were too.
void doubt_all(const std::vector<TypedSetting>& settings, std::vector<DoubtfulAngle>& doubts) {
  for (const TypedSetting& setting : settings) {
    DoubtfulAngle doubt{setting.name, setting.with_unit("deg"), setting.with_unit("rad")};
    if (doubt.as_meant != doubt.as_read) doubts.push_back(std::move(doubt));
  }
}

}  // namespace

std::optional<std::string> multiple_cut_short(const std::string& number) {
  const std::optional<double> value = TypedNumber{number}.bare();
  const std::size_t point = number.find('.');
  if (!value || point == std::string::npos || number.find('e') != std::string::npos) return {};
  const auto places = static_cast<double>(number.size() - point - 1);
  const long quarters = std::lround(std::abs(*value) / (half_turn / 2));
  const double missing = static_cast<double>(quarters) * (half_turn / 2) - std::abs(*value);
  const double last_place = std::pow(10, -places);
  // With all of a double's digits, as Python gives pi, an angle counts as exact.
  if (quarters == 0 || places < 2 || places > 14) return {};
  if (missing < -last_place / 2 || missing >= last_place) return {};
  const bool is_whole = quarters % 2 == 0;
  const long times = is_whole ? quarters / 2 : quarters;
  return fmt::format("{}{}pi{}", *value < 0 ? "-" : "", times == 1 ? "" : fmt::to_string(times),
                     is_whole ? "" : "/2");
}

RecipeUse RecipeUse::of_map(const Recipe& recipe) {
  return {.varied = {std::string(recipe.on_axis("x").name), std::string(recipe.on_axis("y").name)},
          .has_window = true,
          .finds_flips = !recipe.ignores("flip")};
}

bool RecipeUse::varies(std::string_view name) const { return std::ranges::count(varied, name) > 0; }

std::vector<DoubtfulAngle> bare_degrees(const Recipe& recipe, const RecipeUse& use) {
  std::vector<DoubtfulAngle> doubts;
  if (const auto start = typed_start(recipe); start_seems_in_degrees(start)) {
    doubt_all(start, doubts);
  }
  if (!use.has_window) return doubts;
  if (const auto window = typed_window(recipe); window_seems_in_degrees(recipe, window)) {
    doubt_all(window, doubts);
  }
  return doubts;
}

std::string flags_for(const RecipeUse& use, std::span<const DoubtfulAngle> doubts,
                      std::string DoubtfulAngle::* text) {
  std::vector<std::string> flags;
  for (const DoubtfulAngle& doubt : doubts) {
    const std::string_view flag = doubt.setting == use.swept ? use.swept_flag : doubt.setting;
    flags.push_back(flag_text(flag, doubt.*text));
  }
  return fmt::to_string(fmt::join(flags, " "));
}

Recipe with_radians_marked(Recipe made, const Recipe& before, const Recipe& changes) {
  std::vector<DoubtfulAngle> doubts = bare_degrees(made, RecipeUse::of_map(made));
  // These may not matter under the present flip rule and axes, but those can be changed next.
  for (const auto& [name, numbers] : typed_start(made)) {
    const TypedNumber& angle = numbers.front();
    if (multiple_cut_short(angle.text))
      doubts.push_back({.setting = name, .as_read = angle.text + "rad"});
  }
  Recipe marks = made.blank();
  for (const DoubtfulAngle& doubt : doubts) {
    const std::string_view name = doubt.setting;
    const bool was_typed = changes.has(name) || made.text(name) == before.text(name);
    if (!was_typed) marks.set(name, doubt.as_read);
  }
  made.override_with(marks);
  return made;
}

}  // namespace chaosmap
