#include "tape/recorder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace chaosmap::tape {
namespace {

double folded(Op op, double a, double b, double c) {
  switch (op) {
    case Op::negate: return -a;
    case Op::absolute: return std::fabs(a);
    case Op::square_root: return std::sqrt(a);
    case Op::reciprocal: return 1 / a;
    case Op::power_of_two: return std::fabs(a) < 2048 ? std::ldexp(1.0, static_cast<int>(a)) : NAN;
    case Op::exponent: return std::logb(a);
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::fma: return std::fma(a, b, c);
    case Op::fms: return std::fma(a, b, -c);
    case Op::fnma: return std::fma(-a, b, c);
    case Op::fnms: return std::fma(-a, b, -c);
    case Op::constant:
    case Op::load:
    case Op::store:
    case Op::select_less: break;
  }
  throw std::logic_error("this operation is not arithmetic");
}

}  // namespace

Word Recorded::word() const { return is_constant() ? Word::f64 : recorder_->word(); }

Recorded Recorded::operator-() const {
  Recorded opposite = *this;
  if (is_constant()) {
    opposite.constant_ = -constant_;
  } else {
    opposite.negated_ = !negated_;
  }
  return opposite;
}

Recorded Recorded::of(Op op, Recorded a, Recorded b, Recorded c, Recorded d) {
  if (op == Op::select_less) {
    if (a.is_constant() && b.is_constant()) return a.constant_ < b.constant_ ? c : d;
    if (c == d) return d;
    // -a < 0 is 0 < a.
    if ((a.negated_ || a.is_constant()) && (b.negated_ || b.is_constant())) {
      a = -std::exchange(b, -a);
    }
    return emit(op, {a, b, c, d});
  }
  if (a.is_constant() && b.is_constant() && c.is_constant()) {
    return Recorded(folded(op, a.constant_, b.constant_, c.constant_));
  }
  switch (op) {
    case Op::negate: return -a;
    case Op::absolute: return emit(op, {a.unsigned_part()});
    case Op::reciprocal: return emit(op, {a.unsigned_part()}).negated_if(a.is_negative());
    case Op::add: return sum(a, b);
    case Op::subtract: return sum(a, -b);
    case Op::multiply: return product(a, b);
    case Op::divide:
      if (a.is(0) || b.is(1)) return a;
      return emit(op, {a.unsigned_part(), b.unsigned_part()})
          .negated_if(a.is_negative() != b.is_negative());
    case Op::fma: return fused(a, b, c);
    case Op::fms: return fused(a, b, -c);
    case Op::fnma: return fused(-a, b, c);
    case Op::fnms: return fused(-a, b, -c);
    default: return emit(op, {a});
  }
}

Recorded Recorded::sum(Recorded a, Recorded b) {
  if (a.is(0)) return b;
  if (b.is(0)) return a;
  if (a == -b) return Recorded(0);
  if (a.is_negative() == b.is_negative()) {
    return emit(Op::add, {a.unsigned_part(), b.unsigned_part()}).negated_if(a.is_negative());
  }
  if (a.is_negative()) std::swap(a, b);
  return emit(Op::subtract, {a, -b});
}

Recorded Recorded::product(Recorded a, Recorded b) {
  if (a.is(0) || b.is(0)) return Recorded(0);
  const bool negative = a.is_negative() != b.is_negative();
  a = a.unsigned_part();
  b = b.unsigned_part();
  if (a.is(1)) return b.negated_if(negative);
  return (b.is(1) ? a : emit(Op::multiply, {a, b})).negated_if(negative);
}

Recorded Recorded::fused(Recorded a, Recorded b, Recorded c) {
  const auto is_trivial = [](const Recorded& x) { return x.is(0) || x.is(1) || x.is(-1); };
  if (is_trivial(a) || is_trivial(b) || c.is(0)) return sum(product(a, b), c);
  constexpr std::array forms{Op::fma, Op::fms, Op::fnma, Op::fnms};
  const Op op = forms[(a.is_negative() != b.is_negative() ? 2 : 0) + (c.is_negative() ? 1 : 0)];
  return emit(op, {a.unsigned_part(), b.unsigned_part(), c.unsigned_part()});
}

