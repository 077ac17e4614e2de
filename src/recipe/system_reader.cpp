#include "recipe/system_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <exception>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "recipe/text.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

/// Half a recipe, so that what chaosmap writes can be read again.
constexpr std::size_t max_table_bytes = max_recipe_bytes / 2;

struct TableKey {
  std::string_view name, example;
};

constexpr auto table_keys = std::to_array<TableKey>({
    {"name", R"("Spring")"},
    {"coordinates", R"(["x", "y"])"},
    {"angles", R"(["a"])"},
    {"parameters", "{ m = 1, k = 40 }"},
    {"let", R"-({ r = "sqrt(x^2 + y^2)" })-"},
    {"lagrangian", R"("m/2*x_dot^2 - k/2*x^2")"},
    {"dissipation", R"("c/2*x_dot^2")"},
    {"forces", R"-({ x = "F*cos(w*t)" })-"},
    {"constraints", R"(["x^2 + y^2 - 1"])"},
    {"events", R"([{ name = "escape", when = "x > 3" }])"},
    {"period", R"("2*pi/w")"},
    {"draw", R"([["0", "0"], ["x", "y"]])"},
});

const TableKey& table_key(const Assignment& assignment) {
  const std::string& typed = assignment.path[1];
  const auto* const found = std::ranges::find(table_keys, normalized_key(typed), &TableKey::name);
  if (found != table_keys.end()) return *found;
  std::vector<std::string> names(table_keys.size());
  std::ranges::transform(table_keys, names.begin(), &TableKey::name);
  const auto guess = closest(typed, names);
  throw BadInput(fmt::format(
      "unknown key {} in [system]; {}", quote(typed),
      guess ? fmt::format("did you mean {}?", *guess)
            : fmt::format("it has {}; settings go above [system], and values under [set]",
                          fmt::join(names, ", "))));
}

/// A formula that was copied from a typeset page has dashes and spaces that only look like ASCII.
std::string with_plain_dashes(std::string formula) {
  for (const char* dash : {"\u2212", "\u2013"}) formula = replace_all(formula, dash, "-");
  return replace_all(formula, "\u00a0", " ");
}

/// Reads one assignment in whichever shape its key calls for.
class TableValue {
 public:
  TableValue(const Assignment& assignment, const TableKey& key)
      : assignment_(assignment), key_(key) {}

  std::string text() const {
    expect(assignment_.path.size() == 2 && !assignment_.is_list);
    return assignment_.texts.front();
  }

  std::string formula() const { return with_plain_dashes(text()); }

  /// A lone text counts as a list of one.
  std::vector<std::string> list() const {
    expect(assignment_.path.size() == 2 && assignment_.texts.size() >= assignment_.items.size());
    std::vector<std::string> texts = assignment_.texts;
    std::ranges::transform(texts, texts.begin(), with_plain_dashes);
    return texts;
  }

  SystemTable::Entry entry() const {
    expect(assignment_.path.size() > 2 && !assignment_.is_list);
    return {name_after(assignment_, 2), with_plain_dashes(assignment_.texts.front())};
  }

  std::vector<SystemTable::Entry> events() const {
    std::vector<SystemTable::Entry> events;
    for (const std::vector<Assignment::Field>& fields : items()) {
      const auto field = [&](std::string_view name) {
        const auto found = std::ranges::find(fields, name, &Assignment::Field::key);
        expect(fields.size() == 2 && found != fields.end() && !found->is_list);
        return found->texts.front();
      };
      events.push_back({label(field("name")), with_plain_dashes(field("when"))});
    }
    return events;
  }

  std::vector<SystemTable::DrawnPoint> points() const {
    std::vector<SystemTable::DrawnPoint> points;
    for (const std::vector<Assignment::Field>& item : items()) {
      expect(item.size() == 1 && item.front().key.empty() && item.front().texts.size() == 2);
      points.push_back(
          {with_plain_dashes(item.front().texts[0]), with_plain_dashes(item.front().texts[1])});
    }
    return points;
  }

