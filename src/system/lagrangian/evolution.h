// Many starts that move on together, and are read at many times on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "backend.h"
#include "system/lagrangian/model.h"
#include "system/lagrangian/snapshot.h"

namespace chaosmap::lagrangian {

/// Each start keeps the very words that a `state` map would hold in its registers, so however often
/// it is read, it takes that map's whole steps to the last bit.
class Evolution {
 public:
  /// In bytes: what each start keeps between calls, and what each snapshot of it adds.
  struct Memory {
    std::int64_t state, snapshot;
  };

  virtual ~Evolution() = default;

  /// Moves on through one or more times, and keeps a snapshot at each in place of the last call's.
  /// No time may be before an earlier one, or after t-max. Adds `weight` to `progress` as it goes,
  /// and returns the whole steps that all the starts took. Throws Interrupted.
  virtual std::int64_t advance(std::span<const double> times, Progress& progress,
                               std::int64_t weight) = 0;

  /// One of those snapshots, for as many starts from `first` on as `status` has room for. `values`
  /// has all the experiment's channels, of which the shown ones are set. Returns how the starts
  /// stand. Threads may call it at once.
  virtual Tally read(std::size_t snapshot, std::int64_t first, std::span<double> values,
                     std::span<Status> status) const = 0;
};

Evolution::Memory memory_of_evolution(const Model& model, const Experiment& experiment,
                                      const Shown& shown);

/// The experiment's map is `state`. All that is passed by reference must outlive the result, as
/// must what the starts refer to.
std::unique_ptr<Evolution> make_evolution(const Model& model, const Experiment& experiment,
                                          const Shown& shown, const Starts& starts,
                                          Backend& backend);

}  // namespace chaosmap::lagrangian
