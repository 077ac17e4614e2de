#include "features/fraction/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <ranges>
#include <sstream>

#include "base/errors.h"
#include "recipe/number.h"
#include "recipe/text.h"
#include "recipe/values.h"

namespace chaosmap::fraction {
namespace {

std::int64_t whole_number(std::string_view name, std::string_view text, std::string_view usual,
                          const Limits& limits) {
  return parse_integer(canonical_value(
      {.name = name, .kind = Setting::Kind::integer, .default_text = usual, .limits = limits},
      text));
}

/// The text as a range of the quantity. A refusal blames `name`.
Range range_of(Setting quantity, std::string_view name, std::string_view text) {
  quantity.name = name;
  quantity.kind = Setting::Kind::range;
  quantity.reads_as_formula = nullptr;
  return parse_range(canonical_value(quantity, text));
}

/// For LO:HI:N. Both ends are among them.
std::vector<double> spaced_energies(const Setting& energy, const std::string& text) {
  const std::size_t last = text.rfind(':');
  if (std::ranges::count(text, ':') != 2) {
    throw InvalidSetting("energy", text, "expected a number, or LO:HI:N for N from LO to HI");
  }
  const auto [lo, hi] = range_of(energy, "energy", text.substr(0, last));
  const std::int64_t count = whole_number("the N of energy", text.substr(last + 1), "2",
                                          {.least = 2, .most = max_energies});
  std::vector<double> energies;
  for (std::int64_t i = 0; i < count; ++i) {
    const double sum = lo * static_cast<double>(count - 1 - i) + hi * static_cast<double>(i);
    // Rounded, so that 0.3 is the number that would have been typed.
    energies.push_back(parse_number(fmt::format("{:.15g}", sum / static_cast<double>(count - 1))));
  }
  return energies;
}

std::vector<double> energies_of(const Recipe& recipe, const Options& options) {
  const Setting& energy = recipe.setting("energy");
  const std::string text = options.energy.value_or(recipe.text("energy"));
  std::vector<double> energies;
  std::istringstream parts(text);
  for (std::string part; std::getline(parts, part, ',');) {
    if (part.find(':') == std::string::npos) {
      energies.push_back(parse_number(canonical_value(energy, part)));
    } else {
      const std::vector<double> spaced = spaced_energies(energy, part);
      energies.insert(energies.end(), spaced.begin(), spaced.end());
    }
    if (energies.size() > max_energies) {
      throw InvalidSetting("energy", text, fmt::format("the limit is {} energies", max_energies));
    }
  }
  if (energies.empty()) {
    throw BadInput("fraction needs energies; give --energy E1,E2,... or --energy LO:HI:N");
  }
  return energies;
}

/// The range that the options give it, or else the axis that it is on.
Range range_for(const Setting& coordinate, const Recipe& recipe, const Options& options) {
  const std::string_view name = coordinate.plain_name();
  for (const std::string& text : std::views::reverse(options.ranges)) {
    const std::size_t equals = text.find('=');
    if (trim(text.substr(0, equals)) != name) continue;
    return range_of(coordinate, "range", text.substr(equals + 1));
  }
  for (const std::string axis : {"x", "y"}) {
    if (recipe.on_axis(axis).name == coordinate.name && recipe.has(axis + "-range")) {
      return range_of(coordinate, axis + "-range", recipe.text(axis + "-range"));
    }
  }
  throw BadInput(fmt::format(
      "{0} is not an angle, so it needs a range that holds its motion; give --range {0}=LO:HI",
      name));
}

void check_range_names(const Schema& schema, const Options& options) {
  for (const std::string& text : options.ranges) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw InvalidSetting("range", text, "expected NAME=LO:HI");
    const Setting& named = schema.find_own_first(trim(text.substr(0, equals)));
    if (named.quantity.role == Quantity::Role::position) continue;
    throw InvalidSetting("range", text,
                         named.is_angle() ? "an angle always has its whole turn; leave this out"
                                          : "only a coordinate has a range; the energy bounds the "
                                            "rates, and a parameter has one value");
  }
}

}  // namespace

Sampling sampling_of(const Recipe& recipe, const Options& options) {
  return {.energies = energies_of(recipe, options),
          .count = whole_number("count", options.count.value_or(std::string(default_count)),
                                default_count, {.least = 1, .most = 1e9}),
          .seed = static_cast<std::uint64_t>(
              whole_number("seed", options.seed.value_or(std::string(default_seed)), default_seed,
                           {.least = 0, .most = 1e15}))};
}

std::vector<Range> ranges_of(const Recipe& recipe, const Options& options) {
  const Schema& schema = *recipe.schema();
  check_range_names(schema, options);
  std::vector<Range> ranges;
  for (std::int32_t i = 0; schema.quantity(i).quantity.role != Quantity::Role::rate; ++i) {
    const Setting& coordinate = schema.quantity(i);
    ranges.push_back(coordinate.is_angle() ? Range{-std::numbers::pi, std::numbers::pi}
                                           : range_for(coordinate, recipe, options));
  }
  return ranges;
}

}  // namespace chaosmap::fraction
