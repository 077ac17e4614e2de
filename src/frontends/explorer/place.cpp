#include "frontends/explorer/place.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "base/errors.h"
#include "frontends/built_in.h"
#include "frontends/explorer/command.h"
#include "output/recipe_file.h"
#include "plan/reframe.h"
#include "plan/view.h"
#include "recipe/number.h"
#include "recipe/processor_options.h"
#include "recipe/text.h"
#include "system/lagrangian/gallery.h"

namespace chaosmap::explorer {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// Whether the flag says only where a command's results go, or how it computes them.
bool is_run_option(std::string_view name) {
  return is_one_of(name, {"o", "output", "data", "mask", "port", "q", "quiet", "no-open"}) ||
         std::ranges::count(processor_options, name, &ProcessorOption::name) > 0;
}

/// `value` is what follows the flag, if that is no flag itself.
void add_flag(Fields& fields, const std::string& name, const std::optional<std::string>& value) {
  if (is_run_option(name)) return;
  if (name == "recipe")
    throw BadValue("names a file, and the explorer reads none; drop it on the map");
  if (!value) {
    const bool is_negated = name.starts_with("no-");
    fields.emplace_back(name.substr(is_negated ? 3 : 0), is_negated ? "false" : "true");
  } else if (const std::size_t equals = value->find('=');
             name == "set" && equals != std::string::npos) {
    fields.emplace_back(fmt::format("system.set.{}", value->substr(0, equals)),
                        value->substr(equals + 1));
  } else {
    fields.emplace_back(name, *value);
  }
}

Fields fields_of_flags(const std::vector<std::string>& words) {
  const auto is_flag = [](const std::string& word) {
    return word.starts_with("--") || word == "-o" || word == "-q";
  };
  Fields fields;
  for (auto word = std::ranges::find_if(words, is_flag); word != words.end(); ++word) {
    if (!is_flag(*word)) throw BadValue(fmt::format("has {} where a flag belongs", quote(*word)));
    const std::string flag = word->substr(word->starts_with("--") ? 2 : 1);
    const std::size_t equals = flag.find('=');
    std::optional<std::string> value;
    if (equals != std::string::npos) {
      value = flag.substr(equals + 1);
    } else if (word + 1 != words.end() && !is_flag(word[1])) {
      value = *++word;
    }
    add_flag(fields, flag.substr(0, equals), value);
  }
  return fields;
}

/// As in a stop of a tour, a word with no = goes on with the value before it.
Fields fields_of_words(const std::vector<std::string>& words) {
  Fields fields;
  for (const std::string& word : words) {
    if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      fields.emplace_back(word.substr(0, equals), word.substr(equals + 1));
    } else if (fields.empty()) {
      throw BadValue("must have each setting as NAME=VALUE");
    } else {
      fields.back().second.append(" ").append(word);
    }
  }
  return fields;
}

bool has_system(const Fields& fields) {
  return std::ranges::count(fields, "system", &Fields::value_type::first) > 0;
}

Address with_fields(Fields fields, const Address& here, Systems& systems) {
  const auto is_of_window = [](const auto& field) {
    return is_one_of(field.first, {"center", "centre", "span", "x-range", "y-range"});
  };
  if (!fields.empty() && std::ranges::all_of(fields, is_of_window)) {
    Address there = here;
    there.recipe.override_with(Query(std::move(fields)).take_recipe(here.recipe.schema()));
    return there;
  }
  if (!here.system->field.empty() && !has_system(fields))
    fields.emplace_back("system", here.system->field);
  return read_address(Query(std::move(fields)), systems);
}

