#pragma once

#include <memory>

#include "base/geometry.h"
#include "integrate/experiment.h"
#include "integrate/outcome.h"
#include "integrate/starts.h"
#include "systems/double_pendulum/pose-inl.h"

namespace chaosmap {

/// A pendulum at one time.
struct Moment {
  double t;
  double theta, theta2;  ///< Unwrapped.
  physics::Pose pose;
  Errors errors;
  double distance;  ///< To its twin.
  /// The pivot's place, as a share of the drive's stroke.
  double stroke = 1;
  physics::Pose twin{};

  double phi() const { return theta2 - theta; }
  double w1() const { return pose.arms.upper.rate; }
  double w2() const { return pose.arms.lower.rate; }
  double beta() const { return w2() - w1(); }
};

/// In metres from the middle of the pivot's stroke, with y upwards.
struct Positions {
  Point elbow, tip;
};

/// `drive` is where the pivot is at the end of its stroke.
Positions positions_of(const Moment& moment, const Parameters& parameters, Point drive = {});

/// One pendulum and its twin, step by step, with exactly the bits that a map gives them.
class Trajectory {
 public:
  static std::unique_ptr<Trajectory> of(const Experiment& experiment, const PhasePoint& start);
  /// Of the first of `starts`.
  static std::unique_ptr<Trajectory> of(const Experiment& experiment, const Starts& starts);
  virtual ~Trajectory() = default;

  virtual const Moment& now() const = 0;
  virtual bool at_end() const = 0;
  /// When the coming step ends.
  virtual double next_time() const = 0;
  /// A look into the coming step, which leaves the trajectory alone.
  virtual Moment peek(double t) const = 0;
  virtual void advance() = 0;
};

}  // namespace chaosmap
