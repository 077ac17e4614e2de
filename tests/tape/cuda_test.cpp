// Programs and whole trials on a GPU, against the CPU.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "cpu/cpu_backend.h"
#include "cuda/trial_ptx.h"
#include "support/gpu.h"
#include "support/scratch.h"
#include "systems/compiled/kernels.h"
#include "tape/random_program.h"
#include "tape/recorder.h"

namespace chaosmap::test {
namespace {

using tape::CompiledTrial;
using tape::Recorded;
using tape::Recorder;
using tape::Word;

class OneTrial final : public CompiledKernels {
 public:
  explicit OneTrial(CompiledTrial programs)
      : programs_(std::make_shared<const CompiledTrial>(std::move(programs))) {}

  std::shared_ptr<const CompiledTrial> trial(const Experiment& /*experiment*/) const override {
    return programs_;
  }

 private:
  std::shared_ptr<const CompiledTrial> programs_;
};

std::vector<Recorded> inputs_of(Recorder& function, int count) {
  std::vector<Recorded> inputs(count);
  for (Recorded& input : inputs) input = function.input();
  return inputs;
}

/// A program whose outputs are what `body` makes of its inputs.
tape::Program record(Word word, int inputs, int parameters, const auto& body) {
  Recorder function(word);
  for (const Recorded& output : body(function, inputs_of(function, inputs))) {
    function.output(output);
  }
  return function.program(parameters);
}

Recorded code_of(Status status) { return Recorded(static_cast<int>(status)); }

/// The program as a step, whose state is the program's inputs and then its outputs.
tape::Program as_step(tape::Program program) {
  using tape::Area;
  using tape::Op;
  for (tape::Block& block : program.blocks) {
    for (tape::Instruction& instruction : block) {
      if (instruction.slot.area == Area::outputs) instruction.slot.index += program.inputs;
    }
  }
  const int state = program.inputs + program.outputs;
  tape::Block rest{{.op = Op::constant, .constant = 1},
                   {.op = Op::store, .slot = {Area::outputs, state}}};
  for (int i = 0; i < program.inputs; ++i) {
    rest.push_back({.op = Op::store, .slot = {Area::outputs, i}});
  }
  program.order.push_back(static_cast<std::int32_t>(program.blocks.size()));
  program.blocks.push_back(rest);
  program.inputs = state;
  program.outputs = state + 1;
  return program;
}

/// A trial whose one whole step runs the program. Its quantities are the program's inputs, its
/// parameters, and the number of the output that is to be the value.
CompiledTrial trial_around(const tape::Program& program) {
  const int state = program.inputs + program.outputs;
  const int quantities = program.inputs + program.parameters + 1;
  CompiledTrial trial{.step = as_step(program)};
  for (int i = 0; i < quantities; ++i) trial.quantities.push_back(i);
  trial.release = record(Word::f64, 2 * quantities, 0, [&](Recorder&, const auto& words) {
    std::vector outputs(quantities + 1, Recorded(0));
    for (std::size_t i = 0; i < words.size(); i += 2) outputs[i / 2] = words[i];
    outputs.insert(outputs.begin() + program.inputs, program.outputs, Recorded(0));
    return outputs;
  });
  trial.settle = record(program.word, state + 1, program.parameters, [&](Recorder&, auto words) {
    return std::vector(words.begin() + program.inputs, words.begin() + state);
  });
  trial.judge = record(Word::f64, program.outputs + 1, 1, [&](Recorder& f, const auto& ending) {
    Recorded value = ending[0];
    for (int i = 1; i < program.outputs; ++i) {
      value = select(f.parameter(0) < Recorded(i), value, ending[i]);
    }
    return std::vector{value, code_of(Status::value), Recorded(0)};
  });
  return trial;
}

/// The time that a particle with x'' = k x² - x takes to pass x = 3, by the midpoint rule. The
/// quantities are x, x' and k. The limits on its energy are such that every status occurs.
CompiledTrial escape_trial(Word word, double dt) {
  const auto force = std::make_shared<Recorder>(word);
  const Recorded place = force->input();
  force->output(fma(force->parameter(0) * place, place, -place));
  const auto step = [&](Recorder& f, const Recorded& x, const Recorded& v, const Recorded& h) {
    const Recorded half = h * Recorded(0.5);
    const Recorded midway = fma(half, f.call(force, std::vector{x})[0], v);
    return std::vector{fma(h, midway, x),
                       fma(h, f.call(force, std::vector{fma(half, v, x)})[0], v)};
  };
  const auto energy = [](const Recorded& x, const Recorded& v, const Recorded& k) {
    return (v * v + x * x) * Recorded(0.5) - k * x * x * x / Recorded(3);
  };
  const Recorded zero(0);
  const Recorded one(1);
  const Recorded edge(3);

  CompiledTrial trial{.quantities = {2, 0, 1}};
  trial.release = record(Word::f64, 6, 0, [&](Recorder&, const auto& words) {
    const Recorded k = words[0];
    const Recorded x = fma(words[3], Recorded(0x1p30), words[2]);  // So that the low word shows.
    const Recorded v = words[4];
    const Recorded e = energy(x, v, k);
    const Recorded never(static_cast<double>(Status::never));
    return std::vector{x, v, k, e, k, select(e < Recorded(0.05), never, zero)};
  });
  trial.step = record(word, 2, 1, [&](Recorder& f, const auto& state) {
    std::vector next = step(f, state[0], state[1], Recorded(dt));
    next.push_back(edge - next[0]);
    return next;
  });
  trial.settle = record(word, 3, 1, [&](Recorder& f, const auto& before) {
    std::vector after = step(f, before[0], before[1], before[2] * Recorded(dt));
    const Recorded share = before[2] * (edge - before[0]) / (after[0] - before[0]);
    after.push_back(select(after[0] < edge, -one, share));
    return after;
  });
  trial.judge = record(Word::f64, 4, 2, [&](Recorder& f, const auto& ending) {
    const Recorded error = absolute(energy(ending[0], ending[1], f.parameter(1)) - f.parameter(0));
    const auto stayed = ending[2] < zero;
    return std::vector{select(stayed, Recorded(INFINITY), (ending[3] + ending[2]) * Recorded(dt)),
                       select(error < Recorded(dt * dt),
                              select(stayed, code_of(Status::not_yet), code_of(Status::value)),
                              code_of(Status::failed)),
                       select(error < Recorded(dt * dt / 2), zero, one)};
  });
  return trial;
}

struct Results {
  std::vector<double> values;
  std::vector<Status> status;
  Tally tally;
};

Results run(Backend& backend, const OneTrial& kernels, const Experiment& experiment,
            const Starts& starts) {
  Results results{std::vector<double>(starts.count), std::vector<Status>(starts.count)};
  Progress progress;
  results.tally =
      backend.run({kernels, experiment, starts, results.values, results.status}, progress);
  EXPECT_EQ(progress.finished, starts.count);
  return results;
}

class CudaTape : public testing::Test {
 protected:
  void SetUp() override { find_gpu(gpu); }

