// The search works on the stroboscopic map, which takes a state on by one period of the drive. With
// no drive any time will do for a period, and only the map's fixed points at rest count.

#include "plan/attractors.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numbers>
#include <numeric>
#include <optional>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "plan/cost.h"
#include "plan/pilot.h"
#include "recipe/number.h"
#include "system/lagrangian/model.h"

namespace chaosmap {
namespace {

constexpr std::int64_t searched_starts = 1024;
constexpr int longest_cycle = 32;          ///< In periods.
constexpr double most_work_a_round = 2e8;  ///< As `cost_of` counts it.
constexpr double fewest_starts = 16;

// Distances are shares of the motion's size. An orbit must close far more tightly than two points
// must agree to be one. Otherwise a slow spiral into a point would pass for a cycle about it.
constexpr double closed = 1e-7, same_point = 1e-3;
constexpr double largest_radius = 0.1;

using PhaseState = std::vector<double>;  ///< The coordinates, and then the rates.

class AttractorSearch {
 public:
  explicit AttractorSearch(const Plan& plan)
      : plan_(plan),
        flow_(plan.system->model()->from_states()),
        count_(flow_->equations.count),
        period_(plan.experiment.period > 0 ? plan.experiment.period : 64 * plan.experiment.dt) {}

  std::vector<Attractor> run(const StartTable& starts) {
    std::vector<PhaseState> open = advanced(plan_.system->kernels(), starts, longest_cycle);
    measure_sizes(starts, open);
    // On a strange attractor no orbit ever closes, and with little friction it takes long. So ever
    // fewer starts are followed for ever longer.
    for (int periods = longest_cycle; !open.empty(); periods *= 2) {
      open = without_closed_orbits(open);
      const Experiment round = experiment_for(periods);
      if (periods > 1 << 16 || round.t_max / round.dt > max_steps / 2) break;
      const double affordable = most_work_a_round / cost_of(*flow_, round);
      if (affordable < fewest_starts) break;
      if (affordable < static_cast<double>(open.size()))
        open.resize(static_cast<std::size_t>(affordable));
      open = advanced(open, periods);
      periods_taken_ += periods;
    }

    std::vector<Attractor> attractors;
    for (const Attractor& cycle : cycles_) {
      if (const auto attractor = with_radius(cycle)) attractors.push_back(tidied(*attractor));
    }
    std::ranges::sort(attractors, {}, [](const Attractor& a) {
      return std::tuple(a.points.size(), a.points, a.winding);
    });
    return attractors;
  }

 private:
  /// Those of the system, unless some coordinate or rate keeps to a far smaller range than that.
  void measure_sizes(const StartTable& starts, std::vector<PhaseState> seen) {
    for (const double periods : {1e-3, 0.3, 1.0}) {
      std::ranges::move(advanced(plan_.system->kernels(), starts, periods),
                        std::back_inserter(seen));
    }
    const std::vector<double> sizes = plan_.system->scales(plan_.corners.front()).quantities;
    position_size_ = rate_size_ = HUGE_VAL;
    for (std::int32_t i = 0; i < 2 * count_; ++i) {
      Range range{HUGE_VAL, -HUGE_VAL};
      for (const PhaseState& state : seen)
        range = {std::fmin(range.lo, state[i]), std::fmax(range.hi, state[i])};
      const double usual = sizes[i] > 0 && sizes[i] < HUGE_VAL ? sizes[i] : 1;
      const double width = range.hi - range.lo;
      double& size = i < count_ ? position_size_ : rate_size_;
      size = std::min({size, usual, width > 1e-6 * usual ? 10 * width : usual});
    }
  }

  Experiment experiment_for(double periods) const {
    Experiment experiment = plan_.experiment;
    experiment.map = MapKind::state;
    experiment.t_max = periods * period_;
    experiment.precision = Precision::f64;
    experiment.labels_event = false;
    return experiment;
  }

  /// A start that fails or is forbidden ends as NaN.
  std::vector<PhaseState> advanced(const SystemKernels& kernels, const StartTable& starts,
                                   double periods) {
    const Experiment experiment = experiment_for(periods);
    std::vector<double> values(starts.count * experiment.channels());
    std::vector<Status> status(starts.count);
    run_pilot({kernels, experiment, starts.starts(), values, status});

    std::vector<PhaseState> states;
    for (auto next = values.begin(); next != values.end(); next += experiment.channels()) {
      states.emplace_back(next, next + experiment.channels());
    }
    return states;
  }

  std::vector<PhaseState> advanced(const std::vector<PhaseState>& states, int periods) {
    StartTable table{plan_.corners.front(), std::vector<std::int32_t>(2 * std::size_t{1} * count_)};
    std::iota(table.quantities.begin(), table.quantities.end(), 0);
    for (const PhaseState& state : states) {
      for (const double part : state) table.rows.push_back({part});
      ++table.count;
    }
    return advanced(*flow_, table, periods);
  }

