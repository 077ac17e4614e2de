#include "features/animate/tour.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <utility>

#include "base/digest.h"
#include "base/errors.h"
#include "features/animate/flight.h"
#include "features/animate/follower.h"
#include "features/animate/timeline.h"
#include "output/style.h"
#include "plan/reframe.h"
#include "recipe/decimal.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

using physics::F64x2;

constexpr std::size_t max_stops = 200;
/// By default a leg takes a second for each doubling, but no less than this, for it may also have
/// settings to change.
constexpr double shortest_leg = 3;

/// Every stop takes these from the first. With the same attractors, each has one colour throughout.
constexpr std::array<std::string_view, 3> film_wide{"size", "annotate", "attractors"};

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

/// The setting's text, or what `auto` became.
std::string outcome_of(const Recipe& recipe, std::string_view name) {
  return recipe.resolved(name).value_or(recipe.text(name));
}

/// The setting's value, or nothing if a rival or an axis has taken its place.
std::string stated(const Recipe& recipe, const Setting& setting) {
  const bool has_a_default = setting.is_optional && setting.instead_of.empty();
  return has_a_default || recipe.applies(setting.name) ? recipe.text(setting.name) : "";
}

bool is_a_number(const Setting& setting, const std::string& text) {
  return setting.kind == Setting::Kind::number && !text.empty() && text != "auto" &&
         !setting.is_formula(text);
}

/// A number that differs between two stops.
struct Interpolation {
  const Setting* setting;
  Wide from, to;

  /// What can only be positive, such as a mass, goes in equal ratios. But t-max goes in equal
  /// steps, as the times in a zoom do.
  std::string at(double share) const {
    const Limits& limits = setting->limits;
    const bool by_ratios = limits.least > 0 && !limits.or_zero && setting->name != "t-max" &&
                           std::abs(to.hi / from.hi - 1) > 1e-6;
    const F64x2 change = F64x2(to) - F64x2(from);
    const Wide value = by_ratios ? Wide{from.hi * std::pow(to.hi / from.hi, share)}
                                 : wide_of(fma(F64x2(share), change, F64x2(from)));
    if (limits.or_zero && value.hi < limits.least) return "0";
    const double size = std::abs(change.hi);
    return Decimal(value).roundest(1e-7 * (by_ratios ? std::min(value.hi, size) : size)).text();
  }
};

/// Keeps the axis within what the two stops span, since a parameter may mean nothing beyond that.
void confine(PlaneAxis& axis, const PlaneAxis& from, const PlaneAxis& to) {
  const auto edge = [&](const PlaneAxis& end, double side) {
    return (F64x2(end.center) - F64x2(axis.center)).hi + side * end.width.hi / 2;
  };
  const double lo = std::min(edge(from, -1), edge(to, -1));
  const double hi = std::max(edge(from, 1), edge(to, 1));
  const double half = std::min(axis.width.hi, hi - lo) / 2;
  axis.center = wide_of(F64x2(axis.center) + F64x2(std::min(std::max(lo + half, 0.0), hi - half)));
  axis.width = {2 * half};
}

/// The way between two stops. Either stop's recipe can be taken along it, and the two then differ
/// only in colours that no number leads between, such as their palettes.
class Leg {
 public:
  Leg(const MapPlan& from, const MapPlan& to)
      : ends_{from, to}, flight_(from.plane, to.plane), method_(from.recipe.blank()) {
    for (const Setting& setting : from.recipe.settings()) bridge(setting);
  }

  double length() const { return std::max(flight_.length(), shortest_leg); }
  bool fades() const { return fades_; }