  /// `words` has the inputs and then the parameters of each run in turn.
  template <class T>
  void expect_plain_bits(const tape::Program& program, const std::vector<T>& words) const {
    std::vector<Wide> rows;
    std::vector<T> expected;
    for (auto next = words.begin(); next != words.end();) {
      const auto inputs = std::exchange(next, next + program.inputs);
      const auto parameters = std::exchange(next, next + program.parameters);
      int number = 0;
      for (const T output : tape::evaluate<T>(program, {inputs, parameters}, {parameters, next})) {
        for (auto word = inputs; word != next; ++word) rows.push_back({*word});
        rows.push_back({static_cast<double>(number++)});
        expected.push_back(output);
      }
    }

    const CompiledTrial trial = trial_around(program);
    const std::vector<Wide> fixed(trial.quantities.size());
    const Results actual =
        run(*make_cuda_backend(gpu), OneTrial(trial), {.t_max = 2, .dt = 1},
            {fixed, Starts::Table{trial.quantities, rows.data()}, std::ssize(expected)});
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_PRED2(tape::same_word<double>, actual.values[i], expected[i]) << "value " << i;
    }
  }

  template <class T>
  void expect_plain_bits_at_random(unsigned seed, int operations) const {
    SCOPED_TRACE(fmt::format("seed {}, in words of {} bytes", seed, sizeof(T)));
    const tape::Program program = tape::random_program<T>(seed, operations);
    std::mt19937 random(seed);
    std::vector<T> words(std::size_t{8} * (program.inputs + program.parameters));
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i] = tape::random_word<T>(random, 2 * i < words.size() ? 2 : 50);
    }
    expect_plain_bits(program, words);
  }

  /// A map of `escape_trial`, whose rows are 31 samples long.
  Starts escape_starts(std::int64_t count) const {
    const Axes axes{{.quantity = 0, .center = {0.3}, .width = {3}, .count = 31},
                    {.quantity = 1, .width = {3}, .count = static_cast<int>(count / 31 + 1)}};
    return {defaults, Starts::Rectangle{axes, 0, 31, 0}, count};
  }

  /// Returns the GPU's tally.
  Tally expect_cpu_results(Word word, const Experiment& experiment, std::int64_t count,
                           const CudaLimits& limits = {}) const {
    const OneTrial kernels(escape_trial(word, experiment.dt));
    CpuBackend cpu(instruction_sets().front(), 1);
    const Results expected = run(cpu, kernels, experiment, escape_starts(count));
    const Results actual =
        run(*make_cuda_backend(gpu, limits), kernels, experiment, escape_starts(count));
    EXPECT_TRUE(std::ranges::equal(actual.values, expected.values, tape::same_word<double>));
    EXPECT_TRUE(actual.status == expected.status);
    const auto counts = [](const Tally& t) {
      return std::tuple(t.measured, t.not_yet, t.never, t.failed, t.drifted, t.steps);
    };
    EXPECT_EQ(counts(actual.tally), counts(expected.tally));
    return actual.tally;
  }

  Gpu gpu;
  std::vector<Wide> defaults{{0}, {0}, {1}};
};

