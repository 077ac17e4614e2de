// A Program that is ready to run on the CPU.
#pragma once

#include <cstdint>
#include <memory>

#include "backend.h"
#include "tape/program.h"

namespace chaosmap {

/// It never changes, so threads may share it.
class Routine {
 public:
  /// So that a 64-bit mask has a bit for each lane.
  static constexpr int max_lanes = 64;

  /// How a call of `repeat` ended.
  struct Repeated {
    std::int64_t runs;
    std::uint64_t stopped;  ///< A bit for each watched lane that stopped in the last run.
  };

  virtual ~Routine() = default;

  /// How many lanes one run computes.
  virtual int lanes() const = 0;
  /// The words that each lane needs in `scratch`, which may be more than the program's.
  virtual int scratch_words() const = 0;

  /// Each area holds words of the program's type, with lane `l` of slot `s` at `s * lanes() + l`,
  /// and is aligned as a vector is. They do not overlap. A LaneArray is such an area.
  virtual void run(const void* inputs, const void* parameters, void* outputs,
                   void* scratch) const = 0;

  /// Runs from `now` to `next`, then from `next` to `now`, and so on: at least once and at most
  /// `limit` times. It ends early when a lane that has its bit in `watched` stops, which is when
  /// its last output is not above zero. Both areas have room for the outputs.
  virtual Repeated repeat(void* now, const void* parameters, void* next, void* scratch,
                          std::int64_t limit, std::uint64_t watched) const = 0;
};

/// Machine code where there is an emitter for the instruction set, and otherwise the interpreter.
/// It has at least so many `lanes`, from 1 to `max_lanes`, rounded up to whole vectors. With 0 it
/// takes as many as are quickest.
std::unique_ptr<const Routine> make_routine(const tape::Program& program, Isa isa, int lanes = 0);

}  // namespace chaosmap
