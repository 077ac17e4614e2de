// Where to mark an axis, and what to write there. Each function labels at most `most` ticks, and at
// least one.
#pragma once

#include <string>
#include <vector>

#include "numbers/wide.h"

namespace chaosmap {

struct Tick {
  double position;    ///< From 0 at the axis's low end to 1 at its high end.
  std::string label;  ///< Empty for a minor tick.
};

struct Ticks {
  std::vector<Tick> marks;  ///< In ascending order.
  std::string origin;       ///< If not empty, the labels are offsets from this number.
};

enum class Notation {
  decimal,     ///< "2500000", with a power of ten only where the zeros would be far too many.
  scientific,  ///< "2.5×10⁶".
};

/// Multiples of 1, 2 or 5 times a power of ten. A window that is narrow for its distance from zero
/// is labelled with offsets from a round number inside it.
Ticks linear_ticks(double center, double width, int most);

/// As `linear_ticks`, but all written with powers of ten: "2.5×10⁶".
Ticks scientific_ticks(double center, double width, int most);

/// Multiples of pi or of its half, quarter or eighth; linear ticks if the window is too narrow.
Ticks angle_ticks(double center, double width, int most);

/// For a window in degrees: multiples of 15, 30, 45 or 90 and so on, if it is wide enough.
Ticks degree_ticks(double center, double width, int most);

/// Powers of ten, and what fits between them; linear ticks, in their places, below a decade.
Ticks log_ticks(double lo, double hi, int most, Notation notation = Notation::decimal);

/// Offsets from the roundest number inside a window that is too narrow for doubles to place.
Ticks deep_ticks(Wide center, double width, int most);

/// The same for a logarithmic axis, given the centre and the width of the natural logarithm.
Ticks deep_log_ticks(Wide center, double width, int most);

}  // namespace chaosmap
