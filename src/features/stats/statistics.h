// What a whole map says, where its single pixels may say little.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "features/stats/box_entropy.h"
#include "features/stats/histogram.h"
#include "graphics/chart/chart.h"
#include "graphics/look.h"
#include "output/source.h"

namespace chaosmap::stats {

inline constexpr std::int32_t default_box = 5;
inline constexpr int survival_steps = 240;

/// The samples that have one status, or one label.
struct Part {
  std::string key;   ///< The status's name, or the label's number.
  std::string name;  ///< For people.
  std::int64_t samples = 0;
};

struct NamedHistogram {
  std::string name;
  Histogram histogram;
};

struct Statistics {
  MapPlan plan;
  std::vector<Part> statuses;  ///< In the order of their codes.

  // A map of labels.
  std::vector<Part> labels;
  std::optional<BoxEntropy> entropy;  ///< None if the map is smaller than a box.

  /// A map of times: the share that has had no event, at equal steps from 0 to t-max. It leaves out
  /// the starts that failed, are forbidden or were not computed, and is empty if all are.
  std::vector<Point> survival;

  /// Any other map has one for each channel.
  std::vector<NamedHistogram> histograms;

  std::vector<std::string> warnings;

  double share(std::int64_t samples) const {
    return static_cast<double>(samples) / static_cast<double>(plan.samples());
  }
};

struct Options {
  std::optional<std::string> box;     ///< The side of a box, in samples.
  std::optional<std::string> figure;  ///< A file to write.
  Look look;
};

/// Reads the map once, in bounded memory, and writes any figure. `Progress` ends at the number of
/// samples. Throws BadInput, and Interrupted.
Statistics statistics_of(const BandSource& source, const Options& options, Progress& progress);

std::string table_of(const Statistics& statistics);
std::string json_of(const Statistics& statistics);
chart::Figure figure_of(const Statistics& statistics);

}  // namespace chaosmap::stats
