#include "system/lagrangian/formula.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/errors.h"
#include "recipe/number.h"
#include "recipe/text.h"
#include "system/lagrangian/bad_formula.h"

namespace chaosmap::lagrangian {
namespace {

/// In the order of their kinds of token.
constexpr auto function_names =
    std::to_array<std::string_view>({"sin", "cos", "tan", "sqrt", "exp", "log", "tanh", "abs"});

bool is_in_a_name(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
bool is_continuation_byte(char c) { return (c & 0xc0) == 0x80; }

// NOLINTBEGIN(misc-no-recursion): `signed_factor` limits the depth.
/// By recursive descent, with a function for each level of precedence.
class Parser {
 public:
  explicit Parser(const Formula& formula) : formula_(formula), text_(formula.text()) {}

  std::vector<Token> parse(Formula::Kind kind) && {
    if (kind == Formula::Kind::value) {
      sum();
    } else {
      condition();
    }
    if (peek() != end) refuse_extra(kind);
    return std::move(tokens_);
  }

 private:
  using Kind = Token::Kind;
  static constexpr int end = -1;

  /// The next byte that is not a space.
  int peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ < text_.size() ? static_cast<unsigned char>(text_[at_]) : end;
  }

  std::string_view word() {
    peek();
    const std::string_view rest = text_.substr(at_);
    return {rest.begin(), std::ranges::find_if_not(rest, is_in_a_name)};
  }

  /// Takes an operator of so many bytes, and then its last operand.
  void operation(Kind kind, std::size_t length, void (Parser::*parse_operand)()) {
    const std::size_t offset = std::exchange(at_, at_ + length);
    (this->*parse_operand)();
    tokens_.push_back({kind, offset});
  }

  void condition() {
    comparison();
    while (word() == "and") operation(Kind::both, 3, &Parser::comparison);
  }

  void comparison() {
    sum();
    if (peek() != '<' && peek() != '>') {
      if (peek() != end && peek() != '=' && word() != "and") refuse_extra(Formula::Kind::condition);
      formula_.refuse(at_, "expected < or >, as in x > 0");
    }
    if (text_.substr(at_ + 1).starts_with('=')) formula_.refuse(at_, "write < or > without the =");
    operation(peek() == '<' ? Kind::less : Kind::greater, 1, &Parser::sum);
  }

  void sum() {
    product();
    while (peek() == '+' || peek() == '-') {
      operation(peek() == '+' ? Kind::add : Kind::subtract, 1, &Parser::product);
    }
  }

  void product() {
    signed_factor();
    while (peek() == '*' || peek() == '/') {
      operation(peek() == '*' ? Kind::multiply : Kind::divide, 1, &Parser::signed_factor);
    }
  }

  void signed_factor() {
    if (++depth_ > max_nesting) {
      formula_.refuse(at_, fmt::format("it is nested more than {} deep, which is the limit; name "
                                       "its parts under let",
                                       max_nesting));
    }
    if (peek() == '-') {
      operation(Kind::negate, 1, &Parser::signed_factor);
    } else if (peek() == '+') {
      ++at_;
      signed_factor();
    } else {
      operand();
      if (peek() == '^' || text_.substr(at_).starts_with("**")) {
        operation(Kind::power, peek() == '^' ? 1 : 2, &Parser::signed_factor);
      }
    }
    --depth_;
  }

  void operand() {
    if (peek() == '(') {
      bracket();
    } else if (peek() == '.' || is_digit(static_cast<char>(peek()))) {
      number();
    } else if (!word().empty()) {
      name_or_call();
    } else {
      check_symbol();
      formula_.refuse(at_, "expected a number, a name or an opening bracket");
    }
  }

  void bracket() {
    const std::size_t opening = at_++;
    sum();
    if (peek() == end) formula_.refuse(opening, "this bracket is never closed");
    if (peek() != ')') refuse_extra(Formula::Kind::value);
    ++at_;
  }

  void number() {
    const std::size_t begin = at_;
    const auto past = [&](std::string_view bytes, std::size_t from) {
      return std::min(text_.find_first_not_of(bytes, from), text_.size());
    };
    at_ = past("0123456789.", at_);
    if (at_ < text_.size() && (text_[at_] == 'e' || text_[at_] == 'E')) {
      const std::size_t digits = std::min(past("+-", at_ + 1), at_ + 2);
      if (past("0123456789", digits) > digits) at_ = past("0123456789", digits);
    }
    const std::string_view digits = text_.substr(begin, at_ - begin);
    try {
      tokens_.push_back({Kind::number, begin, parse_wide(digits)});
    } catch (const BadValue&) {
      formula_.refuse(begin,
                      fmt::format("{} is not a number that a double can hold", quote(digits)));
    }
  }

  void name_or_call() {
    const std::string_view name = word();
    const std::size_t begin = std::exchange(at_, at_ + name.size());
    const auto* const function = std::ranges::find(function_names, name);
    if (function == function_names.end()) {
      if (peek() == '(') refuse_call(name, begin);
      tokens_.push_back({.kind = Kind::name, .offset = begin, .name = std::string(name)});
      return;
    }
    if (peek() != '(') {
      formula_.refuse(at_, fmt::format("{0} needs a bracket, as in {0}(x) or {0}(x)^2", name));
    }
    bracket();
    const auto kind = static_cast<int>(Kind::sin) + (function - function_names.begin());
    tokens_.push_back({static_cast<Kind>(kind), begin});
  }

  [[noreturn]] void refuse_call(std::string_view name, std::size_t offset) const {
    formula_.refuse(offset, fmt::format("{} is not one of the functions sin, cos, tan, sqrt, exp, "
                                        "log, tanh and abs; for a product, write * after it",
                                        quote(name)));
  }

  /// Refuses a character that no formula has.
  void check_symbol() {
    const int next = peek();
    if (next == end || std::string_view("+-*/^()<>.").find(text_[at_]) != std::string_view::npos ||
        is_in_a_name(text_[at_])) {
      return;
    }
    std::size_t length = 1;
    while (at_ + length < text_.size() && is_continuation_byte(text_[at_ + length])) ++length;
    std::string_view advice = "formulas are in ASCII, with + - * / ^ and round brackets";
    if (next == ',') advice = "a decimal has a point, and a function one argument";
    if (next == '\'') advice = "the rate of x is x_dot";
    if (next == '=') advice = "give only an expression, which for a constraint stays zero";
    formula_.refuse(
        at_, fmt::format("{} has no meaning here; {}", quote(text_.substr(at_, length)), advice));
  }

  /// For what follows a whole expression.
  [[noreturn]] void refuse_extra(Formula::Kind kind) {
    check_symbol();
    if (peek() == ')') formula_.refuse(at_, "this bracket closes none that is open");
    if (word() == "or") formula_.refuse(at_, "there is no \"or\"; list two events");
    if (peek() == '<' || peek() == '>' || word() == "and") {
      formula_.refuse(at_, kind == Formula::Kind::condition
                               ? "join comparisons with and, as in 0 < x and x < 1"
                               : "only an event compares, and outside any brackets");
    }
    formula_.refuse(at_, "an operator is missing; products need a *, and numbers have no units");
  }

  const Formula& formula_;
  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::vector<Token> tokens_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Formula::Formula(std::string text, std::string origin, Kind kind)
    : text_(std::move(text)), origin_(std::move(origin)) {
  if (trim(text_).empty()) refuse("it is empty");
  if (text_.size() > max_formula_bytes) {
    refuse(fmt::format("it is longer than the limit of {} bytes", max_formula_bytes));
  }
  tokens_ = Parser(*this).parse(kind);
}

void Formula::refuse(std::size_t offset, std::string_view reason) const {
  const std::string_view text = text_;
  const std::size_t line_begin = text.substr(0, offset).rfind('\n') + 1;
  const auto lines = std::ranges::count(text.substr(0, offset), '\n');
  std::string_view rest = text.substr(offset, std::min(text.find('\n', offset) - offset, 24UL));
  while (offset + rest.size() < text.size() && is_continuation_byte(text[offset + rest.size()]) &&
         !rest.empty()) {
    rest.remove_suffix(1);
  }
  const std::string message = fmt::format(
      "{}, {}column {}, at {}: {}", origin_,
      text.find('\n') != std::string_view::npos ? fmt::format("line {}, ", lines + 1) : "",
      offset - line_begin + 1, rest.empty() ? "its end" : quote(rest), reason);
  throw BadFormula(message, text_, offset);
}

void Formula::refuse(std::string_view reason) const {
  throw BadFormula(fmt::format("{}: {}", origin_, reason), text_, std::nullopt);
}

bool is_function(std::string_view name) { return std::ranges::count(function_names, name) > 0; }

}  // namespace chaosmap::lagrangian