  /// In the colours of one end, 0 or 1.
  Recipe at(double share, int end) const {
    const Recipe& stop = ends_.at(end).recipe;
    Recipe changes = method_;
    for (const Interpolation& glide : interpolations_)
      changes.set(glide.setting->name, glide.at(share));
    for (const std::string_view name : {"palette", "state-range"}) {
      if (const auto value = stop.resolved(name)) changes.set(name, *value);
    }
    Recipe recipe = stop;
    recipe.override_with(changes);

    Axes window = flight_.at(share);
    for (const auto& [name, axis] : {std::pair("x", &Axes::x), std::pair("y", &Axes::y)}) {
      if (stop.on_axis(name).quantity.role != Quantity::Role::parameter) continue;
      confine(window.*axis, ends_[0].plane.*axis, ends_[1].plane.*axis);
    }
    return with_axes(std::move(recipe), window.x, window.y);
  }

  /// The end whose colours ask most of a pilot.
  int fitted_end() const {
    const auto demand = [](const Recipe& recipe) {
      return std::pair(measures_levels(recipe), recipe.text("color-scale") == "equalize");
    };
    return demand(ends_[1].recipe) > demand(ends_[0].recipe) ? 1 : 0;
  }

 private:
  /// Of two values for `samples`, `dt` or `precision`.
  static std::string finer_of(std::string_view name, const std::string& a, const std::string& b,
                              bool are_numbers) {
    if (name == "samples") return parse_integer(a) > parse_integer(b) ? a : b;
    if (name == "dt" && are_numbers) return parse_number(a) < parse_number(b) ? a : b;
    return "auto";
  }

  /// Decides how the setting gets from one end to the other.
  void bridge(const Setting& setting) {
    const std::string_view name = setting.name;
    const Recipe& from = ends_[0].recipe;
    const Recipe& to = ends_[1].recipe;
    // The flight and the follower see to these.
    if (is_among(name, {"preset", "x-range", "y-range", "center", "span", "attractors",
                        "color-range", "color-levels"})) {
      return;
    }
    if (name == "t-max" && (from.is_auto(name) || to.is_auto(name))) return;
    if (from.ignores(name) || to.ignores(name)) return;

    const bool is_of_picture = setting.decides == Setting::Decides::picture;
    const std::string a = is_of_picture ? outcome_of(from, name) : stated(from, setting);
    const std::string b = is_of_picture ? outcome_of(to, name) : stated(to, setting);
    const bool are_numbers = is_a_number(setting, a) && is_a_number(setting, b);
    if (are_numbers ? parse_wide(a) == parse_wide(b) : a == b) return;

    const bool moves_attractors =
        from.map() == MapKind::basin && setting.quantity.role == Quantity::Role::parameter;
    if (is_among(name, {"samples", "dt", "precision"})) {
      method_.set(name, finer_of(name, a, b, are_numbers));
    } else if (are_numbers && !moves_attractors) {
      interpolations_.push_back({&setting, parse_wide(a), parse_wide(b)});
    } else if (is_of_picture && name != "shade") {
      fades_ = true;
    } else {
      throw BadInput(fmt::format(
          "{} is {} at one and {} at the other, and a tour cannot pass between those; give both "
          "the same, or make two films",
          setting.plain_name(), a.empty() ? "unused" : quote(a), b.empty() ? "unused" : quote(b)));
    }
  }

  std::array<MapPlan, 2> ends_;
  Flight flight_;
  Recipe method_;  ///< How the frames between are computed, where the ends disagree.
  std::vector<Interpolation> interpolations_;
  bool fades_ = false;
};

MapPlan plan_of_stop(const Recipe& stop, const Recipe& first) {
  if (stop.schema()->system().identity != first.schema()->system().identity) {
    throw BadInput(
        "the system is not the first stop's, and a tour keeps to one; for stops that are typed as "
        "settings, give it by --system");
  }
  Recipe recipe = stop;
  if (stop.schema() != first.schema()) {
    recipe = first.blank();
    recipe.override_with(stop);
  }
  for (const std::string_view name : film_wide) {
    const std::string wanted = outcome_of(first, name);
    if (!recipe.ignores(name) && outcome_of(recipe, name) != wanted) {
      recipe = recipe.with(name, wanted);
    }
  }
  return resolved_plan(std::move(recipe));
}

