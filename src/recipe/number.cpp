#include "recipe/number.h"

#include <charconv>
#include <cmath>
#include <numbers>

#include "recipe/decimal.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

using Unit = NumberForm::Unit;

std::size_t skip_digits(std::string_view text, std::size_t at) {
  while (at < text.size() && is_digit(text[at])) ++at;
  return at;
}

/// Past an exponent such as `e-3`, if a whole one starts here.
std::size_t skip_exponent(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (!rest.starts_with('e')) return at;
  const std::size_t digits = at + (rest.starts_with("e-") || rest.starts_with("e+") ? 2 : 1);
  const std::size_t end = skip_digits(text, digits);
  return end > digits ? end : at;
}

/// The length of the unsigned decimal that the text starts with, or 0.
std::size_t decimal_length(std::string_view text) {
  const std::size_t whole = skip_digits(text, 0);
  const std::size_t end =
      text.substr(whole).starts_with('.') ? skip_digits(text, whole + 1) : whole;
  const bool has_digit = whole > 0 || end > 1;
  return has_digit ? skip_exponent(text, end) : 0;
}

/// Reads this grammar, with spaces allowed between tokens:
///
///     number  = [sign] term [unit] [sign decimal]
///     term    = product ["/" decimal] | decimal "/" decimal "*" "pi"
///     product = decimal [["*"] "pi"] | "pi" ["*" decimal]
///
/// `3/4pi` is left out because people mean two different things by it.
class NumberReader {
 public:
  explicit NumberReader(std::string_view text) : rest_(text) {}

  NumberForm number() {
    form_.negative = take("-");
    if (!form_.negative) take("+");
    product();
    if (take("/")) divisor();
    unit();
    offset();
    expect(rest_.empty());
    return form_;
  }

 private:
  void product() {
    if (take_pi()) {
      if (take("*")) form_.numerator = decimal();
    } else {
      form_.numerator = decimal();
      if (!take_pi() && take("*")) expect(take_pi());
    }
  }

  void divisor() {
    form_.denominator = decimal();
    if (form_.unit == Unit::one && take("*")) expect(take_pi());
  }

  void unit() {
    if (take("radians") || take("rad")) return;
    if (form_.unit != Unit::one) return;
    if (take("degrees") || take("deg")) {
      form_.unit = Unit::degree;
    } else if (take("%")) {
      form_.unit = Unit::percent;
    }
  }

  void offset() {
    if (take("-")) {
      form_.offset = '-' + decimal();
    } else if (take("+")) {
      form_.offset = decimal();
    }
  }

  std::string decimal() {
    const std::string_view digits = rest_.substr(0, decimal_length(rest_));
    expect(!digits.empty());
    take(digits);
    return std::string(digits);
  }

  bool take_pi() {
    if (!take("pi")) return false;
    form_.unit = Unit::pi;
    return true;
  }

  bool take(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_ = trim(rest_.substr(token.size()));
    return true;
  }

  void expect(bool condition) const {
    if (condition) return;
    throw BadValue(rest_.starts_with(',')
                       ? "a number has no commas; write a decimal point, as in 2.5"
                       : "expected a finite number such as 2.5, 1e-3, -pi/2 or 120deg");
  }

  std::string_view rest_;
  NumberForm form_;
};

[[noreturn]] void refuse_magnitude() {
  throw BadValue("too large or too small to represent; stay between 1e-300 and 1e300");
}

double decimal_to_double(std::string_view digits) {
  double value = 0;
  const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (result.ec != std::errc{}) refuse_magnitude();
  return value;
}

double magnitude(double numerator, double denominator, Unit unit) {
  using std::numbers::pi;
  if (unit == Unit::pi) return numerator * pi / denominator;
  // Dividing first makes 180, 90 and 45 degrees exact multiples of pi.
  if (unit == Unit::degree) return numerator / denominator / 180 * pi;
  if (unit == Unit::percent) return numerator / denominator / 100;
  return numerator / denominator;
}

/// The number without its offset, in double's arithmetic. Saved recipes rely on these roundings.
double term(const NumberForm& form) {
  const double numerator = decimal_to_double(form.numerator);
  const double denominator = decimal_to_double(form.denominator);
  if (denominator == 0) throw BadValue("cannot divide by zero");

  const double value = magnitude(numerator, denominator, form.unit);
  const bool underflowed = value == 0 && numerator != 0;
  if (!std::isfinite(value) || underflowed) refuse_magnitude();
  return form.negative ? -value : value;
}

/// A file may hold a million digits, and the work would grow with them.
Decimal guarded(std::string_view digits) {
  return Decimal(digits).rounded(Decimal::guarded_digits);
}

Decimal magnitude(const Decimal& numerator, const Decimal& denominator, Unit unit) {
  const Decimal pi("3.141592653589793238462643383279502884197169399375105820974944592");
  if (unit == Unit::pi) return numerator * pi / denominator;
  if (unit == Unit::degree) return numerator * pi / (denominator * Decimal("180"));
  if (unit == Unit::percent) return numerator / (denominator * Decimal("100"));
  return numerator / denominator;
}

}  // namespace

NumberForm parse_number_form(std::string_view text) { return NumberReader(plain(text)).number(); }

double to_double(const NumberForm& form) {
  // An offset may cancel most of the term, and with it all the digits that a double has.
  return form.offset.empty() ? term(form) : to_wide(form).hi;
}

Wide to_wide(const NumberForm& form) {
  // For their refusals, which also keep the exponents below within reason.
  term(form);
  if (!form.offset.empty()) decimal_to_double(form.offset);

  const Decimal size = magnitude(guarded(form.numerator), guarded(form.denominator), form.unit);
  const Wide value = ((form.negative ? -size : size) + guarded(form.offset)).to_wide();
  if (!std::isfinite(value.hi)) refuse_magnitude();
  return value;
}

std::string format_wide(Wide value) {
  return Decimal(value).roundest(wide_rounding * std::abs(value.hi)).text();
}

}  // namespace chaosmap
