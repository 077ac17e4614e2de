#include "frontends/explorer/navigation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "frontends/explorer/edit.h"
#include "frontends/explorer/place.h"
#include "frontends/explorer/start.h"
#include "frontends/explorer/tiled_view.h"
#include "frontends/explorer/window.h"

namespace chaosmap::explorer {
namespace {

std::optional<Subwindow> take_frame(Query& query) {
  const auto numbers = query.take_numbers("frame", 4);
  if (!numbers) return std::nullopt;
  const std::vector<double>& edges = *numbers;
  const auto is_near = [](double edge) { return std::abs(edge) <= 1e40; };
  if (edges[1] - edges[0] > 1e-100 && edges[3] - edges[2] > 1e-100 &&
      std::ranges::all_of(edges, is_near)) {
    return Subwindow{{edges[0], edges[1]}, {edges[2], edges[3]}};
  }
  throw InvalidSetting("frame", fmt::to_string(fmt::join(edges, ",")),
                       "must be LEFT,RIGHT,BOTTOM,TOP, each pair ascending and within 1e40");
}

std::optional<Size> take_screen(Query& query) {
  const std::optional<std::string> text = query.take_if_there("screen");
  if (!text) return std::nullopt;
  const Size size =
      parse_size(canonical_value({.name = "screen", .kind = Setting::Kind::size}, *text));
  if (can_be_shown(size)) return size;
  throw InvalidSetting("screen", *text,
                       fmt::format("may have sides up to {}, and {} pixels in all", most_shown_side,
                                   most_shown_samples));
}

/// The fields of /api/view that are not the address's own.
struct Moves {
  explicit Moves(Query& query)
      : screen(take_screen(query)),
        pick(query.take_shares("pick")),
        place(query.take_if_there("place")),
        goes_home(query.take_switch("home")),
        follows(query.take_switch("follow")),
        frame(take_frame(query)),
        changes(query.take_all(change_prefix)),
        system(changes.take_if_there("system")) {
    for (const auto& [name, value] : Fields(changes.fields())) {
      if (!value.empty()) continue;
      changes.take_if_there(name);
      removed.push_back(name);
    }
  }

  /// Changes and a frame, with no address, were released as moves from the default settings.
  bool starts_from_first() const {
    return screen || follows || (!frame && changes.fields().empty());
  }

  std::optional<Size> screen;
  std::optional<Point> pick;
  std::optional<std::string> place;
  bool goes_home, follows;
  std::optional<Subwindow> frame;
  Query changes;
  std::optional<std::string> system;
  std::vector<std::string> removed;
};

Address without(const Address& address, const std::vector<std::string>& names, Systems& systems) {
  if (names.empty()) return address;
  Query query(address.fields());
  for (const std::string& name : names) {
    query.take_if_there(name == "start" ? name
                                        : field_of(address.recipe.setting(setting_of(name))));
  }
  return read_address(std::move(query), systems);
}

bool have_same_axes(const Recipe& one, const Recipe& other) {
  return one.text("x") == other.text("x") && one.text("y") == other.text("y");
}

/// The size that a new window is to fill, if the request or the address gives one.
std::optional<Size> screen_of(const Moves& moves, const Recipe& recipe) {
  return moves.screen || !recipe.has("size") ? moves.screen : recipe.size("size");
}

bool zooms_in(const std::optional<Subwindow>& frame) {
  return frame && frame->x.hi - frame->x.lo < 1;
}

}  // namespace

Address Navigator::next(Query query, const Fields& first) const {
  Moves moves(query);
  if (query.fields().empty() && moves.starts_from_first()) query.add(first);
  Address address = read_address(std::move(query), systems);
  Recipe& recipe = address.recipe;

  // A window is new if it has not been on the screen in its present shape.
  bool is_new = !recipe.has("size") && !moves.frame;
  const std::optional<Size> screen = screen_of(moves, recipe);

  if (zooms_in(moves.frame)) recipe = with_attractors_kept(recipe);
  if (moves.frame) recipe = framed(recipe, *moves.frame, moves.screen);
  if (moves.system) {
    SharedSource system = systems.named(*moves.system);
    if (system->name.empty()) address = in_terms_of_text(std::move(address));
    is_new = is_new || !is_edit_of(*system, address);
    address = with_system(address, std::move(system));
  }
  if (moves.place) {
    const std::variant<Address, Recipe> place = read_place(*moves.place, address, systems);
    const Recipe* const stored = std::get_if<Recipe>(&place);
    address = stored != nullptr ? faithful_address_of(*stored, systems, planner, wanted)
                                : std::get<Address>(place);
    // A place that has a span but no shape keeps its width.
    if (screen && recipe.applies("span") && !recipe.has("size")) recipe = resized(recipe, *screen);
  }
  address = without(address, moves.removed, systems);
  if (auto start = moves.changes.take_if_there("start")) address.start = std::move(start);
  const Recipe before = recipe;
  recipe = edited(before, moves.changes.take_recipe(recipe.schema()));
  if (!have_same_axes(before, recipe)) address.start.reset();
  if (moves.goes_home) recipe = at_home(recipe, address.system->base);
  if (moves.follows) recipe = followed(std::move(recipe));

  if (screen && (is_new || moves.place || moves.goes_home)) {
    recipe = filling(recipe, *screen);
  } else if (moves.screen) {
    recipe = framed(recipe, {}, moves.screen);
  }
  // Through its fields, so that it is the very address that later requests will bring.
  address = read_address(Query(address.fields()), systems);
  if (moves.pick)
    address.start = start_text(planner.resolve(fit_to_show(recipe), wanted)->plan, *moves.pick);
  return address;
}

Recipe Navigator::with_attractors_kept(const Recipe& recipe) const {
  if (recipe.map() != MapKind::basin || !recipe.is_auto("attractors")) return recipe;
  const std::shared_ptr<const ResolvedView> view = planner.resolve(fit_to_show(recipe), wanted);
  if (label_names(view->plan).empty()) return recipe;
  return recipe.with("attractors", view->plan.recipe.resolved("attractors").value_or("auto"));
}

}  // namespace chaosmap::explorer
