// A Program that is ready to run on the CPU.
#pragma once

#include <memory>

#include "backend.h"
#include "tape/program.h"

namespace chaosmap {

/// It never changes, so threads may share it.
class Routine {
 public:
  virtual ~Routine() = default;

  /// How many lanes one run computes.
  virtual int lanes() const = 0;
  /// The words that each lane needs in `scratch`, which may be more than the program's.
  virtual int scratch_words() const = 0;

  /// Each area holds words of the program's type, with lane `l` of slot `s` at `s * lanes() + l`,
  /// and is aligned to 64 bytes. They do not overlap.
  virtual void run(const void* inputs, const void* parameters, void* outputs,
                   void* scratch) const = 0;
};

/// Machine code where there is an emitter for the instruction set, and otherwise the interpreter.
/// With `lanes` 0 it takes as many as are quickest.
std::unique_ptr<const Routine> make_routine(const tape::Program& program, Isa isa, int lanes = 0);

}  // namespace chaosmap
