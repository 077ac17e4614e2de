#pragma once

#include <cstdint>
#include <vector>

#include "features/trace/report.h"
#include "graphics/chart/chart.h"

namespace chaosmap {

/// Gathers a trace's figure as it runs, in the same memory however long that is.
class TraceFigure {
 public:
  explicit TraceFigure(const TracePlan& plan);

  /// Each moment in turn, from the first.
  void add(const Moment& moment);

  /// What the report's check has not confirmed is pale.
  chart::Figure figure(const TraceReport& report) const;

 private:
  /// An even selection of a stream: each time it is full, it drops every other item.
  template <class Item>
  struct Selection {
    std::vector<Item> items;
    std::int64_t seen = 0, stride = 1;

    void add(const Item& item);
  };

  struct TimedPoint {
    double t;
    Point point;
  };

  int shown_coordinates() const;

  // Each is pale after `until`.
  chart::Series column_over_time(std::string_view name, std::string_view label, double until) const;
  chart::Panel path(double until) const;
  chart::Panel section(const Readout::Section& words, double until) const;
  chart::Panel coordinates(double until) const;
  chart::Panel energy(double until) const;
  chart::Panel distance(double until, const TraceReport& report) const;

  chart::Panel energy_error() const;

  const TracePlan& plan_;
  const Readout& readout_;
  Moment last_{};
  std::vector<TimedPoint> path_;  ///< Only its beginning, since thinning would distort a path.
  Selection<Moment> moments_;
  Selection<TimedPoint> section_;
};

}  // namespace chaosmap
