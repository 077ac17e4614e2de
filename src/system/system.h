// All that the rest of chaosmap knows of a mechanical system. A system declares its settings in a
// Schema, which makes a System for each plan.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend.h"
#include "base/errors.h"
#include "base/geometry.h"
#include "recipe/doubtful_angles.h"
#include "system/start.h"
#include "system/trajectory.h"

namespace chaosmap {

namespace lagrangian {
class Model;
}

using Warning = std::optional<std::string>;

/// The starts that a System is made for, and what is asked of them.
struct Scope {
  MapKind map;
  bool labels_event = false;  ///< As in an Experiment.
  RecipeUse use;
  std::vector<Start> corners;    ///< Every quantity but the angles lies between these.
  const Plane* plane = nullptr;  ///< Set if the starts lie in a window.
  /// Some of an ensemble's starts, spread evenly through it. For all other work this is empty.
  std::vector<Start> sample;

  /// The most that a system looks at. There may be more, where many could be forbidden.
  static constexpr std::int64_t sample_size = 64;
};

/// How pictures and messages speak of an event.
struct EventWords {
  std::string title, legend;  ///< Of a map of its time.
  std::string verb;           ///< As in "12% flipped".
};

struct SystemTraits {
  /// Whether any of the starts is driven, or has friction.
  bool driven = false, damped = false;
  bool has_energy_bound = false;  ///< Some starts may be proved never to have the event.
  double twin_distance = 1;       ///< At the start, over the offset of the first coordinate.
  double time_unit = 1;           ///< In seconds, for palettes that count decades of it.

  // Words for pictures and messages.
  EventWords flip{"Time until the first flip", "time to flip (s)", "flipped"};
  EventWords event{"Time until the first event", "time to the event (s)", "had an event"};
  /// What each label of the outcome map stands for, from 1 on. With events, they are their names.
  /// Without, each angle has two, "NAME, counter-clockwise" and "NAME, clockwise". The name of a
  /// label that cannot occur may be empty.
  std::vector<std::string> outcomes;
  std::string_view drive = "a force or the time in its formulas";  ///< What `driven` is due to.
  std::string_view links = "any link";         ///< What the least tension is in.
  std::string_view invariants = "the energy";  ///< What the kernels' `Errors` measure.

  bool conserves_energy() const { return !driven && !damped; }
};

/// Rough sizes near one start, in SI units, for the rules that must not depend on units.
struct Scales {
  /// An exponent or a tension that is below these counts as near zero.
  double small_rate = 1, small_force = 1;
  double small_value = 1;   ///< The same for a coordinate or a rate.
  double turning_rate = 1;  ///< Of the state, in radians a second. It tells how rounding adds up.
  double event_rate = 1;    ///< One over the soonest that an event is likely. It sets colours.
  double tension = 1;       ///< A typical one. It sets colours too.
  /// For each quantity, the size of what the equations add it to; 0 if it only ever multiplies.
  std::vector<double> quantities;
};

/// Whether an answer must hold for any angles, or only for a start's own.
enum class Angles { any, own };

/// A system's model, for one recipe and the starts of one Scope. It never changes.
class System {
 public:
  virtual ~System() = default;

  virtual const SystemKernels& kernels() const = 0;
  virtual SystemTraits traits() const = 0;

  /// The step in seconds at which RK4 is as accurate for this start as 0.01 s is for the default
  /// pendulum. It is infinite if nothing can move.
  virtual double natural_step(const Start& start, Angles angles) const = 0;
  virtual Scales scales(const Start& start) const = 0;

  /// One line on the system, with a symbol for each quantity that is on one of the `axes`. With no
  /// axes, the title gives the coordinates.
  virtual std::string caption(const Start& start, std::span<const std::int32_t> axes) const = 0;

  /// Each is for the first of `starts`.
  virtual std::unique_ptr<Trajectory> trajectory(const Experiment& experiment,
                                                 const Starts& starts) const = 0;
  virtual std::unique_ptr<Readout> readout(const Experiment& experiment,
                                           const Starts& starts) const = 0;

  // The rest is optional.

  /// Its equations as the compiler holds them. Throws BadInput if it has no Lagrangian.
  virtual std::shared_ptr<const lagrangian::Model> model() const {
    throw BadInput("this system has no Lagrangian");
  }

  /// Whether each sample moves as the mirror image of the one across the centre, to the last bit.
  virtual bool is_symmetric(const Plane& /*plane*/) const { return false; }

  /// Whether the kernels' energy bound rules out the event for this one of the starts.
  virtual bool rules_out_event(const Experiment& /*experiment*/, const Starts& /*starts*/,
                               std::int64_t /*index*/) const {
    return false;
  }

  /// Where a map's sample is on its axes, as the kernels read it.
  virtual Point sample_center(const Experiment& /*experiment*/, const Axes& axes,
                              SampleIndex sample) const {
    return {physics::sample_value(axes.x, sample.column).hi,
            physics::sample_value(axes.y, axes.y.count - 1 - sample.row).hi};
  }

  /// A reason of its own why the experiment's precision is too coarse for this start.
  virtual Warning precision_shortfall(const Experiment& /*experiment*/,
                                      const Start& /*start*/) const {
    return {};
  }

  /// For settings that probably do not mean what their author thinks. Each kind of mistake always
  /// has the same place in the list.
  virtual std::vector<Warning> input_warnings(const Recipe& /*recipe*/,
                                              const RecipeUse& /*use*/) const {
    return {};
  }

  /// For parameters that have no effect anywhere between these corners.
  virtual Warning idle_parameters(std::span<const Start> /*corners*/) const { return {}; }
};

}  // namespace chaosmap
