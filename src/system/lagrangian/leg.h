// A section follows each orbit in legs. A leg is a trial that ends at the next crossing, or after a
// time that the host gives it, and that hands back its lane's words for the next leg to start from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "system/lagrangian/measure.h"

namespace chaosmap::lagrangian {

/// Where a sum of coordinates, each with the count 1 or -1, rises through a value. Angles count
/// modulo 2π.
struct Surface {
  Factors coordinates;
  F64x2 value;
};

/// A lane's *numbers* are the parts of its state before the clock, and then its sums.
///
/// After a start's own quantities, `release` reads whether the orbit has begun, the time, and the
/// numbers. The channels are the words of the numbers, and then the worst of the Errors. The status
/// is `value` at a crossing, and with no surface always, unless the leg failed.
class Leg final : public Measure {
 public:
  enum Sum : std::size_t {
    steps_left,  ///< Of the time that it was given.
    height,      ///< Above the surface. For an angle it is a sine.
    turned,      ///< From here on, roughly how far each angle that is a unit vector has turned.
  };

  Leg(const Motion& motion, const Experiment& experiment, std::optional<Surface> surface);

  int numbers() const { return motion_.first_of_clock() + sums(); }
  int words_each() const { return words_each_; }

  /// Null if there is no surface.
  std::unique_ptr<Events> crossing() const;
  /// The lane that the function's next inputs describe, or for an orbit that has not begun,
  /// `first`.
  LaneState resumed(tape::Function& function, const Evaluator& blank, const LaneState& first) const;
  /// The last step's share of a whole one.
  static Real last_length(const LaneState& before);

  int sums() const override { return static_cast<int>(turned + angles_.size()); }
  void begin(const Release& start, LaneState& lane) const override;
  void follow(const Step& step, LaneState& after) const override;
  Real clearance(const LaneState& lane) const override;
  std::vector<Real> values(const Evaluator& blank, const LaneState& lane) const override;

 private:
  const Motion& motion_;
  double dt_;
  int words_each_;
  std::optional<Surface> surface_;
  std::vector<std::int32_t> angles_;  ///< Those that are unit vectors.
};

}  // namespace chaosmap::lagrangian
