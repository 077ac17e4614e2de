#include "system/lagrangian/events.h"

#include <algorithm>
#include <cstddef>
#include <functional>

namespace chaosmap::lagrangian {
namespace {

class Flips final : public Events {
 public:
  explicit Flips(const Motion& motion)
      : motion_(motion), angles_(flipping_angles(motion.equations())) {}

  Real clearance(const Step& step) const override {
    std::vector<Real> each;
    each.reserve(angles_.size());
    for (const std::int32_t angle : angles_) each.push_back(clearance_of(step, angle));
    return least_of(each);
  }

  std::vector<Real> margins(const Step& step, const LaneState& now) const override {
    std::vector<Real> each;
    for (const std::int32_t angle : angles_) {
      const Real sin = sine_of(now, angle);
      const Real margin = select(sine_of(step.before, angle) < Real(0), -sin, sin);
      each.push_back(select(Real(0) < clearance_of(step, angle), Real(1), margin));
    }
    return each;
  }

  Real label(const Step& step, std::size_t which) const override {
    const std::vector<std::int32_t>& all = motion_.equations().angles;
    const auto number =
        static_cast<double>(std::ranges::find(all, angles_[which]) - all.begin() + 1);
    return select(sine_of(step.before, angles_[which]) < Real(0), Real(2 * number),
                  Real(2 * number - 1));
  }

 private:
  Real sine_of(const LaneState& lane, std::int32_t angle) const {
    return motion_.heading(lane.own, angle).sin.value;
  }

  /// The sine also changes sign at the bottom of a swing; the cosine tells the two apart.
  Real clearance_of(const Step& step, std::int32_t angle) const {
    const auto [sin, cos] = motion_.heading(step.after.own, angle);
    return greater(sine_of(step.before, angle) * sin.value, cos.value);
  }

  const Motion& motion_;
  std::vector<std::int32_t> angles_;
};

Real clearance_unless_negative(const Real& margin) {
  return select(margin < Real(0), Real(-1), Real(1));
}

class OwnEvents final : public Events {
 public:
  explicit OwnEvents(const Motion& motion) : motion_(motion) {}

  Real clearance(const Step& step) const override {
    Evaluator after = motion_.at(step.blank, step.after.own);
    return clearance_unless_negative(
        least_of(margins_by([&](const Series& margin) { return after(margin).value; })));
  }

  /// Each comparison is measured by its change over the step. So all fall alike, whatever their
  /// units, and the least of them has no sharp corner to slow the search for its root.
  std::vector<Real> margins(const Step& step, const LaneState& now) const override {
    Evaluator before = motion_.at(step.blank, step.before.own);
    Evaluator after = motion_.at(step.blank, step.after.own);
    Evaluator evaluate = motion_.at(step.blank, now.own);
    return margins_by([&](const Series& margin) {
      const Real first = before(margin).value;
      const Real least_change = fma(absolute(first), Real(1e-6), Real(1e-36));
      return evaluate(margin).value *
             reciprocal(absolute(first - after(margin).value) + least_change);
    });
  }

 private:
  /// An event's margin is the greatest of its comparisons'. One with a NaN in it does not hold.
  std::vector<Real> margins_by(const std::function<Real(const Series&)>& value_of) const {
    std::vector<Real> each;
    for (const std::vector<Series>& comparisons : motion_.equations().events) {
      const auto defined = [&](const Series& comparison) {
        return physics::lesser(value_of(comparison), Real(1e30));
      };
      Real margin = defined(comparisons.front());
      for (const Series& comparison : comparisons) margin = greater(defined(comparison), margin);
      each.push_back(margin);
    }
    return each;
  }

  const Motion& motion_;
};

class Divergence final : public Events {
 public:
  Divergence(const Motion& motion, double threshold) : motion_(motion), threshold_(threshold) {}

  Real clearance(const Step& step) const override {
    return clearance_unless_negative(margins(step, step.after).front());
  }

  std::vector<Real> margins(const Step& /*step*/, const LaneState& now) const override {
    return {threshold_ * threshold_ - squared_distance(motion_, now)};
  }

