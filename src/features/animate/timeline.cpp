#include "features/animate/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/errors.h"

namespace chaosmap {
namespace {

/// To ease over the whole of a long leg would make its ends drag and its middle rush.
constexpr double seconds_to_full_speed = 1.5;

/// The share of the way that is done at a share of the time. The speed rises as `smoothstep` does
/// for the first `ramp` of the time, and falls likewise in the last.
double eased(double time, double ramp) {
  const double from_an_end = std::min(time, 1 - time);
  const double x = std::min(from_an_end / ramp, 1.0);
  const double way = (ramp * x * x * x * (1 - x / 2) + (from_an_end - ramp * x)) / (1 - ramp);
  return time <= 0.5 ? way : 1 - way;
}

/// The frames that a hold adds at each stop.
int held_frames(const FilmOptions& options, const Pacing& pacing) {
  const std::string hold =
      checked({.name = "hold", .default_text = pacing.hold, .limits = {0, 3600}, .unit = "s"},
              options.hold);
  return static_cast<int>(std::lround(parse_number(hold) * fps_of(options)));
}

}  // namespace

std::vector<Position> timeline_of(std::span<const double> lengths, const FilmOptions& options,
                                  const Pacing& pacing) {
  const int legs = static_cast<int>(lengths.size());
  const int stops = legs + 1;
  const int frames_given = options.frames ? frames_of(options) : max_frames;
  int held = held_frames(options, pacing);
  // A hold that nobody asked for gives way in a short film.
  if (!options.hold) held = std::min(held, frames_given / (4 * stops));
  const double standing = stops * (held + 1.0);
  const int frames = options.frames ? frames_given
                                    : static_cast<int>(std::min<double>(
                                          pacing.moving_frames + 1.0 * stops * held, max_frames));
  if (standing > frames) {
    throw BadInput(fmt::format(
        "the {} stops and their holds take {} frames, and the film has {}; give a shorter --hold, "
        "or a longer --duration",
        stops, standing, frames));
  }

  const bool ease = is_on("ease", options.ease, pacing.ease);
  const double between = frames - standing;
  const double total = std::accumulate(lengths.begin(), lengths.end(), 0.0);
  std::vector<Position> positions;
  double done = 0;
  for (int leg = 0; leg < legs; ++leg) {
    positions.insert(positions.end(), held + 1, {leg, 0});
    const double before = std::round(between * (done / total));
    done += lengths[leg];
    const double steps = std::round(between * (done / total)) - before + 1;
    const double ramp = std::min(seconds_to_full_speed * fps_of(options) / steps, 0.5);
    for (int step = 1; step < steps; ++step) {
      positions.push_back({leg, ease ? eased(step / steps, ramp) : step / steps});
    }
  }
  positions.insert(positions.end(), held + 1, {legs - 1, 1});
  return positions;
}

}  // namespace chaosmap
