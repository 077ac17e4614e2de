#include "system/lagrangian/translator.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "numbers/elementary-inl.h"

namespace chaosmap::lagrangian {
namespace {

/// A limit on the work of translation. A term counts once for each operation it passes through.
constexpr std::size_t max_copied_terms = 1'500'000;

}  // namespace

Translator::Translator(const Definition& definition, const Given& given,
                       std::span<const Start> corners, Algebra& algebra)
    : definition_(definition),
      given_(given),
      corners_(corners),
      algebra_(algebra),
      parameters_(definition.defaults.size()),
      let_(definition.let.size()),
      let_rates_(definition.let.size()) {}

void Translator::define_momenta(std::vector<Series> momenta, Series energy) {
  momenta_ = std::move(momenta);
  energy_ = std::move(energy);
}

// NOLINTBEGIN(misc-no-recursion): no name comes twice in a chain, and there are few of them.
Series Translator::series_of(const Formula& formula) { return margins_of(formula).front(); }

std::vector<Series> Translator::margins_of(const Formula& formula) {
  using Kind = Token::Kind;
  std::vector<Series> stack;
  for (const Token& token : formula.tokens()) {
    if (token.kind == Kind::both) continue;  // Both margins stay on the stack.
    if (token.kind == Kind::number) {
      stack.emplace_back(Monomial{}, F64x2(token.number));
    } else if (token.kind == Kind::name) {
      stack.push_back(meaning_of(formula, token));
    } else if (token.kind < Kind::add) {
      stack.back() = function_of(token.kind, stack.back());
    } else {
      const Series last = std::move(stack.back());
      stack.pop_back();
      stack.back() = operation_of(token.kind, std::move(stack.back()), last);
    }
    if (!stack.back().is_finite()) {
      formula.refuse(token.offset, "with the parameters' values, this has no finite value");
    }
    copied_terms_ += stack.back().terms().size();
    if (copied_terms_ > max_copied_terms) {
      formula.refuse(token.offset,
                     fmt::format("the system is too large: by here its formulas pass the limit of "
                                 "{} terms",
                                 max_copied_terms));
    }
  }
  return stack;
}

Series Translator::parameter(std::int32_t index) {
  std::optional<Series>& known = parameters_[index];
  if (known) return *known;
  const std::int32_t quantity = 2 * definition_.count() + index;
  const std::optional<Formula>& formula = given_.formulas[quantity];
  if (!formula) {
    const Wide value = corners_.front()[quantity];
    const bool is_fixed =
        std::ranges::all_of(corners_, [&](const Start& start) { return start[quantity] == value; });
    return known.emplace(is_fixed ? Series({}, F64x2(value)) : algebra_.parameter(quantity));
  }

  const auto name_of = [&](std::int32_t i) { return definition_.table.parameters[i].name; };
  if (auto link = std::ranges::find(pending_, index); link != pending_.end()) {
    std::string circle;
    for (; link != pending_.end(); ++link) circle += name_of(*link) + " needs ";
    formula->refuse(fmt::format("these values go round in a circle: {}{}; give one as a number",
                                circle, name_of(index)));
  }
  pending_.push_back(index);
  Series value = series_of(*formula);
  pending_.pop_back();
  return known.emplace(std::move(value));
}

Series Translator::let(std::int32_t index) {
  std::optional<Series>& known = let_[index];
  return known ? *known : known.emplace(series_of(definition_.let[index]));
}

Series Translator::meaning_of(const Formula& formula, const Token& token) {
  using Kind = Meaning::Kind;
  const auto [kind, index] = definition_.meaning_of(token.name).value_or(Meaning{});
  switch (kind) {
    case Kind::pi: return {{}, F64x2(2 * physics::quarter_turn, 2 * physics::quarter_turn_rest)};
    case Kind::parameter: return parameter(index);
    case Kind::time: return Algebra::series_of(algebra_.time());
    case Kind::coordinate: return Algebra::series_of(index);
    case Kind::rate: return Algebra::series_of(algebra_.rate(index));
    case Kind::let: return let(index);
    case Kind::multiplier: return algebra_.unknown(definition_.count() + index);
    case Kind::let_rate: {
      std::optional<Series>& known = let_rates_[index];
      if (known) return *known;
      const Series value = let(index);
      if (Algebra::has_unknowns(algebra_.variables_of(value))) {
        formula.refuse(token.offset, "an acceleration or a multiplier has no rate");
      }
      return known.emplace(algebra_.time_derivative(value));
    }
    case Kind::momentum:
    case Kind::energy: break;
  }
  if (momenta_.empty()) {
    formula.refuse(token.offset,
                   fmt::format("{} follows from the Lagrangian, so cannot be in it", token.name));
  }
  return kind == Kind::energy ? energy_ : momenta_[index];
}
// NOLINTEND(misc-no-recursion)

Series Translator::function_of(Token::Kind kind, const Series& x) {
  using Kind = Token::Kind;
  switch (kind) {
    case Kind::negate: return -x;
    case Kind::sin: return algebra_.sin(x);
    case Kind::cos: return algebra_.cos(x);
    case Kind::tan: {
      const Series sin = algebra_.sin(x);
      return operation_of(Kind::divide, sin, algebra_.cos(x));
    }
    case Kind::sqrt: return algebra_.function(Atom::Kind::sqrt, x);
    case Kind::exp: return algebra_.function(Atom::Kind::exp, x);
    case Kind::log: return algebra_.function(Atom::Kind::log, x);
    case Kind::tanh: return algebra_.function(Atom::Kind::tanh, x);
    case Kind::abs: return algebra_.function(Atom::Kind::abs, x);
    default: throw std::logic_error("this token is not a function");
  }
}

Series Translator::operation_of(Token::Kind kind, Series a, const Series& b) {
  using Kind = Token::Kind;
  switch (kind) {
    case Kind::add: return std::move(a) + b;
    case Kind::subtract:
    case Kind::less: return std::move(a) - b;
    case Kind::greater: return b - a;
    case Kind::multiply: return algebra_.product(a, b);
    case Kind::divide:
      return b.is_zero() ? Series(HUGE_VAL) : algebra_.product(a, algebra_.power(b, -1));
    case Kind::power: return algebra_.power(a, b);
    default: throw std::logic_error("this token is not an operator");
  }
}

}  // namespace chaosmap::lagrangian