 private:
  const Motion& motion_;
  Real threshold_;
};

/// The state is in the ball about a point of an attractor, just as a period of the drive begins.
class Settling final : public Events {
 public:
  Settling(const Motion& motion, bool has_period) : motion_(motion), has_period_(has_period) {}

  Real clearance(const Step& step) const override {
    const Real nearest = least_of(margins(step, step.after));
    // A state that has broken down stops too, and fails.
    return has_period_ ? select(Real(0) < step.after.period_steps, Real(1), nearest) : nearest;
  }

  std::vector<Real> margins(const Step& /*step*/, const LaneState& now) const override {
    std::vector<Real> each;
    for (const Attractor& attractor : motion_.equations().given.attractors) {
      std::vector<Real> to_points;
      to_points.reserve(attractor.points.size());
      for (const std::vector<double>& point : attractor.points) {
        to_points.push_back(margin_of(now.own, point, attractor));
      }
      each.push_back(least_of(to_points));
    }
    return each;
  }

  bool is_sampled() const override { return true; }

 private:
  Real margin_of(const State& state, const std::vector<double>& point,
                 const Attractor& attractor) const {
    Real positions(0);
    Real rates(0);
    const auto add = [](Real& sum, const Number& part, double center) {
      sum = physics::square_plus(part.value - Real(center), sum);
    };
    for (std::int32_t i = 0; i < motion_.count(); ++i) {
      if (motion_.equations().is_angle[i]) {
        const Heading heading = motion_.heading(state, i);
        const auto [sin, cos] = physics::heading_of(point[i]);
        add(positions, heading.sin, sin);
        add(positions, heading.cos, cos);
      } else {
        add(positions, motion_.position(state, i), point[i]);
      }
      add(rates, motion_.rate(state, i), point[motion_.count() + i]);
    }
    const auto weight = [](double radius) { return Real(1 / (radius * radius)); };
    return fma(positions, weight(attractor.position_radius),
               fma(rates, weight(attractor.rate_radius), Real(-1)));
  }

  const Motion& motion_;
  bool has_period_;
};

}  // namespace

bool has_flips(const Equations& equations, MapKind map) {
  return map == MapKind::flip || (map == MapKind::outcome && equations.events.empty());
}

std::vector<std::int32_t> flipping_angles(const Equations& equations) {
  return equations.given.flip ? std::vector{*equations.given.flip} : equations.angles;
}

bool has_own_events(const Equations& equations, MapKind map) {
  return map == MapKind::event || (map == MapKind::outcome && !equations.events.empty());
}

std::unique_ptr<Events> events_of(const Motion& motion, const Experiment& experiment) {
  if (!traits_of(experiment.map).times_an_event) return nullptr;
  if (experiment.map == MapKind::divergence) {
    return std::make_unique<Divergence>(motion, experiment.threshold);
  }
  if (experiment.map == MapKind::basin) {
    return std::make_unique<Settling>(motion, experiment.period > 0);
  }
  if (has_own_events(motion.equations(), experiment.map))
    return std::make_unique<OwnEvents>(motion);
  return std::make_unique<Flips>(motion);
}

Real squared_distance(const Motion& motion, const LaneState& lane) {
  Real sum(0);
  const auto add = [&](const Number& own, const Number& twin) {
    sum = physics::square_plus(own.value - twin.value, sum);
  };
  for (std::int32_t i = 0; i < motion.count(); ++i) {
    if (motion.equations().is_angle[i]) {
      const Heading own = motion.heading(lane.own, i);
      const Heading twin = motion.heading(lane.twin, i);
      add(own.sin, twin.sin);
      add(own.cos, twin.cos);
    } else {
      add(motion.position(lane.own, i), motion.position(lane.twin, i));
    }
    add(motion.rate(lane.own, i), motion.rate(lane.twin, i));
  }
  return sum;
}

Real least_of(const std::vector<Real>& values) {
  Real least = values.empty() ? Real(1) : values.front();
  for (const Real& value : values) least = physics::lesser(value, least);
  return least;
}

}  // namespace chaosmap::lagrangian