TEST_F(CudaTape, RandomProgramsGiveThePlainBits) {
  for (unsigned seed = 0; seed < 24 && !HasFailure(); ++seed) {
    const int operations = std::array{3, 30, 300}[seed % 3];
    expect_plain_bits_at_random<float>(seed, operations);
    expect_plain_bits_at_random<double>(seed, operations);
  }
}

TEST_F(CudaTape, AStepsReciprocalsAreCorrectlyRoundedAtEveryExponent) {
  // One operand that is out of range sends its whole warp the exact way, so each has a warp of its
  // own. A significand of all ones is the hardest to round.
  std::vector<float> words;
  for (std::uint32_t sign_and_exponent = 0; sign_and_exponent < 512; ++sign_and_exponent) {
    for (const std::uint32_t significand : {0U, 1U, 2U, 0x3504f3U, 0x7fffffU}) {
      words.insert(words.end(), 32, std::bit_cast<float>(sign_and_exponent << 23 | significand));
    }
  }
  const auto invert = [](Recorder&, const auto& x) { return std::vector{reciprocal(x[0])}; };
  expect_plain_bits(record(Word::f32, 1, 0, invert), words);
}

TEST_F(CudaTape, ATrialGivesTheCpusOutcomesOfEveryStatus) {
  for (const Word word : {Word::f32, Word::f64}) {
    const Tally tally = expect_cpu_results(word, {.t_max = 4.03, .dt = 0.05}, 527);
    for (const std::int64_t count :
         {tally.measured, tally.not_yet, tally.never, tally.failed, tally.drifted - tally.failed}) {
      EXPECT_GT(count, 0);
    }
  }
}

