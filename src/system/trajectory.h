// What a system supplies for following one start: its motion, and how that is reported and drawn.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "integrate/outcome.h"
#include "system/tangent.h"

namespace chaosmap {

struct Coordinate {
  double value;  ///< An angle is unwrapped.
  double rate;
  double sin = 0, cos = 1;  ///< Of an angle.
};

/// The state at one time.
struct Moment {
  double t;
  std::vector<Coordinate> own, twin;
  double distance;  ///< Between those two, as a divergence map measures it.
  Errors errors;
  /// What `Readout::joints` needs to know of the time: the cosine of a pivot's phase, or t itself.
  double drive = 1;
};

/// One start and its twin, step by step, with exactly the bits that a map gives them.
class Trajectory {
 public:
  virtual ~Trajectory() = default;

  virtual const Moment& now() const = 0;
  virtual bool at_end() const = 0;
  /// When the coming step ends.
  virtual double next_time() const = 0;
  /// A look into the coming step, which leaves the trajectory alone.
  virtual Moment peek(double t) const = 0;
  virtual void advance() = 0;

  /// An orthonormal basis to start a spectrum from. The first is the Lyapunov map's tangent.
  virtual std::vector<TangentVector> first_tangents() const = 0;
  /// Takes tangents at an earlier moment through the linearised step of so many seconds.
  virtual void carry(std::span<TangentVector> tangents, const Moment& from,
                     double seconds) const = 0;
};

/// A chain of links from a pivot, as films and the explorer draw it. Lengths are in metres.
struct Linkage {
  /// The furthest that the last joint can be from the pivot. If it is 0, as where that is not
  /// known, a picture is fitted to the motion.
  double reach = 0;
  std::vector<double> masses;  ///< One for each joint after the pivot.
  bool rods = false;           ///< The masses are spread along the links.
  Point stroke{};              ///< Where a driven pivot is when `Moment::drive` is 1.
  std::string_view tip = "the last joint";
};

/// How one start's motion is reported.
class Readout {
 public:
  struct StartValue {
    std::string_view name;  ///< Of a setting, and of a column.
    double value;
    bool is_derived = false;  ///< Its last digits are rounding.
  };
  /// The words on a Poincaré section of an angle against a rate.
  struct Section {
    std::string title, x, y;
  };
  /// A column that a section may hold fixed, and the two quantities that are then best to plot. If
  /// there is another coordinate, they are that and its momentum, in which no orbits overlap.
  struct Surface {
    std::string_view coordinate, x, y;
  };

  virtual ~Readout() = default;

  /// A row of the table.
  virtual std::vector<double> cells(const Moment& moment) const = 0;
  /// The pivot and then each joint, with y upwards. There are none if there is nothing to draw.
  virtual std::vector<Point> joints(std::span<const Coordinate> coordinates,
                                    double drive) const = 0;
  /// The point of the section between two moments a step apart, if there is one.
  virtual std::optional<Point> section_crossing(const Moment& /*before*/,
                                                const Moment& /*after*/) const {
    return {};
  }

  std::vector<StartValue> start;          ///< The coordinates, and then their rates.
  std::vector<std::string_view> columns;  ///< They include `t`, those names and `energy`.
  /// The columns that the table has under other settings, if those can differ.
  std::vector<std::string_view> other_columns;
  Linkage linkage;
  std::string_view energy_title = "Energy";  ///< Of a plot of that column.
  std::optional<Section> section;
  std::vector<Surface> surfaces;
  /// Each quantity that the Lagrangian has no name for, as a sum of names that it has.
  std::map<std::string_view, std::vector<std::string_view>> sums;
  /// What the leading Lyapunov exponent tends to, in 1/s, if the motion is known to come to rest.
  std::optional<double> limit_exponent;
  std::optional<std::string> warning;  ///< If the start leaves nothing to see.
};

}  // namespace chaosmap
