// A Real that computes nothing, but records what is done with it. Code that is written for any Real
// thus leaves a Program behind.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "tape/program.h"

namespace chaosmap::tape {

class Recorder;

/// A constant, or a value that a Recorder knows how to compute.
///
/// Operations on constants are done at once, in f64. A repeated operation is recorded once, a
/// negation is carried along until another operation can absorb it, and x + 0, x - x, 1 x and 0 x
/// are simplified. The last two of those rules do not keep a NaN, or a zero's sign.
class Recorded {
 public:
  Recorded() = default;
  explicit Recorded(double constant) : constant_(constant) {}

  bool is_constant() const { return recorder_ == nullptr; }
  bool is(double constant) const { return is_constant() && constant_ == constant; }
  /// Only for a constant.
  double constant() const { return constant_; }
  /// A constant counts as f64.
  Word word() const;

  /// The operation's value, for one that takes operands and has one.
  static Recorded of(Op op, Recorded a, Recorded b = Recorded(0), Recorded c = Recorded(0),
                     Recorded d = Recorded(0));

  Recorded operator-() const;
  bool operator==(const Recorded&) const = default;

 private:
  friend class Recorder;

  Recorded(Recorder* recorder, std::int32_t node) : recorder_(recorder), node_(node) {}

  static Recorded sum(Recorded a, Recorded b);
  static Recorded product(Recorded a, Recorded b);
  static Recorded fused(Recorded a, Recorded b, Recorded c);
  static Recorded emit(Op op, std::array<Recorded, 4> operands);

  bool is_negative() const { return is_constant() ? constant_ < 0 : negated_; }
  Recorded unsigned_part() const { return is_negative() ? -*this : *this; }
  Recorded negated_if(bool condition) const { return condition ? -*this : *this; }

  Recorder* recorder_ = nullptr;
  double constant_ = 0;
  std::int32_t node_ = 0;
  bool negated_ = false;
};

/// Records one function, from its inputs and the program's parameters to its outputs.
class Recorder {
 public:
  explicit Recorder(Word word) : word_(word) {}
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  Word word() const { return word_; }

  /// The function's next input.
  Recorded input();
  Recorded parameter(std::int32_t index);
  /// Adds an output.
  void output(const Recorded& value) { outputs_.push_back(node_of(value)); }

  /// The outputs of another function, whose code the program then holds once, however often it is
  /// called.
  std::vector<Recorded> call(const std::shared_ptr<const Recorder>& function,
                             std::span<const Recorded> arguments);

  /// The arithmetic that its outputs need, without that of the functions that it calls.
  std::size_t operations() const;

  /// A program in which this is the outermost function. It has at least so many `parameters`.
  Program program(std::int32_t parameters = 0) const;

 private:
  friend class Recorded;
  class Linker;

  /// A load from scratch stands for an output of a call, whose number is its first operand.
  using Node = Instruction;
  struct NodeHash {
    std::size_t operator()(const Node& node) const;
  };
  struct NodeEqual {
    bool operator()(const Node& a, const Node& b) const;
  };
  struct Call {
    std::shared_ptr<const Recorder> function;
    std::vector<std::int32_t> arguments;
    std::int32_t position;  ///< It comes before the node with this number.
  };

  std::int32_t add(const Node& node);
  std::int32_t node_of(const Recorded& value);
  std::vector<bool> needed_nodes() const;

  Word word_;
  std::int32_t inputs_ = 0;
  std::vector<Node> nodes_;
  std::unordered_map<Node, std::int32_t, NodeHash, NodeEqual> numbers_;
  std::vector<Call> calls_;
  std::vector<std::int32_t> outputs_;
};

/// The mask of a Recorded: the claim that a < b.
struct Comparison {
  Recorded a, b;
};

inline Recorded operator+(const Recorded& a, const Recorded& b) {
  return Recorded::of(Op::add, a, b);
}
inline Recorded operator-(const Recorded& a, const Recorded& b) { return a + -b; }
inline Recorded operator*(const Recorded& a, const Recorded& b) {
  return Recorded::of(Op::multiply, a, b);
}
inline Recorded operator/(const Recorded& a, const Recorded& b) {
  return Recorded::of(Op::divide, a, b);
}
inline Recorded fma(const Recorded& a, const Recorded& b, const Recorded& c) {
  return Recorded::of(Op::fma, a, b, c);
}
inline Recorded fnma(const Recorded& a, const Recorded& b, const Recorded& c) {
  return fma(-a, b, c);
}
inline Recorded reciprocal(const Recorded& x) { return Recorded::of(Op::reciprocal, x); }
inline Recorded square_root(const Recorded& x) { return Recorded::of(Op::square_root, x); }
inline Recorded absolute(const Recorded& x) { return Recorded::of(Op::absolute, x); }

inline Comparison operator<(const Recorded& a, const Recorded& b) { return {a, b}; }
inline Recorded select(const Comparison& mask, const Recorded& yes, const Recorded& no) {
  return Recorded::of(Op::select_less, mask.a, mask.b, yes, no);
}
inline Comparison both(const Comparison& first, const Comparison& second) {
  return {select(first, second.a, second.b), second.b};
}
inline Comparison either(const Comparison& first, const Comparison& second) {
  return {select(first, Recorded(-1), select(second, Recorded(-1), Recorded(0))), Recorded(0)};
}
/// A program has no branches, so it takes the path that serves any lanes.
inline bool any(const Comparison& /*mask*/) { return true; }

}  // namespace chaosmap::tape
