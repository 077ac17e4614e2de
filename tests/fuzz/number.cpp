// The input is a number, as it would be typed.

#include "recipe/number.h"

#include <cmath>

#include "fuzz/fuzz.h"

namespace chaosmap::fuzz {
namespace {

double distance(Wide a, Wide b) { return std::abs((a.hi - b.hi) + (a.lo - b.lo)); }

NumberForm negated(NumberForm form) {
  form.negative = !form.negative;
  if (form.offset.starts_with('-')) {
    form.offset.erase(0, 1);
  } else if (!form.offset.empty()) {
    form.offset.insert(0, 1, '-');
  }
  return form;
}

}  // namespace

void check(std::string_view input) {
  const auto form = unless_refused([&] { return parse_number_form(input); });
  if (!form) return;
  const auto narrow = unless_refused([&] { return to_double(*form); });
  if (!narrow) return;
  require(std::isfinite(*narrow) && to_double(negated(*form)) == -*narrow);

  const auto wide = unless_refused([&] { return to_wide(*form); });
  if (!wide) return;
  require(to_wide(negated(*form)) == Wide{-wide->hi, -wide->lo});

  // The text may be off by `wide_rounding`, and reading it rounds once more.
  const Wide again = parse_wide(format_wide(*wide));
  require(distance(again, *wide) <= 2 * wide_rounding * std::abs(wide->hi) + 0x1p-1074);

  // At most six roundings part the two, unless a denormal has lost digits on the way.
  if (std::isnormal(parse_number(form->numerator)) &&
      std::isnormal(parse_number(form->denominator))) {
    require(std::abs(*narrow - wide->hi) <= 0x1p-50 * std::abs(wide->hi) + 0x1p-1070);
  }
}

}  // namespace chaosmap::fuzz