  bool is_angle(std::int32_t part) const {
    return part < count_ && flow_->equations.is_angle[part];
  }
  double size_of(std::int32_t part) const { return part < count_ ? position_size_ : rate_size_; }

  double distance(const PhaseState& a, const PhaseState& b) const {
    double sum = 0;
    for (std::int32_t i = 0; i < 2 * count_; ++i) {
      const double gap =
          is_angle(i) ? std::remainder(a[i] - b[i], 2 * std::numbers::pi) : a[i] - b[i];
      sum += physics::square(gap / size_of(i));
    }
    return std::sqrt(sum);
  }

  double distance(const PhaseState& state, const Attractor& cycle) const {
    double least = HUGE_VAL;
    for (const PhaseState& point : cycle.points) least = std::min(least, distance(state, point));
    return least;
  }

  bool is_known(const PhaseState& state) const {
    return std::ranges::any_of(cycles_,
                               [&](const Attractor& c) { return distance(state, c) < same_point; });
  }

  /// Notes the cycles that these states are on, and returns the other states, further on.
  std::vector<PhaseState> without_closed_orbits(std::vector<PhaseState> states) {
    std::erase_if(states,
                  [&](const PhaseState& s) { return std::isnan(s.front()) || is_known(s); });
    std::vector<std::vector<PhaseState>> orbits(states.size());
    for (int period = 0; period <= longest_cycle; ++period) {
      if (period > 0) states = advanced(states, 1);
      for (std::size_t i = 0; i < states.size(); ++i) orbits[i].push_back(states[i]);
    }
    periods_taken_ += longest_cycle;
    std::vector<PhaseState> open;
    for (const std::vector<PhaseState>& orbit : orbits) {
      if (!note_cycle(orbit)) open.push_back(orbit.back());
    }
    return open;
  }

  bool note_cycle(const std::vector<PhaseState>& orbit) {
    const auto first_return = [&](double tolerance) {
      return std::find_if(orbit.begin() + 1, orbit.end(), [&](const PhaseState& state) {
        return distance(state, orbit.front()) < tolerance;
      });
    };
    if (first_return(closed) == orbit.end()) return false;
    if (is_known(orbit.front())) return true;

    const auto end = first_return(same_point);
    Attractor cycle{.points = {orbit.begin(), end}};
    for (const std::int32_t angle : flow_->equations.angles) {
      const double turns = ((*end)[angle] - orbit.front()[angle]) / (2 * std::numbers::pi);
      cycle.winding.push_back(static_cast<int>(std::lround(turns)));
    }
    PhaseState at_rest = orbit.front();
    std::fill(at_rest.begin() + count_, at_rest.end(), 0);
    if (plan_.experiment.period == 0 && distance(orbit.front(), at_rest) > same_point) return true;

    points_ += cycle.points.size();
    cycles_.push_back(std::move(cycle));
    settling_periods_ = std::max(periods_taken_ / 2, 2 * longest_cycle);
    if (cycles_.size() > max_attractors || points_ > max_attractor_points) {
      throw InvalidSetting(
          "map", "basin",
          fmt::format(
              "the motions end on more than {} attractors, or on more than {} points in all, "
              "which are the limits; where they may rest anywhere, use --map state",
              max_attractors, max_attractor_points));
    }
    return true;
  }

  /// Half of the largest radius from which all trial states come back. There is none for a saddle,
  /// on which a start may have come to rest by symmetry.
  std::optional<Attractor> with_radius(Attractor cycle) {
    double radius = largest_radius;
    for (const Attractor& other : cycles_) {
      if (other.points == cycle.points) continue;
      for (const PhaseState& point : cycle.points)
        radius = std::min(radius, distance(point, other) / 2);
    }
    while (radius > same_point / 4) {
      const auto returns = [&](const PhaseState& end) { return distance(end, cycle) < radius / 4; };
      if (std::ranges::all_of(advanced(ring_about(cycle, radius), settling_periods_), returns)) {
        cycle.position_radius = radius / 2 * position_size_;
        cycle.rate_radius = radius / 2 * rate_size_;
        return cycle;
      }
      radius /= 2;
    }
    return {};
  }

  /// States at this distance from each point, in seeded random directions.
  std::vector<PhaseState> ring_about(const Attractor& cycle, double radius) const {
    // NOLINTNEXTLINE(bugprone-random-generator-seed): a recipe gets the same radii on every run.
    std::mt19937_64 random;
    std::vector<PhaseState> states;
    for (const PhaseState& point : cycle.points) {
      for (std::int32_t trial = 0; trial < 16 * count_; ++trial) {
        PhaseState direction(point.size());
        // The standard fixes every bit of its engines, but not of its distributions.
        for (double& part : direction) part = static_cast<double>(random() >> 11) * 0x1p-53 - 0.5;
        const double length = std::sqrt(
            std::inner_product(direction.begin(), direction.end(), direction.begin(), 0.0));
        PhaseState& state = states.emplace_back(point);
        for (std::int32_t i = 0; i < 2 * count_; ++i)
          state[i] += radius * size_of(i) * direction[i] / length;
      }
    }
    return states;
  }

