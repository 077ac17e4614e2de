#include "system/lagrangian/definition.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "recipe/text.h"

namespace chaosmap::lagrangian {
namespace {

constexpr std::size_t max_name_bytes = 64;

void check_count(std::string_view list, std::size_t count, int most) {
  if (std::cmp_less_equal(count, most)) return;
  throw BadInput(fmt::format("{}: there are {}, and the limit is {}", list, count, most));
}

bool is_reserved(std::string_view name) {
  const bool is_multiplier = name.starts_with("lambda") && name.size() > 6 &&
                             std::ranges::all_of(name.substr(6), is_digit);
  return name == "t" || name == "pi" || name == "energy" || name == "and" || is_function(name) ||
         is_multiplier || name.starts_with("p_") || name.ends_with("_dot");
}

void check_name(std::string_view name, std::string_view list) {
  const auto is_allowed = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, is_allowed) ||
      name.size() > max_name_bytes) {
    throw BadInput(
        fmt::format("{}: {} is not a name; use up to {} ASCII letters, digits and _, "
                    "with no digit first",
                    list, quote(name), max_name_bytes));
  }
  if (is_reserved(name)) {
    throw BadInput(
        fmt::format("{}: {} is reserved, as are t, pi, energy, the functions, lambdaN, "
                    "p_* and *_dot; choose another name",
                    list, quote(name)));
  }
}

std::int32_t coordinate_named(const SystemTable& table, const std::string& name,
                              std::string_view list) {
  const auto found = std::ranges::find(table.coordinates, name);
  if (found != table.coordinates.end()) {
    return static_cast<std::int32_t>(found - table.coordinates.begin());
  }
  const auto guess = closest(name, table.coordinates);
  throw BadInput(
      fmt::format("{}: {} is not a coordinate; {}", list, quote(name),
                  guess ? fmt::format("did you mean {}?", *guess)
                        : fmt::format("those are {}", fmt::join(table.coordinates, ", "))));
}

/// Follows the `let` names from one formula to the next, to find a circle among them.
class CircleSearch {
 public:
  explicit CircleSearch(const Definition& definition)
      : definition_(definition), depths_(definition.let.size()) {
    for (std::int32_t i = 0; i < std::ssize(depths_); ++i) visit(i);
  }

 private:
  // NOLINTNEXTLINE(misc-no-recursion): it is no deeper than max_entries.
  int visit(std::int32_t index) {
    if (depths_[index] > 0) return depths_[index];
    const Formula& formula = definition_.let[index];
    path_.push_back(definition_.table.let[index].name);
    int depth = 1;
    for (const Token& token : formula.tokens()) {
      const auto meaning = definition_.meaning_of(token.name);
      if (!meaning ||
          (meaning->kind != Meaning::Kind::let && meaning->kind != Meaning::Kind::let_rate)) {
        continue;
      }
      const std::string& name = definition_.table.let[meaning->index].name;
      if (const auto first = std::ranges::find(path_, name); first != path_.end()) {
        formula.refuse(token.offset, fmt::format("these names go round in a circle: {} needs {}",
                                                 fmt::join(first, path_.end(), " needs "), name));
      }
      depth = std::max(depth, visit(meaning->index) + 1);
    }
    if (depth > max_nesting) {
      formula.refuse(fmt::format("it rests on a chain of more than {} names, which is the limit",
                                 max_nesting));
    }
    path_.pop_back();
    return depths_[index] = depth;
  }

  const Definition& definition_;
  std::vector<int> depths_;
  std::vector<std::string_view> path_;
};

SystemTable within_limits(SystemTable table) {
  if (table.coordinates.empty()) {
    throw BadInput(R"(coordinates: a system needs at least one, as in coordinates = ["x"])");
  }
  check_count("coordinates", table.coordinates.size(), max_coordinates);
  check_count("parameters", table.parameters.size(), max_entries);
  check_count("let", table.let.size(), max_entries);
  check_count("draw", table.draw.size(), max_entries);
  check_count("events", table.events.size(), max_events);
  if (table.constraints.size() >= table.coordinates.size()) {
    throw BadInput(fmt::format("constraints: {} of them leave {} coordinates no freedom to move",
                               table.constraints.size(), table.coordinates.size()));
  }
  return table;
}

}  // namespace

