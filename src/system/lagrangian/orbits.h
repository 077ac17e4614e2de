// Many orbits, followed from one crossing of a section to the next.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "backend.h"
#include "system/lagrangian/leg.h"
#include "system/lagrangian/model.h"

namespace chaosmap::lagrangian {

/// The drive's period for each start, or nothing if there is no drive or no period is stated.
std::vector<double> drive_periods(const Model& model, std::span<const Start> starts);

/// The name is a coordinate's, or a `let` name for a sum or a difference of coordinates.
Surface surface_at(const Model& model, std::string_view name, const Wide& value);

struct Orbit {
  /// For each crossing, each coordinate with its rate and then the time, as in `record_readings`.
  std::vector<double> crossings;
  double error = 0;  ///< The worst of its Errors so far.
  /// If it ran away or its integration broke down, the last time at which it was sound.
  std::optional<double> failed_after;
};

/// The orbits are dealt into groups, each of which a thread may advance without waiting for
/// another. No bit depends on the groups.
class Orbits {
 public:
  /// The crossings are those of the `surface`, or with none, the multiples of each start's period.
  /// Those up to the experiment's transient are left out. The starts must outlive this, and differ
  /// only in the `varied` quantities.
  Orbits(std::shared_ptr<const Model> model, const Experiment& experiment,
         std::span<const Start> starts, std::vector<std::int32_t> varied,
         const std::optional<Surface>& surface, std::vector<double> periods, std::size_t groups);

  bool is_done(std::size_t group) const { return groups_[group].open.empty(); }
  /// Takes each of the group's orbits that has not ended through one more leg. Returns by what
  /// share of all the orbits' time that has moved them on. Throws Interrupted.
  double advance(std::size_t group, Backend& backend, Progress& progress);

  std::int64_t crossings() const { return crossings_; }
  /// How many there will be in the end, if they go on at their rate so far.
  double expected_crossings() const;

  std::vector<Orbit> take() { return std::move(orbits_); }

 private:
  /// Where an orbit that has not ended is.
  struct Place {
    std::int64_t orbit;
    std::vector<Wide> numbers;   ///< As a Leg has them.
    std::vector<double> angles;  ///< Each coordinate, kept up to date if it is a unit vector.
    F64x2 t{0.0};
    std::int64_t periods = 0;  ///< That have passed.
    bool has_begun = false, has_ended = false;
  };

  struct Group {
    std::vector<Place> open;
    StartTable table;
  };

  Wide& sum_of(Place& place, std::size_t sum) const;
  F64x2 goal_of(const Place& place) const;
  F64x2 steps_to_goal(const Place& place) const;
  bool is_past_the_end(const Place& place) const;
  void add_row(Place& place, StartTable& table) const;
  /// Returns whether it adds a crossing.
  bool take_result(Place& place, std::span<const double> channels, Status status);
  std::vector<double> state_at(Place& place) const;

  std::shared_ptr<const Model> model_;
  Experiment whole_, leg_experiment_;
  std::shared_ptr<const Leg> leg_;
  std::unique_ptr<const SystemKernels> kernels_;
  std::span<const Start> starts_;
  std::vector<std::int32_t> varied_;
  std::vector<double> periods_;

  std::vector<Orbit> orbits_;
  std::vector<Group> groups_;
  std::atomic<std::int64_t> crossings_ = 0;
  std::atomic<double> time_kept_ = 0;  ///< The sum of all the orbits' time after the transient.
};

}  // namespace chaosmap::lagrangian
