#include "bench/race.h"

#include <algorithm>

#include "engine/compute.h"
#include "support/stopwatch.h"

namespace chaosmap::bench {

Sample Sample::of(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  return {(values[(count - 1) / 2] + values[count / 2]) / 2, values.front(), values.back()};
}

std::vector<Result> race(std::span<const Entrant> entrants, int repeats, Progress& progress) {
  std::vector<Result> results(entrants.size());
  std::vector<std::vector<double>> seconds(entrants.size());
  for (int round = 0; round <= repeats; ++round) {
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      const Stopwatch stopwatch;
      results[i].tally =
          compute(entrants[i].plan, *entrants[i].backend, progress, [](const Band&) {}).tally;
      if (round > 0) seconds[i].push_back(stopwatch.seconds());
    }
  }
  for (std::size_t i = 0; i < entrants.size(); ++i) results[i].seconds = Sample::of(seconds[i]);
  return results;
}

}  // namespace chaosmap::bench