TEST_F(CudaTape, AwkwardSizesAndTimesChangeNoBit) {
  for (const std::int64_t count : {1, 31, 33, 129}) {
    for (const double t_max : {0.1, 0.15, 3.0}) {
      SCOPED_TRACE(fmt::format("{} starts to {} s", count, t_max));
      expect_cpu_results(Word::f32, {.t_max = t_max, .dt = 0.1}, count);
    }
  }
}

TEST_F(CudaTape, SlicesAndShortLaunchesChangeNoBit) {
  gpu.multiprocessors = 1;  // With one step a launch, `release` then takes several launches too.
  for (const CudaLimits limits : {CudaLimits{.slice = 97}, CudaLimits{.steps_per_launch = 7},
                                  CudaLimits{.steps_per_launch = 1}}) {
    expect_cpu_results(Word::f32, {.t_max = 2.03, .dt = 0.1}, 527, limits);
  }
}

TEST_F(CudaTape, RefilledWarpsStayFullAndChangeNoBit) {
  gpu.multiprocessors = 1;  // So that this map is many times larger than the grid, on any GPU.
  const Tally tally = expect_cpu_results(Word::f32, {.t_max = 8, .dt = 0.02}, 20000);
  // The last trial of each of the 1024 threads may leave it idle for a round of 256 steps.
  EXPECT_LE(tally.lane_steps, tally.steps + std::int64_t{2} * 1024 * 256);
  EXPECT_GE(tally.lane_steps, tally.steps);
}

TEST_F(CudaTape, EachDeviceGetsItsOwnCode) {
  if (count_gpus() < 2) GTEST_SKIP() << "there is only one GPU";
  const OneTrial kernels(escape_trial(Word::f64, 0.1));
  const auto status_on = [&](int device) {
    return run(*make_cuda_backend(inspect_gpu(device)), kernels, {.t_max = 3, .dt = 0.1},
               escape_starts(100))
        .status;
  };
  const std::vector<Status> first = status_on(0);
  EXPECT_TRUE(status_on(1) == first);
  EXPECT_TRUE(status_on(0) == first);
}

TEST_F(CudaTape, ACancelledRunTakesNoStep) {
  const OneTrial kernels(escape_trial(Word::f32, 0.1));
  std::vector<float> values(100);
  std::vector<Status> status(100);
  Progress progress;
  progress.cancelled = true;
  const Batch batch{kernels, {.t_max = 1e7, .dt = 0.1}, escape_starts(100), values, status};
  EXPECT_EQ(make_cuda_backend(gpu)->run(batch, progress).steps, 0);
}

/// ptxas would silently read the hardware's register of that name, and a simulator ours.
TEST(Ptx, NoRegisterHasTheNameOfASpecialOne) {
  const auto special = testing::ContainsRegex(
      "%(n?(tid|ctaid|warpid|smid|cluster)|lane|gridid|clock|pm[0-7]|envreg|globaltimer)");
  std::istringstream lines(ptx::module_of(escape_trial(Word::f32, 0.1), 9));
  int declarations = 0;
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(".reg")) continue;
    ++declarations;
    EXPECT_THAT(line, testing::Not(special));
  }
  EXPECT_GT(declarations, 0);
}

#ifdef CHAOSMAP_PTXAS
/// A simulator reads PTX more leniently than a driver does, whose compiler ptxas is.
TEST(Ptx, PtxasAcceptsItForOldGpusAndNew) {
  const Scratch folder;
  for (const CompiledTrial& trial :
       {escape_trial(Word::f32, 0.1), trial_around(tape::random_program<float>(1, 60)),
        trial_around(tape::random_program<double>(1, 60))}) {
    for (const int major : {5, 9}) {
      write_file(folder / "trial.ptx", ptx::module_of(trial, major));
      const std::string command =
          fmt::format("cd '{}' && '{}' --warning-as-error --gpu-name sm_90 trial.ptx",
                      folder.path().string(), CHAOSMAP_PTXAS);
      // NOLINTNEXTLINE(bugprone-command-processor): the command is all our own.
      EXPECT_EQ(std::system(command.c_str()), 0);
    }
  }
}
#endif

}  // namespace
}  // namespace chaosmap::test
