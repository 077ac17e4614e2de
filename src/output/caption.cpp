#include "output/caption.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "plan/precision.h"
#include "plan/view.h"

namespace chaosmap {
namespace {

std::string_view masses_of(Model model) {
  if (model == Model::tutorial) return "The tutorial's bobs";
  return model == Model::rods ? "Rods" : "Bobs";
}

class Caption {
 public:
  Caption(const Experiment& experiment, const Setup& setup, std::vector<Quantity> axes)
      : experiment_(experiment), setup_(setup), axes_(std::move(axes)) {}

  std::string pendulum() const {
    std::string text =
        fmt::format("{} of {} and {} kg, arms {} and {} m", masses_of(experiment_.model),
                    value(Quantity::m1, "m₁"), value(Quantity::m2, "m₂"), value(Quantity::l1, "l₁"),
                    value(Quantity::l2, "l₂"));
    text += fixed(Quantity::g, "g", "m/s²");
    if (experiment_.damped) text += fixed(Quantity::damping, "damping", "N m s");
    if (experiment_.driven) {
      text += fmt::format(", pivot shaken by ({}, {}) m at {} rad/s", value(Quantity::drive_x, "x"),
                          value(Quantity::drive_y, "y"), value(Quantity::drive_frequency, "Ω"));
    }
    return text;
  }

  std::string angles() const {
    return fixed(Quantity::theta, "θ", "rad") +
           fixed(Quantity::lower_angle, setup_.absolute_angle ? "θ₂" : "φ", "rad");
  }

  std::string rates() const {
    const auto is_still = [&](Quantity q) { return !varies(q) && setup_[q].hi == 0; };
    if (is_still(Quantity::alpha) && is_still(Quantity::lower_rate)) return ", from rest";
    return fixed(Quantity::alpha, "α", "rad/s") +
           fixed(Quantity::lower_rate, setup_.absolute_rate ? "ω₂" : "β", "rad/s");
  }

  std::string method() const {
    return fmt::format(" · {}, {}, dt = {:g} s", name_of(experiment_.integrator),
                       name_of(experiment_.precision), experiment_.dt);
  }

 private:
  bool varies(Quantity quantity) const { return std::ranges::count(axes_, quantity) > 0; }

  std::string value(Quantity quantity, std::string_view symbol) const {
    return varies(quantity) ? std::string(symbol) : fmt::format("{:g}", setup_[quantity].hi);
  }

  /// Nothing for an axis.
  std::string fixed(Quantity quantity, std::string_view symbol, std::string_view unit) const {
    return varies(quantity) ? "" : fmt::format(", {} = {:g} {}", symbol, setup_[quantity].hi, unit);
  }

  const Experiment& experiment_;
  const Setup& setup_;
  std::vector<Quantity> axes_;
};

}  // namespace

std::string caption_of(const MapPlan& plan) {
  const Plane& plane = plan.plane;
  const Caption caption(plan.experiment, plane.fixed, {plane.x.quantity, plane.y.quantity});
  return caption.pendulum() + caption.angles() + caption.rates() + caption.method() +
         (plan.ladder.refines ? ", refined" : "");
}

std::string caption_of(const Experiment& experiment, const Setup& setup) {
  const Caption caption(experiment, setup, {});
  return caption.pendulum() + caption.rates() + caption.method();
}

std::string caption_of(const Recipe& recipe, const Experiment& experiment,
                       const PhasePoint& start) {
  Setup setup = setup_of(recipe);
  setup.absolute_rate = false;
  setup[Quantity::alpha] = {start.w1};
  setup[Quantity::lower_rate] = {start.w2 - start.w1};
  return caption_of(experiment, setup);
}

}  // namespace chaosmap
