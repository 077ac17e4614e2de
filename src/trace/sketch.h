#pragma once

#include <cstdint>
#include <vector>

#include "chart/chart.h"
#include "trace/trace_plan.h"
#include "trace/trajectory.h"

namespace chaosmap {

/// Gathers a trace's figure as it runs, in the same memory however long that is.
class Sketch {
 public:
  explicit Sketch(const TracePlan& plan);

  /// Each moment in turn, from the first.
  void add(const Moment& moment);

  chart::Figure figure(double exponent) const;

 private:
  /// An even selection of a stream: each time it is full, it drops every other item.
  template <class Item>
  struct Selection {
    std::vector<Item> items;
    std::int64_t seen = 0, stride = 1;

    void add(const Item& item);
  };

  chart::Panel path() const;
  chart::Panel section() const;
  chart::Panel angles() const;
  chart::Panel energy() const;
  chart::Panel energy_error() const;
  chart::Panel distance(double exponent) const;

  const TracePlan& plan_;
  Parameters parameters_;
  Point drive_;
  Moment last_{};
  std::vector<Point> path_;  ///< Only its beginning, since a thinned path is no path.
  double path_seconds_ = 0;
  Selection<Moment> moments_;
  Selection<Point> section_;
};

}  // namespace chaosmap
