#include "plan/duration.h"

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "plan/detail.h"
#include "plan/step_size.h"

namespace chaosmap {
namespace {

/// The times that `auto` chooses from, in seconds for the default pendulum. Two places on, a time
/// has doubled.
constexpr std::array durations{30, 45, 60, 90, 120, 180, 240, 360, 480, 720, 960};

class DurationPilot {
 public:
  DurationPilot(const Plan& plan, const Plane& plane) : plan_(plan), probe_(plan, plane, 4096) {}

  double seconds(int thirtieths) const {
    return plan_.experiment.transient + shortest_duration(plan_.natural_step) * thirtieths / 30;
  }

  int until_events_thin_out() {
    constexpr std::size_t few = starts / 25;
    std::vector<Point> open = even_offsets(starts);
    std::vector<std::size_t> left;  // How many were still open at each of the durations.
    for (const int duration : durations) {
      if (open.size() <= few / 4 || !can_run(duration, open.size())) break;
      open = probe_.still_open(open);
      left.push_back(open.size());
      if (left.size() < 3) continue;
      // In a deep window all the events come late, so a lull counts only after many have come.
      const std::size_t half = left.size() - 3;
      if (left[half] <= starts * 3 / 4 && left[half] - open.size() <= few) return durations[half];
    }
    for (std::size_t i = 0; i < left.size(); ++i) {
      if (left[i] - open.size() <= few) return durations[i];
    }
    return durations.front();
  }

  int until_detail_appears() {
    const auto has_detail = [&] { return probe_.roughness_around({0, 0}) > detailed_roughness.lo; };
    int smooth = durations.front();
    for (int rough : durations) {
      if (!can_run(rough, starts)) break;
      if (!has_detail()) {
        smooth = rough;
        continue;
      }
      // Detail turns to noise within a few seconds, far sooner than the next of the durations.
      while (rough - smooth > 1 && can_run((smooth + rough) / 2, starts)) {
        const int middle = (smooth + rough) / 2;
        (has_detail() ? rough : smooth) = middle;
      }
      return rough;
    }
    return durations.front();
  }

 private:
  static constexpr std::size_t starts = 256;
  static constexpr double most_work = 1e9;

  /// Sets the probe to this duration, and says whether so many starts are within the work allowed.
  bool can_run(int thirtieths, std::size_t count) {
    Experiment& experiment = probe_.experiment;
    experiment.t_max = seconds(thirtieths);
    if (plan_.recipe.is_auto("dt")) experiment.dt = automatic_step(experiment, plan_.natural_step);
    return experiment.t_max / Schedule::step_of(experiment) <= max_steps &&
           probe_.work_done() + probe_.cost(count) <= most_work;
  }

  const Plan& plan_;
  WindowProbe probe_;
};

}  // namespace

double shortest_duration(double natural_step) {
  constexpr Experiment usual;
  if (std::isinf(natural_step)) return usual.t_max;
  double slower = 1;
  double quicker = 1;
  while (natural_step > 10 * usual.dt * slower) slower *= 10;
  while (natural_step * quicker < usual.dt / 10) quicker *= 10;
  return usual.t_max * slower / quicker;
}

double automatic_duration(const Plan& plan, const Plane& plane) {
  DurationPilot pilot(plan, plane);
  return pilot.seconds(traits_of(plan.experiment.map).times_an_event
                           ? pilot.until_events_thin_out()
                           : pilot.until_detail_appears());
}

}  // namespace chaosmap
