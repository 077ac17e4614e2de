#pragma once

#include "features/bench/report.h"

namespace chaosmap::bench {

/// Times a flip map on `cpu`, and colouring and encoding it as a PNG that is then thrown away.
PictureTiming time_picture(int side, Backend& cpu, int threads, int repeats, Progress& progress);

}  // namespace chaosmap::bench
