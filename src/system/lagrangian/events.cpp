#include "system/lagrangian/events.h"

#include <algorithm>
#include <cstddef>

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

/// Events that happen when a margin is below zero at the end of a step.
class Thresholds : public Events {
 public:
  Real clearance(const Step& step) const final {
    return select(least_of(margins(step, step.after)) < Real(0), Real(-1), Real(1));
  }
};

class OwnEvents final : public Thresholds {
 public:
  explicit OwnEvents(const Motion& motion) : motion_(motion) {}

  std::vector<Real> margins(const Step& step, const LaneState& now) const override {
    Evaluator evaluate = motion_.at(step.blank, now.own);
    std::vector<Real> each;
    for (const std::vector<Series>& comparisons : motion_.equations().events) {
      Real margin = evaluate(comparisons.front()).value;
      for (const Series& comparison : comparisons) {
        margin = greater(evaluate(comparison).value, margin);
      }
      each.push_back(margin);
    }
    return each;
  }

 private:
  const Motion& motion_;
};

class Divergence final : public Thresholds {
 public:
  Divergence(const Motion& motion, double threshold) : motion_(motion), threshold_(threshold) {}

  std::vector<Real> margins(const Step& /*step*/, const LaneState& now) const override {
    return {threshold_ * threshold_ - squared_distance(motion_, now)};
  }

 private:
  const Motion& motion_;
  Real threshold_;
};

}  // namespace

std::vector<std::int32_t> flipping_angles(const Equations& equations) {
  return equations.flip ? std::vector{*equations.flip} : equations.angles;
}

bool has_own_events(const Equations& equations, MapKind map) {
  return map == MapKind::event || (map == MapKind::outcome && !equations.events.empty());
}

std::unique_ptr<Events> events_of(const Motion& motion, const Experiment& experiment) {
  if (!traits_of(experiment.map).times_an_event) return nullptr;
  if (experiment.map == MapKind::divergence) {
    return std::make_unique<Divergence>(motion, experiment.threshold);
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