class Tour {
 public:
  explicit Tour(const FilmOptions& options) {
    std::vector<double> lengths;
    for (const Recipe& stop : options.stops) {
      add_stop(stop);
      if (!legs_.empty()) lengths.push_back(legs_.back().length());
    }
    double seconds = 0;
    for (const double length : lengths) seconds += length;
    const double moving =
        std::max(std::round(seconds * fps_of(options)), 2 * static_cast<double>(stops_.size()));
    positions_ = timeline_of(lengths, options, {true, usual::tour_hold, moving});

    for (int i = 0; i < std::ssize(legs_); ++i) {
      const Leg& leg = legs_[i];
      const auto frames = static_cast<double>(std::ranges::count(positions_, i, &Position::leg));
      followers_.emplace_back(
          stops_[i], stops_[i + 1],
          [&leg](double share) { return leg.at(share, leg.fitted_end()); },
          static_cast<int>(std::min(std::ceil(leg.length()), frames)));
    }
  }
  Tour(const Tour&) = delete;
  Tour& operator=(const Tour&) = delete;

  const std::vector<Position>& positions() const { return positions_; }

  std::string digest() const {
    std::string recipes;
    for (const MapPlan& stop : stops_) recipes += format_recipe(stop.recipe);
    return digest_of(recipes);
  }

  /// In the colours of the nearer stop.
  Recipe recipe_of(int frame) {
    const Position& position = positions_.at(frame);
    if (position.stop() >= 0) return stops_.at(position.stop()).recipe;
    return in_colors_of(position, position.share > 0.5 ? 1 : 0);
  }

  std::optional<Fade> fade_of(int frame) {
    const Position& position = positions_.at(frame);
    if (position.stop() >= 0 || !legs_.at(position.leg).fades()) return std::nullopt;
    return Fade{in_colors_of(position, position.share > 0.5 ? 0 : 1),
                smoothstep(std::min(position.share, 1 - position.share))};
  }

 private:
  void add_stop(const Recipe& stop) {
    const std::size_t number = stops_.size() + 1;
    try {
      stops_.push_back(plan_of_stop(stop, stops_.empty() ? stop : stops_.front().recipe));
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("at stop {}, {}", number, error.what()));
    }
    try {
      if (number > 1) legs_.emplace_back(stops_[number - 2], stops_.back());
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("between stops {} and {}, {}", number - 1, number, error.what()));
    }
  }

  Recipe in_colors_of(const Position& position, int end) {
    return followers_.at(position.leg)
        .settled(legs_.at(position.leg).at(position.share, end), position.share);
  }

  std::vector<MapPlan> stops_;
  std::vector<Leg> legs_;
  std::vector<Follower> followers_;  ///< One for each leg, to which it refers.
  std::vector<Position> positions_;
};

}  // namespace

Script tour_script(const FilmOptions& options) {
  if (options.stops.size() < 2 || options.stops.size() > max_stops) {
    throw BadInput(fmt::format(
        "a tour needs from 2 to {} stops, and has {}; try chaosmap animate tour span=2pi "
        "'center=2.2,-1.1 span=0.1', or name pictures that chaosmap made",
        max_stops, options.stops.size()));
  }
  const auto tour = std::make_shared<Tour>(options);
  return {.frames = static_cast<int>(tour->positions().size()),
          .recipe_of = [=](int frame) { return tour->recipe_of(frame); },
          .summary = fmt::format("tour of {} stops", options.stops.size()),
          .positions = tour->positions(),
          .fade_of = [=](int frame) { return tour->fade_of(frame); },
          .identity = fmt::format("The stops' recipes have the digest {}\n", tour->digest()),
          .colors_move = true,
          .shares = is_on("share", options.share, true)};
}

}  // namespace chaosmap
