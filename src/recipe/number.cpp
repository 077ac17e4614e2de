#include "recipe/number.h"

#include <fmt/format.h>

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

[[noreturn]] void refuse_magnitude() {
  throw BadValue("too large or too small to represent; stay between 1e-300 and 1e300");
}

double decimal_to_double(std::string_view digits) {
  double value = 0;
  const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (result.ec != std::errc{}) refuse_magnitude();
  return value;
}

/// A file may hold a million digits, and the work would grow with them.
Decimal guarded(std::string_view digits) {
  if (!digits.empty()) decimal_to_double(digits);  // Its refusal keeps the exponent within reason.
  return Decimal(digits).rounded(Decimal::guarded_digits);
}

Decimal root_of(std::string_view digits) {
  if (std::fpclassify(decimal_to_double(digits)) == FP_SUBNORMAL) refuse_magnitude();
  return guarded(digits).root();
}

/// Reads this grammar, with spaces allowed between tokens:
///
///     number   = [sign] term (unit | ["rad" | "deg" | "%"] [sign decimal])
///     term     = product ["/" factor] | multiple "/" factor "*" "pi"
///     product  = multiple [["*"] "pi"] | "pi" ["*" multiple]
///     multiple = factor | decimal ["*"] root
///     factor   = decimal | root
///     root     = "sqrt" (decimal | "(" decimal ["/" decimal] ")")
///
/// `3/4pi` and `10cm+1` are left out because people mean two different things by them.
class NumberReader {
 public:
  explicit NumberReader(std::string_view text) : typed_(in_ascii(text)) {}
  NumberReader(const NumberReader&) = delete;
  NumberReader& operator=(const NumberReader&) = delete;

  NumberForm number() {
    form_.negative = take("-");
    if (!form_.negative) take("+");
    product();
    if (take("/")) divisor();
    if (take_physical_unit()) return form_;
    unit();
    offset();
    expect(rest_.empty());
    return form_;
  }

 private:
  void product() {
    if (take_pi()) {
      if (take("*")) form_.numerator = multiple();
    } else {
      form_.numerator = multiple();
      if (!take_pi() && take("*")) expect(take_pi());
    }
  }

  void divisor() {
    form_.denominator = take("sqrt") ? root("1") : decimal();
    if (form_.unit == Unit::one && take("*")) expect(take_pi());
  }

  std::string multiple() {
    if (take("sqrt")) return root("1");
    std::string digits = decimal();
    const std::string_view after = rest_;
    take("*");
    if (take("sqrt")) return root(digits);
    rest_ = after;
    return digits;
  }

  /// So many times the root of what follows, to far more digits than a Wide has.
  std::string root(std::string_view times) {
    const bool bracketed = take("(");
    const Decimal above = guarded(times) * root_of(decimal());
    const Decimal below = root_of(bracketed && take("/") ? decimal() : "1");
    expect(!bracketed || take(")"));
    if (below.to_double() == 0) throw BadValue("cannot divide by zero");
    // Without the last digits, which are rounding, the root of 0.01 is exactly 0.1.
    return (above / below).rounded(Decimal::guarded_digits - 4).text();
  }

  /// Its size goes into the digits, so `9.1cm` has the bits of `0.091`, and `50Hz` of `100pi`.
  bool take_physical_unit() {
    const PhysicalUnit* unit =
        find_unit(std::string_view(typed_).substr(lowered_.size() - rest_.size()));
    if (unit == nullptr) return false;
    if (unit->constant != PhysicalUnit::Constant::one) {
      if (form_.unit == Unit::pi) {
        throw BadValue(fmt::format("{} has a factor of pi in it already; leave out one of the two",
                                   unit->name()));
      }
      form_.unit = unit->constant == PhysicalUnit::Constant::pi ? Unit::pi : Unit::degree;
    }
    form_.numerator = (guarded(form_.numerator) * Decimal(unit->size)).text();
    form_.measured_in = unit;
    return true;
  }

  void unit() {
    if (take("radians") || take("rad")) {
      form_.measured_in = &radians;
    } else if (form_.unit != Unit::one) {
      return;
    } else if (take("degrees") || take("deg")) {
      form_.unit = Unit::degree;
      form_.measured_in = &degrees;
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
    if (rest_.starts_with(',')) {
      throw BadValue("a number has no commas; write a decimal point, as in 2.5");
    }
    throw NotANumber("expected a finite number such as 2.5, 1e-3 or -pi/2");
  }

  std::string typed_;
  std::string lowered_ = lower_case(typed_);
  std::string_view rest_ = lowered_;
  NumberForm form_;
};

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

Decimal magnitude(const Decimal& numerator, const Decimal& denominator, Unit unit) {
  const Decimal pi("3.141592653589793238462643383279502884197169399375105820974944592");
  if (unit == Unit::pi) return numerator * pi / denominator;
  if (unit == Unit::degree) return numerator * pi / (denominator * Decimal("180"));
  if (unit == Unit::percent) return numerator / (denominator * Decimal("100"));
  return numerator / denominator;
}

}  // namespace

NumberForm parse_number_form(std::string_view text) { return NumberReader(text).number(); }

double to_double(const NumberForm& form) {
  // An offset may cancel most of the term, and with it all the digits that a double has.
  return form.offset.empty() ? term(form) : to_wide(form).hi;
}

Wide to_wide(const NumberForm& form) {
  term(form);  // Called only so that it throws for a bad value.
  const Decimal size = magnitude(guarded(form.numerator), guarded(form.denominator), form.unit);
  const Wide value = ((form.negative ? -size : size) + guarded(form.offset)).to_wide();
  if (!std::isfinite(value.hi)) refuse_magnitude();
  return value;
}

std::string format_wide(Wide value) {
  return Decimal(value).roundest(wide_rounding * std::abs(value.hi)).text();
}

}  // namespace chaosmap
