#pragma once

#include <memory>
#include <span>
#include <vector>

#include "cpu/routine.h"
#include "tape/program.h"

namespace chaosmap::lagrangian {

/// Runs a program for the host, on a few lanes. Its words pass in and out as doubles.
class Runner {
 public:
  using Words = std::vector<double>;

  /// It takes any number of lanes, but is built for one or for `many`.
  explicit Runner(const tape::Program& program, bool many = false);

  /// The outputs for each lane's inputs. Words past those that the program has are ignored.
  std::vector<Words> run(std::span<const Words> inputs,
                         std::span<const Words> parameters = {}) const;
  Words run_one(const Words& inputs, const Words& parameters = {}) const {
    return run({&inputs, 1}, {&parameters, 1}).front();
  }

 private:
  template <class Word>
  std::vector<Words> run_in(std::span<const Words> inputs, std::span<const Words> parameters) const;

  tape::Word word_;
  int inputs_, parameters_, outputs_;
  std::unique_ptr<const Routine> routine_;
};

}  // namespace chaosmap::lagrangian
