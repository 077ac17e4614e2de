#include "tape/recorder.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <random>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "numbers/real-inl.h"
#include "tape/random_program.h"

namespace chaosmap::tape {
namespace {

/// Arithmetic that a seed decides, rich in the zeros, ones and repeats that a Recorder simplifies.
/// Every value is a result.
template <class Real>
std::vector<Real> random_arithmetic(unsigned seed, std::vector<Real> values, int operations) {
  using physics::fma;
  using physics::select;
  std::mt19937 random(seed);
  for (const double constant : {0.0, 1.0, 2.5}) values.emplace_back(constant);
  const auto pick = [&] {
    const Real value = values[random() % values.size()];
    return random() % 2 == 0 ? value : -value;
  };
  for (int i = 0; i < operations; ++i) {
    const std::array<Real, 4> operands{pick(), pick(), pick(), pick()};
    const auto& [a, b, c, d] = operands;
    switch (random() % 6) {
      case 0: values.push_back(a + b); break;
      case 1: values.push_back(a - b); break;
      case 2: values.push_back(a * b); break;
      case 3: values.push_back(a / b); break;
      case 4: values.push_back(fma(a, b, c)); break;
      default: values.push_back(select(a < b, c, d));
    }
  }
  return values;
}

Program record_random_arithmetic(unsigned seed) {
  Recorder recorder(Word::f64);
  const std::vector inputs{recorder.input(), recorder.input(), recorder.input()};
  for (const Recorded& value : random_arithmetic(seed, inputs, 12)) recorder.output(value);
  return recorder.program();
}

TEST(Recorder, KeepsEveryValueWhileAllAreFinite) {
  const std::vector inputs{0.3, -1.7, 2.5};
  int compared = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    const std::vector<double> expected = random_arithmetic(seed, inputs, 12);
    if (!std::ranges::all_of(expected, [](double x) { return std::isfinite(x); })) continue;
    ASSERT_EQ(evaluate(record_random_arithmetic(seed), inputs), expected) << "seed " << seed;
    ++compared;
  }
  EXPECT_GT(compared, 1000);
}

TEST(Recorder, RecordsOnlyWhatItsOutputsNeed) {
  Recorder recorder(Word::f64);
  const Recorded x = recorder.input();
  const Recorded y = recorder.input();
  square_root(x);
  recorder.output(fma(Recorded(0), y, Recorded(1) * x + Recorded(0)));
  recorder.output(x * y - y * x);
  EXPECT_EQ(recorder.operations(), 0);

  recorder.output(x * y);
  recorder.output(-y * -x);
  EXPECT_EQ(recorder.operations(), 1);
  recorder.output(fma(-x, y, -x));
  EXPECT_EQ(recorder.operations(), 2) << "the fused operation absorbs both negations";
}

TEST(Recorder, RoundsConstantsToItsWordAfterFoldingThem) {
  Recorder recorder(Word::f32);
  recorder.output((Recorded(1) + Recorded(1e-10) - Recorded(1)) * Recorded(1e10));
  const auto expected = static_cast<float>((1 + 1e-10 - 1) * 1e10);
  EXPECT_EQ(recorder.program().blocks.at(0).at(0).constant, expected);
}

TEST(Recorder, RefusesAnotherFunctionsValueAndTheWrongNumberOfArguments) {
  const auto function = std::make_shared<Recorder>(Word::f64);
  const Recorded foreign = function->input();
  Recorder recorder(Word::f64);
  EXPECT_THROW(recorder.input() + foreign, std::logic_error);
  EXPECT_THROW(recorder.call(function, {}), std::logic_error);
}

/// Functions of three inputs and three outputs, each of which uses random ones of those before it,
/// with values that are kept across those calls.
Program nested_functions(unsigned seed, bool inlined) {
  std::vector<std::shared_ptr<const Recorder>> functions;
  using Values = std::vector<Recorded>;
  const std::function<Values(Recorder&, int, Values)> body = [&](Recorder& function, int depth,
                                                                 Values values) {
    std::mt19937 random(4 * seed + depth);
    values.push_back(function.parameter(depth));
    const auto pick = [&] { return values[random() % values.size()]; };
    for (int round = 0; round < 3; ++round) {
      const std::array terms{pick(), pick(), pick()};
      values.push_back(fma(Recorded(0.75), terms[0], terms[1]) - terms[2]);
      if (depth == 0) continue;
      const auto callee = static_cast<int>(random() % depth);
      const Values arguments{pick(), values.back(), pick()};
      const bool copies = random() % 4 == 0 || inlined;
      const Values results =
          copies ? body(function, callee, arguments) : function.call(functions[callee], arguments);
      values.insert(values.end(), results.begin(), results.end());
    }
    return Values{pick(), pick(), values.back()};
  };
  for (int depth = 0; depth < 4; ++depth) {
    const auto function = std::make_shared<Recorder>(Word::f64);
    const Values inputs{function->input(), function->input(), function->input()};
    for (const Recorded& result : body(*function, depth, inputs)) function->output(result);
    functions.push_back(function);
  }
  return functions.back()->program(4);
}

TEST(Linker, CallsGiveWhatInlinedCopiesDo) {
  const std::vector inputs{0.3, -1.7, 2.1};
  const std::vector parameters{0.11, 0.23, -0.37, 0.41};
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Program copied = nested_functions(seed, true);
    ASSERT_EQ(copied.blocks.size(), 1);
    ASSERT_EQ(evaluate(nested_functions(seed, false), inputs, parameters),
              evaluate(copied, inputs, parameters))
        << "seed " << seed;
  }
}

TEST(Linker, NoBlockStoresASlotThatItLoadsOrHasStored) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    for (const Block& block : nested_functions(seed, false).blocks) {
      std::multiset<std::pair<Area, std::int32_t>> touched;
      for (const auto& [op, operands, constant, slot] : block) {
        if (op == Op::load || op == Op::store) touched.emplace(slot.area, slot.index);
      }
      for (const auto& [op, operands, constant, slot] : block) {
        if (op != Op::store) continue;
        ASSERT_EQ(touched.count({slot.area, slot.index}), 1) << "seed " << seed;
      }
    }
  }
}

TEST(Linker, HoldsAFunctionOnceHoweverOftenItIsCalled) {
  const auto square = std::make_shared<Recorder>(Word::f64);
  const Recorded x = square->input();
  square->output(x * x);
  Recorder recorder(Word::f64);
  std::vector power{recorder.input()};
  for (int i = 0; i < 3; ++i) power = recorder.call(square, power);
  recorder.output(power[0]);

  const Program program = recorder.program();
  EXPECT_EQ(evaluate<double>(program, {2}), std::vector<double>{256});
  std::ptrdiff_t products = 0;
  for (const Block& block : program.blocks) {
    products += std::ranges::count(block, Op::multiply, &Instruction::op);
  }
  EXPECT_EQ(products, 1);
}

}  // namespace
}  // namespace chaosmap::tape