  /// Text that goes into captions, and to terminals.
  std::string label(std::string text) const {
    constexpr std::size_t most_bytes = 200;
    const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7f; };
    if (text.size() <= most_bytes && std::ranges::none_of(text, is_control)) return text;
    throw InvalidSetting(key_.name, text,
                         fmt::format("a name must be one line of at most {} bytes", most_bytes));
  }

 private:
  const std::vector<std::vector<Assignment::Field>>& items() const {
    expect(assignment_.path.size() == 2 && assignment_.is_list);
    return assignment_.items;
  }

  void expect(bool condition) const {
    if (condition) return;
    throw BadInput(fmt::format("{0} must have the form {0} = {1}", key_.name, key_.example));
  }

  const Assignment& assignment_;
  const TableKey& key_;
};

void read_into(SystemTable& table, std::string_view key, const TableValue& value) {
  if (key == "name") table.name = value.label(value.text());
  if (key == "coordinates") table.coordinates = value.list();
  if (key == "angles") table.angles = value.list();
  if (key == "parameters") table.parameters.push_back(value.entry());
  if (key == "let") table.let.push_back(value.entry());
  if (key == "lagrangian") table.lagrangian = value.formula();
  if (key == "dissipation") table.dissipation = value.formula();
  if (key == "forces") table.forces.push_back(value.entry());
  if (key == "constraints") table.constraints = value.list();
  if (key == "events") table.events = value.events();
  if (key == "period") table.period = value.formula();
  if (key == "draw") table.draw = value.points();
}

/// A refusal of a table begins with the key that is to blame, as in `let.r, column 3` or `event
/// "escape"`, which is an item of `events`. This finds that key's assignment, or else the end.
auto blamed_by(std::string_view message, std::span<const Assignment> assignments) {
  const std::string word(message.substr(0, message.find_first_of(",: ")));
  return std::ranges::find_if(assignments, [&](const Assignment& assignment) {
    const std::string_view key = table_key(assignment).name;
    return name_after(assignment, 1) == word || key == word || key == word + 's';
  });
}

}  // namespace

SystemTable read_system_table(std::span<const Assignment> assignments, std::string_view origin) {
  SystemTable table;
  std::set<std::pair<std::string_view, std::string>> seen;
  for (const Assignment& assignment : assignments) {
    at_line(origin, assignment.line, [&] {
      const TableKey& key = table_key(assignment);
      if (!seen.emplace(key.name, name_after(assignment, 2)).second) {
        throw BadInput(
            fmt::format("{} is given twice; keep one", quote(name_after(assignment, 1))));
      }
      read_into(table, key.name, TableValue(assignment, key));
    });
  }
  for (const TableKey& key : table_keys) {
    if ((key.name != "coordinates" && key.name != "lagrangian") || seen.contains({key.name, ""})) {
      continue;
    }
    throw BadInput(fmt::format("{0}: [system] lacks its {1}, as in {1} = {2}", quote(origin),
                               key.name, key.example));
  }
  return table;
}

SharedSchema schema_from(std::span<const Assignment> assignments, std::string_view origin,
                         const SharedSchema& known) {
  SystemTable table = read_system_table(assignments, origin);
  if (known->table() != nullptr && *known->table() == table) return known;
  try {
    if (known->system().schema_for == nullptr) throw BadInput("a [system] cannot be used here");
    if (format_system_table(table).size() > max_table_bytes) {
      throw BadInput(fmt::format("[system] is larger than the limit of {} bytes", max_table_bytes));
    }
    return known->system().schema_for(std::move(table));
  } catch (const BadInput& error) {
    const auto blamed = blamed_by(error.what(), assignments);
    // The cause stays inside, since it may say where in a formula the fault is.
    std::throw_with_nested(BadInput(fmt::format(
        "{}{}: {}", quote(origin),
        blamed != assignments.end() ? fmt::format(" line {}", blamed->line) : "", error.what())));
  }
}

}  // namespace chaosmap
