#include "cpu/routine.h"

#include <gtest/gtest.h>
#include <sys/prctl.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <utility>
#include <vector>

#include "cpu/instruction_sets.h"
#include "cpu/interpreter.h"
#include "cpu/lane_array.h"
#include "cpu/x86/machine_code.h"
#include "tape/random_program.h"
#include "tape/recorder.h"

namespace chaosmap {
namespace {

template <class T>
class Routines : public testing::Test {};
using Words = testing::Types<float, double>;
TYPED_TEST_SUITE(Routines, Words, );

struct Agreement {
  int compared = 0, finite = 0;
};

template <class T>
void expect_plain_bits(const tape::Program& program, const Routine& routine, unsigned seed,
                       Agreement& agreement) {
  const int lanes = routine.lanes();
  LaneArray<T> inputs(program.inputs, lanes);
  LaneArray<T> parameters(program.parameters, lanes);
  LaneArray<T> outputs(program.outputs, lanes);
  LaneArray<T> scratch(routine.scratch_words(), lanes);
  std::mt19937 random(seed);
  std::vector<std::vector<T>> expected;
  for (int lane = 0; lane < lanes; ++lane) {
    const auto fill = [&](LaneArray<T>& area, int count) {
      std::vector<T> words(count);
      for (int i = 0; i < count; ++i) {
        area(i, lane) = words[i] = tape::random_word<T>(random, lane % 2 == 0 ? 2 : 50);
      }
      return words;
    };
    const std::vector<T> its_inputs = fill(inputs, program.inputs);
    expected.push_back(evaluate(program, its_inputs, fill(parameters, program.parameters)));
  }

  routine.run(inputs.data(), parameters.data(), outputs.data(), scratch.data());
  for (int lane = 0; lane < lanes; ++lane) {
    for (int i = 0; i < program.outputs; ++i) {
      ASSERT_PRED2(tape::same_word<T>, outputs(i, lane), expected[lane][i])
          << "output " << i << " of lane " << lane << " of " << lanes << ", seed " << seed;
      ++agreement.compared;
      if (std::isfinite(expected[lane][i])) ++agreement.finite;
    }
  }
}

TYPED_TEST(Routines, GiveThePlainBitsOfRandomPrograms) {
  for (const InstructionSet& set : instruction_sets()) {
    SCOPED_TRACE(set.name);
    Agreement agreement;
    for (unsigned seed = 0; seed < 120; ++seed) {
      const int operations = std::array{3, 30, 300}[seed % 3];
      const int lanes = std::array{0, 1, 9, 20, 64}[seed % 5];
      const tape::Program program = tape::random_program<TypeParam>(seed, operations);
      for (const auto make : {make_interpreter, make_routine}) {
        const auto routine = make(program, set.isa, lanes);
        ASSERT_GE(routine->lanes(), lanes);
        ASSERT_LE(routine->lanes(), Routine::max_lanes);
        ASSERT_NO_FATAL_FAILURE(expect_plain_bits<TypeParam>(program, *routine, seed, agreement));
      }
    }
    EXPECT_GT(agreement.finite, agreement.compared / 2) << "NaNs agree too easily";
  }
}

TYPED_TEST(Routines, GiveThePlainBitsOfALongProgram) {
  const tape::Program program = tape::random_program<TypeParam>(1, 5000);
  for (const InstructionSet& set : instruction_sets()) {
    SCOPED_TRACE(set.name);
    Agreement agreement;
    expect_plain_bits<TypeParam>(program, *make_routine(program, set.isa), 1, agreement);
  }
}

TYPED_TEST(Routines, RepeatUntilAWatchedLaneStops) {
  tape::Recorder countdown(tape::word_of<TypeParam>);
  const tape::Recorded left = countdown.input() - tape::Recorded(1);
  countdown.output(left);
  countdown.output(left);

  for (const InstructionSet& set : instruction_sets()) {
    for (const auto make : {make_interpreter, make_routine}) {
      SCOPED_TRACE(set.name);
      const auto routine = make(countdown.program(), set.isa, Routine::max_lanes);
      LaneArray<TypeParam> even(2, routine->lanes());
      LaneArray<TypeParam> odd(2, routine->lanes());
      LaneArray<TypeParam> scratch(routine->scratch_words(), routine->lanes());
      const auto repeat = [&](std::int64_t limit, std::uint64_t watched) {
        const auto [runs, stopped] =
            routine->repeat(even.data(), nullptr, odd.data(), scratch.data(), limit, watched);
        return std::pair(runs, stopped);
      };
      const auto ended = [](std::int64_t runs, std::uint64_t stopped) {
        return std::pair(runs, stopped);
      };
      for (int lane = 0; lane < routine->lanes(); ++lane) even(0, lane) = 100;
      even(0, 0) = 1;
      even(0, 63) = even(0, 17) = 10;
      constexpr std::uint64_t first = 1;

      EXPECT_EQ(repeat(4, ~first), ended(4, 0));
      EXPECT_EQ(repeat(1000, ~first), ended(6, first << 63 | first << 17));
      EXPECT_EQ(even(0, 1), 90);
      EXPECT_EQ(odd(0, 1), 91);
      even(0, 40) = NAN;
      EXPECT_EQ(repeat(1000, first << 40 | first << 41), ended(1, first << 40));
    }
  }
}

#ifdef __x86_64__

TEST(MachineCode, ServesEveryVectorInstructionSet) {
  for (const InstructionSet& set : instruction_sets()) {
    const bool is_made = make_machine_code(tape::random_program<float>(0, 3), set.isa) != nullptr;
    EXPECT_EQ(is_made, set.isa != Isa::scalar) << set.name;
  }
}

/// Linux's PR_SET_MDWE and PR_GET_MDWE, by which a process gives up making executable memory.
constexpr int set_no_new_code = 65, get_no_new_code = 66;

[[noreturn]] void run_with_no_new_code() {
  prctl(set_no_new_code, 1L, 0L, 0L, 0L);
  const tape::Program program = tape::random_program<float>(1, 30);
  const Isa isa = instruction_sets().front().isa;
  Agreement agreement;
  expect_plain_bits<float>(program, *make_routine(program, isa), 1, agreement);
  std::_Exit(make_machine_code(program, isa) == nullptr && !testing::Test::HasFailure() ? 0 : 1);
}

TEST(MachineCodeDeathTest, GivesWayToTheInterpreterWhereItIsForbidden) {
  if (prctl(get_no_new_code, 0L, 0L, 0L, 0L) < 0) GTEST_SKIP() << "this needs Linux 6.3";
  EXPECT_EXIT(run_with_no_new_code(), testing::ExitedWithCode(0), "");
}

#endif

}  // namespace
}  // namespace chaosmap