Recorded Recorded::emit(Op op, std::array<Recorded, 4> operands) {
  Recorder* const recorder = std::ranges::find(operands, false, &Recorded::is_constant)->recorder_;
  Instruction node{op};
  for (int i = 0; i < operand_count(op); ++i) node.operands[i] = recorder->node_of(operands[i]);
  const bool commutes = op == Op::add || op == Op::multiply || operand_count(op) == 3;
  if (commutes && node.operands[0] > node.operands[1]) {
    std::swap(node.operands[0], node.operands[1]);
  }
  return {recorder, recorder->add(node)};
}

std::size_t Recorder::NodeHash::operator()(const Node& node) const {
  auto hash = std::bit_cast<std::uint64_t>(node.constant);
  const auto mix = [&](auto part) {
    hash = (std::rotl(hash, 23) ^ static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15;
  };
  mix(node.op);
  for (const std::int32_t operand : node.operands) mix(operand);
  mix(node.slot.index);
  return hash;
}

bool Recorder::NodeEqual::operator()(const Node& a, const Node& b) const {
  return a.op == b.op && a.operands == b.operands && a.slot.area == b.slot.area &&
         a.slot.index == b.slot.index &&
         std::bit_cast<std::uint64_t>(a.constant) == std::bit_cast<std::uint64_t>(b.constant);
}

std::int32_t Recorder::add(const Node& node) {
  const auto [entry, is_new] = numbers_.try_emplace(node, static_cast<std::int32_t>(nodes_.size()));
  if (is_new) nodes_.push_back(node);
  return entry->second;
}

std::int32_t Recorder::node_of(const Recorded& value) {
  if (value.is_constant()) {
    const double constant = value.constant_ + 0.0;  // There is one zero.
    return add({.op = Op::constant,
                .constant = word_ == Word::f32 ? static_cast<float>(constant) : constant});
  }
  if (value.recorder_ != this) throw std::logic_error("a value belongs to another function");
  return value.negated_ ? add({Op::negate, {value.node_}}) : value.node_;
}

Recorded Recorder::input() {
  return {this, add({.op = Op::load, .slot = {Area::inputs, inputs_++}})};
}

Recorded Recorder::parameter(std::int32_t index) {
  return {this, add({.op = Op::load, .slot = {Area::parameters, index}})};
}

std::vector<Recorded> Recorder::call(const std::shared_ptr<const Recorder>& function,
                                     std::span<const Recorded> arguments) {
  if (std::ssize(arguments) != function->inputs_) throw std::logic_error("a call is malformed");
  Call call{function, {}, 0};
  for (const Recorded& argument : arguments) call.arguments.push_back(node_of(argument));
  call.position = static_cast<std::int32_t>(nodes_.size());
  const auto number = static_cast<std::int32_t>(calls_.size());
  calls_.push_back(std::move(call));

  std::vector<Recorded> results;
  results.reserve(function->outputs_.size());
  for (std::int32_t i = 0; i < std::ssize(function->outputs_); ++i) {
    results.push_back(
        {this, add({.op = Op::load, .operands = {number}, .slot = {Area::scratch, i}})});
  }
  return results;
}

std::vector<bool> Recorder::needed_nodes() const {
  std::vector<bool> needed(nodes_.size());
  for (const std::int32_t node : outputs_) needed[node] = true;
  for (const Call& call : calls_) {
    for (const std::int32_t node : call.arguments) needed[node] = true;
  }
  for (std::size_t i = nodes_.size(); i-- > 0;) {
    for (int k = 0; needed[i] && k < operand_count(nodes_[i].op); ++k) {
      needed[nodes_[i].operands[k]] = true;
    }
  }
  return needed;
}

std::size_t Recorder::operations() const {
  const std::vector<bool> needed = needed_nodes();
  std::size_t count = 0;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    if (needed[i] && operand_count(nodes_[i].op) > 0) ++count;
  }
  return count;
}

}  // namespace chaosmap::tape
