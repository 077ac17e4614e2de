#include "graphics/ticks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numbers>
#include <numeric>
#include <string_view>

#include "recipe/decimal.h"

namespace chaosmap {
namespace {

/// A tick this far outside its axis, as a share of the length, is on the end but for rounding.
constexpr double slack = 1e-9;

/// A window this many widths from zero has labels that differ only in their last digits.
constexpr double far_from_zero = 1000;

int decade(double x) { return static_cast<int>(std::floor(std::log10(x))); }

std::string sign(double x) { return x < 0 ? "−" : ""; }

std::string power_of_ten(int exponent) {
  constexpr std::array digits = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = exponent < 0 ? "10⁻" : "10";
  for (const char digit : std::to_string(std::abs(exponent))) text += digits[digit - '0'];
  return text;
}

/// `x` rounded to so many significant decimal digits.
double rounded(double x, int digits) {
  const std::string text = fmt::format("{:.{}e}", x, digits - 1);
  std::from_chars(text.data(), text.data() + text.size(), x);
  return x;
}

/// The number with the fewest digits in a window.
double roundest(double center, double width) {
  for (int digits = 1; digits < 17; ++digits) {
    const double x = rounded(center, digits);
    if (std::abs(x - center) <= width / 2) return x;
  }
  return center;
}

/// A program's "-2.5" or "3e-07" as a book would print it: "−2.5", "3×10⁻⁷".
std::string typeset(std::string text) {
  const std::string minus = text.starts_with('-') ? "−" : "";
  if (!minus.empty()) text.erase(0, 1);
  const std::size_t e = text.find('e');
  if (e == std::string::npos) return minus + text;
  const std::string factor = e == 1 && text[0] == '1' ? "" : text.substr(0, e) + "×";
  return minus + factor + power_of_ten(std::stoi(text.substr(e + 1)));
}

/// The shortest decimal that reads back as `x`.
std::string exact_label(double x) { return x == 0 ? "0" : typeset(fmt::to_string(x)); }

/// For a product such as 3 * 0.1, whose last digits are rounding error.
std::string number_label(double x, Notation notation) {
  if (notation == Notation::decimal || x == 0) return exact_label(rounded(x, 12));
  const int exponent = decade(std::abs(x) * (1 + slack));
  const std::string factor = exact_label(rounded(std::abs(x) / std::pow(10, exponent), 12));
  return sign(x) + (factor == "1" ? "" : factor + "×") + power_of_ten(exponent);
}

/// For a whole number of eighths: "−3π/4".
std::string pi_label(double half_turns) {
  const std::int64_t eighths = std::llround(8 * std::abs(half_turns));
  if (eighths == 0) return "0";
  const std::int64_t common = std::gcd(eighths, 8);
  const std::string factor = eighths == common ? "" : std::to_string(eighths / common);
  const std::string divisor = common == 8 ? "" : fmt::format("/{}", 8 / common);
  return sign(half_turns) + factor + "π" + divisor;
}

/// The term of ... 0.5, 1, 2, 5, 10, 20 ... whose index is 0 for 1.
double round_step(int index) {
  constexpr std::array factors = {1, 2, 5};
  const int place = (index % 3 + 3) % 3;
  const int exponent = (index - place) / 3;
  return factors[place] * std::pow(10, exponent);
}

/// A stretch of the number line that is not far from zero.
struct Window {
  double center, width;

  double position(double x) const { return 0.5 + (x - center) / width; }

  std::vector<double> multiples(double step) const {
    const double reach = width / step * (0.5 + slack);
    const std::int64_t first = std::llround(std::ceil(center / step - reach));
    const std::int64_t last = std::llround(std::floor(center / step + reach));
    std::vector<double> all;
    for (std::int64_t n = first; n <= last; ++n) all.push_back(static_cast<double>(n) * step);
    return all;
  }

  /// Ticks at the multiples of `step`; `label` is given each one's value.
  template <class Label>
  std::vector<Tick> marks(double step, const Label& label) const {
    std::vector<Tick> all;
    for (const double x : multiples(step)) all.push_back({position(x), label(x)});
    return all;
  }

  /// The smallest round step that has at most `most` multiples inside. It may have none.
  double step_for(int most) const {
    int index = 3 * decade(width / (most + 1));
    while (std::ssize(multiples(round_step(index))) > most) ++index;
    return round_step(index);
  }

