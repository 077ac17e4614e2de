#include "features/bench/picture.h"

#include <omp.h>

#include <vector>

#include "base/stopwatch.h"
#include "output/sink.h"

namespace chaosmap::bench {

PictureTiming time_picture(int side, Backend& cpu, int threads, int repeats, Progress& progress) {
  const MapPlan plan = workload(MapKind::flip, Precision::f32, side);
  std::vector<double> values;
  std::vector<Status> status;
  const double render_seconds =
      compute(plan, std::array{&cpu}, progress, [&](const Band& band) {
        values.insert(values.end(), band.values.begin(), band.values.end());
        status.insert(status.end(), band.status.begin(), band.status.end());
      }).seconds;

  const auto encode_on = [&](int count) {
    omp_set_num_threads(count);
    const Stopwatch stopwatch;
    PictureSink picture(plan);
    picture.add({values, status}, progress);
    picture.png();
    return stopwatch.seconds();
  };
  encode_on(threads);
  std::vector<double> on_all;
  std::vector<double> on_one;
  for (int repeat = 0; repeat < repeats && (repeat == 0 || !progress.cancelled); ++repeat) {
    on_one.push_back(encode_on(1));
    on_all.push_back(encode_on(threads));
  }
  return {side, render_seconds, Sample::of(on_all), Sample::of(on_one)};
}

}  // namespace chaosmap::bench