  /// With its angles from -pi to pi, its numbers rounded well within its radius so that equal ones
  /// sort as equals, and its least point first.
  Attractor tidied(Attractor attractor) const {
    for (PhaseState& point : attractor.points) {
      for (std::int32_t i = 0; i < 2 * count_; ++i) {
        if (is_angle(i)) {
          point[i] = std::remainder(point[i], 2 * std::numbers::pi);
          if (point[i] < 1e-4 - std::numbers::pi) point[i] += 2 * std::numbers::pi;
        }
        const std::string size = fmt::format("{:.0e}", size_of(i) * 1e-5);
        const double unit = parse_number(fmt::format("1{}", size.substr(1)));
        point[i] = std::round(point[i] / unit) * unit + 0.0;  // -0 becomes 0.
      }
    }
    std::ranges::rotate(attractor.points, std::ranges::min_element(attractor.points));
    return attractor;
  }

  const Plan& plan_;
  std::shared_ptr<const lagrangian::Model> flow_;
  std::int32_t count_;  ///< Of the coordinates.
  double period_;
  double position_size_ = 1, rate_size_ = 1;
  int periods_taken_ = longest_cycle;
  int settling_periods_ = 0;  ///< Enough for a state near any of the cycles to come to it.
  std::vector<Attractor> cycles_;
  std::size_t points_ = 0;
};

[[noreturn]] void refuse_basins(std::string_view why) { throw InvalidSetting("map", "basin", why); }

}  // namespace

double basin_period(const Plan& plan) {
  if (!plan.system->traits().damped) {
    refuse_basins(plan.recipe.schema()->table() != nullptr
                      ? "without friction there are no attractors; give the system some dissipation"
                      : "without friction there are no attractors; give --damping");
  }
  const auto flow = plan.system->model()->from_states();
  for (const Setting& row : plan.recipe.schema()->quantities()) {
    const auto differs = [&](const Start& corner) {
      return corner[row.quantity.index] != plan.corners.front()[row.quantity.index];
    };
    if (row.quantity.role != Quantity::Role::parameter ||
        std::ranges::none_of(plan.corners, differs))
      continue;
    if (!flow->equations.depends_on(row.quantity.index)) continue;
    refuse_basins(fmt::format(
        "the attractors move with {}, so it must be the same for all starts; for their course "
        "with a parameter, use chaosmap section",
        row.plain_name()));
  }
  if (!flow->motion.has_clock()) return 0;
  const auto period = flow->equations.period ? flow->equations.period->number() : std::nullopt;
  if (!period) refuse_basins("the system is driven, so its table needs the drive's period");
  if (!(period->hi > 0) || period->hi * longest_cycle / plan.natural_step > 1e7) {
    refuse_basins(
        fmt::format("the drive's period is {:g} s, and must be above zero and no more than "
                    "300000 steps",
                    period->hi));
  }
  return period->hi;
}

void resolve_attractors(Plan& plan, const Scope& scope, const Policy& policy) {
  if (!plan.recipe.is_auto("attractors") || plan.recipe.resolved("attractors")) return;
  const Population population =
      scope.plane != nullptr ? population_of(*scope.plane) : policy.pilot.value_or(Population{});
  // A costly system gets fewer starts, so that a few rounds of the search fit in its work.
  Experiment first_round = plan.experiment;
  first_round.t_max = longest_cycle * std::max(first_round.period, 64 * first_round.dt);
  first_round.precision = Precision::f64;
  const double affordable = most_work_a_round / cost_of(*plan.system->model(), first_round);
  const auto count =
      static_cast<std::int64_t>(std::clamp<double>(affordable, fewest_starts, searched_starts));
  StartTable starts = population.table;
  for (std::int64_t i = 0; i < std::min(population.size, count); ++i)
    starts.add(population.member(i));

  plan.recipe.record_resolved("attractors", format_attractors(AttractorSearch(plan).run(starts)));
  plan.system = plan.recipe.schema()->system().make(plan.recipe, scope);
}

std::string no_attractors_warning() {
  return fmt::format(
      "no point of rest and no cycle of up to {} periods was found, so no start can settle; the "
      "motion may never repeat, which chaosmap section would show, or else may settle too slowly "
      "for the search, and then needs --attractors",
      longest_cycle);
}

}  // namespace chaosmap
