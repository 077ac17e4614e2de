// The syntax of a system's formulas. What their names mean is a Definition's business.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "numbers/wide.h"

namespace chaosmap::lagrangian {

inline constexpr std::size_t max_formula_bytes = 20'000;
inline constexpr int max_nesting = 100;

/// One operation of a formula. Its operands come before it.
struct Token {
  // clang-format off
  enum class Kind {
    number, name,
    negate, sin, cos, tan, sqrt, exp, log, tanh, abs,
    add, subtract, multiply, divide, power, less, greater, both,
  };
  // clang-format on

  Kind kind;
  std::size_t offset;  ///< In the formula's text, in bytes.
  Wide number{};
  std::string name;
};

class Formula {
 public:
  /// A condition is comparisons joined by `and`.
  enum class Kind { value, condition };

  /// `origin` names it in messages, as `lagrangian` or `let.x1` do. Throws BadInput.
  Formula(std::string text, std::string origin, Kind kind = Kind::value);

  const std::string& text() const { return text_; }
  const std::string& origin() const { return origin_; }
  /// In postfix order.
  const std::vector<Token>& tokens() const { return tokens_; }

  /// Throws BadInput, with the origin, the place and the text around it before the `reason`.
  [[noreturn]] void refuse(std::size_t offset, std::string_view reason) const;
  /// The same for a fault of the whole formula.
  [[noreturn]] void refuse(std::string_view reason) const;

 private:
  std::string text_, origin_;
  std::vector<Token> tokens_;
};

bool is_function(std::string_view name);

}  // namespace chaosmap::lagrangian
