#include "features/section/section_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <ranges>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "features/section/spread.h"
#include "features/trace/trace_plan.h"
#include "plan/view.h"
#include "recipe/text.h"
#include "recipe/values.h"
#include "system/energy.h"
#include "system/lagrangian/orbits.h"

namespace chaosmap {
namespace {

/// A drift that would spoil no map smears a torus's curve, so the natural step is divided by this.
constexpr double step_divisor = 4;

bool is_constant_of_an_orbit(const Setting& row) {
  using enum Quantity::Role;
  return row.quantity.role == parameter || row.quantity.role == energy;
}

const Setting* quantity_named(const Schema& schema, std::string_view name) {
  for (const Setting& row : schema.quantities()) {
    if (row.plain_name() == name || std::ranges::count(row.aliases, name) > 0) return &row;
  }
  return nullptr;
}

SectionAxis axis_of(const Setting& row) {
  return {std::string(row.plain_name()), std::string(row.quantity.title), row.is_angle()};
}

SectionAxis side_of(const Setting& row, const PlaneAxis& axis) {
  SectionAxis side = axis_of(row);
  side.is_logarithmic = axis.logarithmic;
  side.quantity = axis.quantity;
  side.edges = {value_at(axis, physics::F64x2(-0.5)).hi, value_at(axis, physics::F64x2(0.5)).hi};
  side.is_parameter = is_constant_of_an_orbit(row);
  return side;
}

Plan resolve_section(Recipe recipe, Scope scope) {
  recipe.set_resolved_for("");  // What `auto` became for a map does not suit a section.
  scope.use.finds_flips = false;
  scope.use.is_trace = true;
  const auto natural_step = [&](const System& system) {
    return natural_step_of(system, scope.corners) / step_divisor;
  };
  return resolve(std::move(recipe), scope,
                 {.cheapest = Precision::f64, .natural_step = natural_step});
}

SectionPlan plan_one_orbit(const Recipe& recipe) {
  SectionPlan plan{resolve_section(recipe, {.map = MapKind::state, .corners = {start_of(recipe)}})};
  plan.starts = plan.corners;
  for (const std::string_view axis : {"x", "y"}) {
    const Setting& row = recipe.on_axis(axis);
    if (!is_constant_of_an_orbit(row) || recipe.is_implied(axis)) continue;
    plan.warnings.push_back(fmt::format(
        "only one start is followed; to vary {} over the window, give --orbits", row.plain_name()));
    break;
  }
  return plan;
}

SectionPlan plan_many_orbits(const Recipe& recipe, std::int64_t count) {
  const Plane plane = plane_of(recipe);
  const std::vector window{side_of(recipe.on_axis("x"), plane.x),
                           side_of(recipe.on_axis("y"), plane.y)};
  Scope scope{.map = MapKind::state, .use = RecipeUse::of_map(recipe), .corners = plane.corners()};

  std::function<bool(const Start&)> is_allowed = [](const Start& /*start*/) { return true; };
  if (solved_rate(recipe, scope.use) != nullptr) {
    is_allowed =
        lagrangian::test_of_allowed(recipe.schema()->system().make(recipe, scope)->model());
  }
  std::vector<Start> starts =
      spread_over(plane, count, window[1].is_parameter && !window[0].is_parameter, is_allowed);
  if (starts.empty()) {
    throw BadInput(
        "all the starts that were tried are forbidden, as they have more than their energy; give "
        "more --energy, or a window about where the potential is lowest");
  }
  const std::size_t sampled = std::min<std::size_t>(starts.size(), Scope::sample_size);
  for (std::size_t i = 0; i < sampled; ++i) {
    scope.sample.push_back(starts[(2 * i + 1) * starts.size() / (2 * sampled)]);
  }

  SectionPlan plan{resolve_section(recipe, scope), std::move(starts), window};
  if (std::ssize(plan.starts) < count) {
    plan.warnings.push_back(
        fmt::format("nearly all of the window is forbidden, so there are only {} of the {} orbits; "
                    "narrow it, or give more --energy",
                    plan.starts.size(), count));
  }
  return plan;
}

void sample_each_period(SectionPlan& plan, std::vector<double> periods) {
  if (periods.empty()) {
    const bool lacks_period = plan.system->model()->motion.has_clock();
    throw InvalidSetting(
        "at", "period",
        lacks_period ? "the system's table needs the drive's period"
                     : fmt::format("nothing drives this {} in time; give --at {}=0",
                                   plan.system_noun(), plan.readout->surfaces.front().coordinate));
  }
  for (const double period : periods) {
    if (period > 0 && period < HUGE_VAL) continue;
    throw InvalidSetting(
        "at", "period",
        fmt::format("the drive's period is {:g} s, and must be above zero", period));
  }
  plan.periods = std::move(periods);
  plan.where = "at each period of the drive";
}

const Readout::Surface& sample_at_value(SectionPlan& plan, const std::string& at) {
  const std::vector<Readout::Surface>& surfaces = plan.readout->surfaces;
  const std::size_t equals = at.find('=');
  const Setting* row =
      quantity_named(*plan.recipe.schema(), trim(std::string_view(at).substr(0, equals)));
  const auto surface = std::ranges::find(surfaces, row != nullptr ? row->plain_name() : "",
                                         &Readout::Surface::coordinate);
  if (row == nullptr || surface == surfaces.end() || equals == std::string::npos) {
    throw InvalidSetting(
        "at", at,
        fmt::format(
            "expected period, or NAME=VALUE for one of the coordinates {}",
            fmt::join(surfaces | std::views::transform(&Readout::Surface::coordinate), ", ")));
  }
  Setting number = *row;
  number.name = "at";
  number.reads_as_formula = {};
  const std::string value = canonical_value(number, at.substr(equals + 1));
  plan.surface = surface_at(*plan.system->model(), surface->coordinate, parse_wide(value));
  plan.where = fmt::format("at {} = {}, rising", row->quantity.symbol, value);
  return *surface;
}

/// By default a drive's period, or else where the first angle, or the first coordinate, is 0.
/// Returns null for a period.
const Readout::Surface* choose_surface(SectionPlan& plan, const std::optional<std::string>& at) {
  if (at && trim(*at) != "period") return &sample_at_value(plan, *at);
  const std::shared_ptr<const lagrangian::Model> model = plan.system->model();
  std::vector<double> periods = drive_periods(*model, plan.starts);
  if (at || !periods.empty()) {
    sample_each_period(plan, std::move(periods));
    return nullptr;
  }
  const SystemTable& table = model->definition->table;
  return &sample_at_value(plan,
                          (table.angles.empty() ? table.coordinates : table.angles).front() + "=0");
}

/// None if a crossing has no such value.
std::optional<SectionAxis> axis_named(const SectionPlan& plan, std::string_view name) {
  const Setting* row = quantity_named(*plan.recipe.schema(), name);
  if (row != nullptr) name = row->plain_name();
  const auto side = std::ranges::find(plan.window, name, &SectionAxis::name);
  if (side != plan.window.end()) {
    SectionAxis axis = *side;
    axis.is_logarithmic =
        axis.is_logarithmic && axis.is_parameter;  // A coordinate or rate may change sign.
    return axis;
  }
  if (row != nullptr && row->quantity.role != Quantity::Role::parameter) return axis_of(*row);
  if (std::ranges::count(plan.readout->columns, name) == 0) return std::nullopt;
  return SectionAxis{std::string(name), name == "t" ? "t (s)" : std::string(name)};
}

/// The window's quantities, unless the section holds one of those fixed.
std::array<std::string_view, 2> usual_pair(const SectionPlan& plan,
                                           const Readout::Surface* surface) {
  const Schema& schema = *plan.recipe.schema();
  const std::int32_t count = plan.system->model()->equations.count;
  const Setting* x = &plan.recipe.on_axis("x");
  const Setting* y = &plan.recipe.on_axis("y");
  const std::int32_t fixed =
      surface != nullptr ? quantity_named(schema, surface->coordinate)->quantity.index : -1;

  if (!plan.window.empty() && is_constant_of_an_orbit(*x) != is_constant_of_an_orbit(*y)) {
    if (is_constant_of_an_orbit(*y)) std::swap(x, y);
    if (surface == nullptr || y->quantity.index != fixed) return {x->plain_name(), y->plain_name()};
    return {x->plain_name(), count > 1 ? surface->x : surface->y};
  }
  const auto will_do = [&](const Setting* row) {
    return !is_constant_of_an_orbit(*row) && row->quantity.index % count != fixed;
  };
  if (will_do(x) && will_do(y)) return {x->plain_name(), y->plain_name()};
  if (surface != nullptr) return {surface->x, surface->y};
  return {schema.quantity(0).plain_name(), schema.quantity(count).plain_name()};
}

void choose_axes(SectionPlan& plan, const Readout::Surface* surface,
                 const std::optional<std::string>& show) {
  std::array<std::string_view, 2> names = usual_pair(plan, surface);
  if (show) {
    const std::string_view text = *show;
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) {
      throw InvalidSetting("show", text,
                           fmt::format("expected two names, as in {},{}", names[0], names[1]));
    }
    names = {trim(text.substr(0, comma)), trim(text.substr(comma + 1))};
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::optional<SectionAxis> axis = axis_named(plan, names.at(i));
    if (!axis) {
      throw InvalidSetting(
          "show", show.value_or(""),
          fmt::format("{} is no column of a trace, no momentum and no axis of the window",
                      quote(names.at(i))));
    }
    plan.shown.at(i) = *axis;
  }
}

std::int64_t orbits_in(const std::string& text) {
  return parse_integer(canonical_value({.name = "orbits",
                                        .kind = Setting::Kind::integer,
                                        .limits = {.least = 1, .most = max_orbits}},
                                       text));
}

}  // namespace

std::vector<std::int32_t> SectionPlan::varied() const {
  std::vector<std::int32_t> quantities;
  for (const SectionAxis& side : window) {
    if (side.quantity) quantities.push_back(*side.quantity);
  }
  return quantities;
}

SectionPlan plan_section(const Recipe& recipe, const SectionOptions& options) {
  SectionPlan plan = options.orbits ? plan_many_orbits(recipe, orbits_in(*options.orbits))
                                    : plan_one_orbit(recipe);
  plan.readout = plan.system->readout(plan.experiment, {plan.starts.front(), Starts::Table{}, 1});
  if (!options.orbits) check_energy(plan.recipe, *plan.readout);
  choose_axes(plan, choose_surface(plan, options.at), options.show);
  return plan;
}

}  // namespace chaosmap
