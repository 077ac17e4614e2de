#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "graphics/canvas.h"
#include "graphics/color_map.h"
#include "graphics/image.h"
#include "graphics/look.h"
#include "graphics/pixels.h"
#include "graphics/ticks.h"

namespace chaosmap {

/// A centre and a width, since the ends of a deep zoom may be the same double.
struct AxisLabel {
  std::string title;  ///< With its unit: "θ (rad)".
  double center = 0, width = 1;
  bool angle = false;        ///< Radians, so that a wide window is ticked at multiples of pi.
  bool logarithmic = false;  ///< The centre and the width are those of the natural logarithm.
  double center_rest = 0;    ///< What `center` leaves out, as the low word of a Wide.
  bool degrees = false;      ///< An angle whose values have been turned into degrees.
};

struct KeyEntry {
  Status status;
  std::string label;
  double value = 0;  ///< If that is its status. A map of labels has these in place of a colour bar.
};

/// What a reader needs beside a map. All text is UTF-8, and any of it may be empty.
struct Annotation {
  std::string title, subtitle;  ///< Long ones wrap at spaces.
  AxisLabel x, y;
  ColorMap colors;
  std::string color_title;  ///< With its unit: "time to flip (s)".
  std::vector<KeyEntry> key;
  std::string dimmed_label;        ///< If not empty, the key ends with an entry for dimmed samples.
  std::optional<double> landmark;  ///< A value that a line across the colour bar marks.
  Tone tone = Tone::dark;
  /// For colours of two numbers: the axes of the square that takes the place of the bar.
  std::optional<std::array<AxisLabel, 2>> pair;
};

/// The ticks of a side of the map and of the colour bar, with at most so many labels.
Ticks map_ticks(const AxisLabel& label, int most);
Ticks bar_ticks(const ColorScale& scale, int most);

/// The distances, in pixels, that place the parts of an annotated picture. Pictures of equal maps
/// that are all given the largest of each have one size, with the map and the bar in one place.
struct Clearances {
  int left = 0;     ///< From the picture's edge to the map.
  int between = 0;  ///< From the map to the colour bar.
  int right = 0;    ///< From the bar to the edge.
  int top = 0;      ///< From the edge to the bar.
  int below = 0;    ///< From the bar to the key.
  int bottom = 0;   ///< From there to the edge.

  /// Keeps the larger of each.
  void include(const Clearances& other);
};

/// Returns the margins that the annotation needs.
Clearances clearances_of(Size map, const Annotation& annotation);

/// The map, untouched, inside margins that hold the annotation.
Image annotate(const Image& map, const Annotation& annotation, const Clearances& least = {});

/// Draws the map in its place.
using MapDrawer = std::function<void(const Rect& place)>;

/// The same on any surface, which must have the `annotated_size`.
void annotate_on(Surface& surface, Size map, const MapDrawer& draw_map,
                 const Annotation& annotation);

/// The same picture in the map's own format, and never whole in memory: `take` gets it in strips
/// of at most `rows` rows. The margins are opaque.
void annotate_in_strips(Size map, PixelFormat format, const PixelSource& read,
                        const Annotation& annotation, int rows, const PixelSink& take);

/// The size that `annotate` returns. Leaving out entries of the key never makes it larger.
Size annotated_size(Size map, const Annotation& annotation, const Clearances& least = {});

}  // namespace chaosmap