  /// `step`, doubled until at most `most` of its multiples are inside. Doubling drops every other
  /// multiple, so unlike a round step it never leaves none.
  double doubled_for(int most, double step) const {
    while (std::ssize(multiples(step)) > most) step *= 2;
    return step;
  }
};

std::vector<Tick> round_marks(const Window& window, int most, Notation notation) {
  const auto label = [&](double x) { return number_label(x, notation); };
  std::vector<Tick> marks = window.marks(window.step_for(most), label);
  const auto has_power = [](const Tick& tick) {
    return tick.label.find("10⁻") != std::string::npos;
  };
  if (notation == Notation::decimal && std::ranges::any_of(marks, has_power)) {
    notation = Notation::scientific;  // Or 5×10⁻⁵ would stand beside 0.0001.
    marks = window.marks(window.step_for(most), label);
  }
  if (marks.empty()) {
    const double x = roundest(window.center, window.width);
    marks.push_back({window.position(x), exact_label(x)});
  }
  return marks;
}

std::vector<Tick> offset_marks(const Window& offsets, int most) {
  std::vector<Tick> marks = round_marks(offsets, most, Notation::decimal);
  for (Tick& tick : marks) {
    if (tick.label != "0" && !tick.label.starts_with("−")) tick.label.insert(0, 1, '+');
  }
  return marks;
}

bool steps_are_doubles(double width) { return 1e-300 < width && width < 1e300; }

Ticks offset_ticks(double center, double width, int most) {
  const double origin = roundest(center, width);
  return {offset_marks({center - origin, width}, most), exact_label(origin)};
}

Ticks offset_ticks(const Decimal& center, double width, int most) {
  const Decimal origin = center.roundest(width / 2);
  if (!steps_are_doubles(width)) return {{{0.5, "0"}}, typeset(origin.text())};
  return {offset_marks({(center - origin).to_double(), width}, most), typeset(origin.text())};
}

/// e^x to 40 digits, for |x| up to 1000: Taylor's series for x/1024, squared ten times.
Decimal exponential(const Decimal& x) {
  constexpr int digits = 45;
  const Decimal one(1.0);
  const Decimal small = (x * Decimal(0x1p-10)).rounded(digits);
  Decimal power = one;
  for (int n = 40; n >= 1; --n) power = (one + small * power / Decimal(1.0 * n)).rounded(digits);
  for (int i = 0; i < 10; ++i) power = (power * power).rounded(digits);
  return power;
}

Ticks even_ticks(double center, double width, int most, Notation notation) {
  if (!steps_are_doubles(width)) return {{{0.5, "0"}}, exact_label(center)};
  if (std::abs(center) > far_from_zero * width) return offset_ticks(center, width, most);
  return {round_marks({center, width}, most, notation)};
}

/// Every digit times every power of ten, labelled where `labelled` lists the digit.
std::vector<Tick> digit_marks(const Window& exponents, std::string_view labelled,
                              Notation notation) {
  const auto first = static_cast<int>(std::floor(exponents.center - exponents.width / 2));
  std::vector<Tick> marks;
  for (int exponent = first; exponents.position(exponent) <= 1 + slack; ++exponent) {
    for (int digit = 1; digit <= 9; ++digit) {
      const double position = exponents.position(exponent + std::log10(digit));
      if (position < -slack || position > 1 + slack) continue;
      const bool has_label =
          labelled.find(static_cast<char>('0' + digit)) != std::string_view::npos;
      const double x = digit * std::pow(10, exponent);
      marks.push_back({position, has_label ? number_label(x, notation) : ""});
    }
  }
  return marks;
}

/// Every so many powers of ten. The window holds at least one.
std::vector<Tick> decade_marks(const Window& exponents, int most) {
  return exponents.marks(exponents.doubled_for(most, 1),
                         [](double x) { return power_of_ten(static_cast<int>(x)); });
}

/// Linear ticks, moved to where a logarithmic axis has their values.
Ticks short_log_ticks(double lo, double hi, int most, Notation notation) {
  Ticks ticks = even_ticks(std::midpoint(lo, hi), hi - lo, most, notation);
  const double growth = (hi - lo) / lo;
  for (Tick& tick : ticks.marks) {
    tick.position = std::log1p(tick.position * growth) / std::log1p(growth);
  }
  return ticks;
}

}  // namespace

Ticks linear_ticks(double center, double width, int most) {
  return even_ticks(center, width, most, Notation::decimal);
}

Ticks scientific_ticks(double center, double width, int most) {
  return even_ticks(center, width, most, Notation::scientific);
}

Ticks angle_ticks(double center, double width, int most) {
  const Window half_turns = {center / std::numbers::pi, width / std::numbers::pi};
  const bool wide = half_turns.width >= 0.5 - slack;
  const bool short_labels = std::abs(half_turns.center) + half_turns.width / 2 < 1000;
  if (!wide || !short_labels) return linear_ticks(center, width, most);
  return {half_turns.marks(half_turns.doubled_for(most, 1.0 / 8), pi_label)};
}

Ticks degree_ticks(double center, double width, int most) {
  if (width < 90 - slack || std::abs(center) + width / 2 > 1e4)
    return linear_ticks(center, width, most);
  const Window window = {center, width};
  const auto label = [](double x) { return number_label(x, Notation::decimal); };
  for (const double step : {15, 30}) {
    if (std::ssize(window.multiples(step)) <= most) return {window.marks(step, label)};
  }
  return {window.marks(window.doubled_for(most, 45), label)};
}

Ticks log_ticks(double lo, double hi, int most, Notation notation) {
  if (hi < 10 * lo * (1 - slack)) return short_log_ticks(lo, hi, most, notation);

  const Window exponents = {std::midpoint(std::log10(lo), std::log10(hi)),
                            std::log10(hi) - std::log10(lo)};
  for (const std::string_view labelled : {"125", "13", "1"}) {
    const std::vector<Tick> marks = digit_marks(exponents, labelled, notation);
    const auto has_label = [](const Tick& tick) { return !tick.label.empty(); };
    if (std::ranges::count_if(marks, has_label) <= most) return {marks};
  }
  return {decade_marks(exponents, most)};
}

Ticks deep_ticks(Wide center, double width, int most) {
  return offset_ticks(Decimal(center), width, most);
}

Ticks deep_log_ticks(Wide center, double width, int most) {
  // Over so short a range the exponential is as good as linear.
  const Decimal middle = exponential(Decimal(center));
  return offset_ticks(middle, width * middle.to_double(), most);
}

}  // namespace chaosmap