Address at_numbers(std::string_view text, Address here) {
  if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
  std::vector<std::string> numbers;
  if (text.find(',') == std::string_view::npos) numbers = shell_words(text);
  if (numbers.empty()) {
    for (const std::string_view item : items_of(text)) numbers.emplace_back(item);
  }
  if (numbers.size() != 2 && numbers.size() != 3) {
    std::vector<std::string> names = lagrangian::gallery_names();
    for (const Preset& preset : built_in::schema()->system().presets)
      names.emplace_back(preset.name);
    const auto guess = closest(text, names);
    throw BadValue(guess ? fmt::format("did you mean {}?", *guess)
                         : "must be a place's name, x, y and perhaps a span, a command, an address "
                           "or a recipe");
  }
  Plane plane = plane_of(here.recipe);
  const auto place_on = [](const PlaneAxis& axis, const std::string& number) {
    const physics::F64x2 value(parse_wide(number));
    if (!axis.logarithmic) return wide_of(value);
    if (value.hi < 1e-30) throw BadValue("must be above zero on a log scale");
    return wide_of(physics::logarithm(value));
  };
  plane.x.center = place_on(plane.x, numbers[0]);
  plane.y.center = place_on(plane.y, numbers[1]);
  if (numbers.size() == 3) {
    const double span = parse_number(canonical_value(here.recipe.setting("span"), numbers[2]));
    plane.y.width = {plane.y.width.hi * (span / plane.x.width.hi)};
    plane.x.width = {span};
  }
  here.recipe = with_axes(std::move(here.recipe), plane.x, plane.y);
  return here;
}

std::optional<Address> at_name(const std::string& name, Systems& systems) {
  if (name == built_in::name || lagrangian::is_in_gallery(name))
    return read_address(Query(Fields{{"system", name}}), systems);
  if (std::ranges::count(built_in::schema()->system().presets, name, &Preset::name) == 0) return {};
  return read_address(Query(Fields{{"system", std::string(built_in::name)}, {"preset", name}}),
                      systems);
}

std::variant<Address, Recipe> place_in(std::string_view text, const Address& here,
                                       Systems& systems) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  const std::string_view first_word = text.substr(0, text.find_first_of(" \t\r\n"));
  if (text.starts_with("--")) {
    return with_fields(fields_of_flags(shell_words(text)), here, systems);
  }
  if (text.starts_with("$ ") || first_word.ends_with("chaosmap") ||
      first_word.ends_with("tools/run")) {
    Fields fields = fields_of_flags(shell_words(text));
    if (!has_system(fields)) fields.emplace_back("system", built_in::name);
    return read_address(Query(std::move(fields)), systems);
  }
  if (text == first_word && (has("?") || has("&") || has("://"))) {
    const bool is_bare_url = has("://") && !has("?");
    const std::string_view query = is_bare_url ? "" : text.substr(text.find('?') + 1);
    return read_address(Query(decode_query(std::string(query.substr(0, query.find('#'))))),
                        systems);
  }
  if (has("\n") || has(" =")) return read_any_recipe(text, "place", *here.system);
  if (has("=")) {
    std::vector<std::string> words = shell_words(text);
    if (words.size() == 1) words = shell_words(words.front());  // A tour's stop is in quotes.
    return with_fields(fields_of_words(words), here, systems);
  }
  if (auto named = at_name(normalized_key(text), systems)) return *std::move(named);
  return at_numbers(text, here);
}

}  // namespace

std::variant<Address, Recipe> read_place(const std::string& text, const Address& here,
                                         Systems& systems) {
  try {
    return place_in(trim(text), here, systems);
  } catch (const BadValue& error) {
    throw InvalidSetting("place", text, error.what());
  }
}

Recipe read_any_recipe(std::string_view bytes, const std::string& origin,
                       const SystemSource& here) {
  const auto read = [&](const SharedSchema& schema) {
    std::istringstream file{std::string(bytes)};
    return read_recipe(file, origin, schema);
  };
  try {
    return read(here.base.schema());
  } catch (const BadInput&) {
    if (here.base.schema() == built_in::schema()) throw;
    return read(built_in::schema());
  }
}

std::string place_text(const Recipe& recipe) {
  if (!recipe.applies("span"))
    return fmt::format("x-range={} y-range={}", recipe.text("x-range"), recipe.text("y-range"));
  return fmt::format("{}, {}", replace_all(recipe.text("center"), ",", ", "), recipe.text("span"));
}

}  // namespace chaosmap::explorer