Definition::Definition(SystemTable system)
    : table(within_limits(std::move(system))),
      is_angle(table.coordinates.size()),
      lagrangian(table.lagrangian, "lagrangian"),
      forces(table.coordinates.size()) {
  using Kind = Meaning::Kind;
  meanings_ = {{"pi", {Kind::pi}}, {"t", {Kind::time}}, {"energy", {Kind::energy}}};
  for (std::int32_t i = 0; const std::string& name : table.coordinates) {
    declare(name, {Kind::coordinate, i}, "coordinates");
    meanings_[name + "_dot"] = {Kind::rate, i};
    meanings_["p_" + name] = {Kind::momentum, i++};
  }
  for (std::int32_t i = 0; const auto& [name, formula] : table.parameters) {
    declare(name, {Kind::parameter, i++}, "parameters");
  }
  for (std::int32_t i = 0; const auto& [name, formula] : table.let) {
    declare(name, {Kind::let, i}, "let");
    meanings_[name + "_dot"] = {Kind::let_rate, i++};
  }
  for (std::int32_t i = 0; i < std::ssize(table.constraints); ++i) {
    meanings_[fmt::format("lambda{}", i + 1)] = {Kind::multiplier, i};
  }
  if (meanings_.contains("p") && std::ranges::count(table.coordinates, "dot") > 0 &&
      meanings_.at("p").kind != Kind::parameter) {
    throw BadInput("coordinates: p_dot would be the rate of p and the momentum of dot; rename one");
  }
  for (const std::string& name : table.angles) {
    const std::int32_t coordinate = coordinate_named(table, name, "angles");
    if (is_angle[coordinate])
      throw BadInput(fmt::format("angles: {} is listed twice", quote(name)));
    is_angle[coordinate] = true;
  }

  const auto checked = [&](Formula formula, Kind last_allowed = Kind::multiplier) {
    check_names(formula, last_allowed);
    return formula;
  };
  for (const auto& [name, text] : table.parameters) {
    defaults.push_back(parse_value(text, "parameters." + name));
  }
  for (const auto& [name, text] : table.let) let.push_back(checked({text, "let." + name}));
  const CircleSearch search(*this);
  check_names(lagrangian, Kind::let_rate);
  if (table.dissipation) dissipation = checked({*table.dissipation, "dissipation"}, Kind::energy);
  if (table.period) period = parse_value(*table.period, "period");
  for (const auto& [name, text] : table.forces) {
    const std::int32_t coordinate = coordinate_named(table, name, "forces");
    forces[coordinate] = checked({text, "forces." + name}, Kind::energy);
  }
  for (const std::string& text : table.constraints) {
    constraints.push_back(
        checked({text, fmt::format("constraint {}", constraints.size() + 1)}, Kind::let_rate));
  }
  for (const auto& [name, text] : table.events) {
    events.push_back(checked({text, "event " + quote(name), Formula::Kind::condition}));
  }
  for (std::size_t i = 0; i < table.draw.size(); ++i) {
    draw.push_back(checked({table.draw[i].x, fmt::format("draw, x of point {}", i + 1)}));
    draw.push_back(checked({table.draw[i].y, fmt::format("draw, y of point {}", i + 1)}));
  }
}

std::optional<Meaning> Definition::meaning_of(std::string_view name) const {
  const auto found = meanings_.find(name);
  return found != meanings_.end() ? std::optional(found->second) : std::nullopt;
}

Formula Definition::parse_value(std::string text, std::string origin) const {
  Formula formula(std::move(text), std::move(origin));
  check_names(formula, Meaning::Kind::parameter);
  return formula;
}

Formula Definition::parse_reading(std::string text, std::string origin) const {
  Formula formula(std::move(text), std::move(origin));
  check_names(formula, Meaning::Kind::multiplier);
  return formula;
}

void Definition::declare(const std::string& name, Meaning meaning, std::string_view list) {
  check_name(name, list);
  if (meanings_.try_emplace(name, meaning).second) return;
  throw BadInput(fmt::format("{}: {} is already the name of something; each name has one meaning",
                             list, quote(name)));
}

void Definition::check_names(const Formula& formula, Meaning::Kind last_allowed) const {
  for (const Token& token : formula.tokens()) {
    if (token.kind != Token::Kind::name) continue;
    const std::optional<Meaning> meaning = meaning_of(token.name);
    if (meaning && meaning->kind <= last_allowed) continue;
    if (meaning) {
      formula.refuse(
          token.offset,
          last_allowed == Meaning::Kind::parameter
              ? fmt::format("{} is not a parameter, and a value may name only those", token.name)
              : fmt::format("{} follows from this formula, so cannot be in it", token.name));
    }
    std::vector<std::string> names;
    for (const auto& [name, other] : meanings_) {
      if (other.kind <= last_allowed) names.push_back(name);
    }
    const auto guess = closest(token.name, names);
    const char* const advice = formula.origin() == "of"
                                   ? "it may name the columns of a trace"
                                   : "list it under coordinates, parameters or let";
    formula.refuse(token.offset,
                   fmt::format("unknown name {}; {}", quote(token.name),
                               guess ? fmt::format("did you mean {}?", *guess) : advice));
  }
}

}  // namespace chaosmap::lagrangian
