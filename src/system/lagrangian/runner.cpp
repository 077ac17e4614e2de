#include "system/lagrangian/runner.h"

#include <algorithm>
#include <cstddef>

#include "cpu/instruction_sets.h"
#include "cpu/lane_array.h"

namespace chaosmap::lagrangian {

Runner::Runner(const tape::Program& program, bool many)
    : word_(program.word),
      inputs_(program.inputs),
      parameters_(program.parameters),
      outputs_(program.outputs),
      routine_(make_routine(program, instruction_sets().front().isa, many ? 0 : 1)) {}

std::vector<Runner::Words> Runner::run(std::span<const Words> inputs,
                                       std::span<const Words> parameters) const {
  return word_ == tape::Word::f32 ? run_in<float>(inputs, parameters)
                                  : run_in<double>(inputs, parameters);
}

template <class Word>
std::vector<Runner::Words> Runner::run_in(std::span<const Words> inputs,
                                          std::span<const Words> parameters) const {
  const int lanes = routine_->lanes();
  LaneArray<Word> in(inputs_, lanes);
  LaneArray<Word> fixed(parameters_, lanes);
  LaneArray<Word> out(outputs_, lanes);
  LaneArray<Word> scratch(routine_->scratch_words(), lanes);

  std::vector<Words> results(inputs.size(), Words(outputs_));
  for (std::ptrdiff_t first = 0; first < std::ssize(inputs); first += lanes) {
    const std::ptrdiff_t count = std::min<std::ptrdiff_t>(lanes, std::ssize(inputs) - first);
    for (std::ptrdiff_t lane = 0; lane < count; ++lane) {
      for (int i = 0; i < inputs_; ++i) in(i, lane) = static_cast<Word>(inputs[first + lane][i]);
      for (int i = 0; i < parameters_; ++i) {
        fixed(i, lane) = static_cast<Word>(parameters[first + lane][i]);
      }
    }
    routine_->run(in.data(), fixed.data(), out.data(), scratch.data());
    for (std::ptrdiff_t lane = 0; lane < count; ++lane) {
      for (int i = 0; i < outputs_; ++i) results[first + lane][i] = out(i, lane);
    }
  }
  return results;
}

}  // namespace chaosmap::lagrangian
