#include "recipe/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <sstream>
#include <string>

#include "recipe/number.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

using Constant = PhysicalUnit::Constant;

// The sizes are exact by definition. There is no mHz, since people write MHz as `mhz` too.
constexpr auto physical_units = std::to_array<PhysicalUnit>({
    {"m", "m meter meters metre metres"},
    {"m", "cm centimeter centimeters centimetre centimetres", "0.01"},
    {"m", "mm millimeter millimeters millimetre millimetres", "1e-3"},
    {"m", "um micron microns", "1e-6"},
    {"m", "km", "1e3"},
    {"m", "in inch inches", "0.0254"},
    {"m", "ft foot feet", "0.3048"},
    {"kg", "kg kgs kilogram kilograms"},
    {"kg", "g gram grams", "1e-3"},
    {"kg", "mg milligram milligrams", "1e-6"},
    {"kg", "lb lbs pound pounds", "0.45359237"},
    {"kg", "oz ounce ounces", "0.028349523125"},
    {"s", "s sec secs second seconds"},
    {"s", "ms msec millisecond milliseconds", "1e-3"},
    {"s", "us usec microsecond microseconds", "1e-6"},
    {"s", "ns nanosecond nanoseconds", "1e-9"},
    {"s", "min mins minute minutes", "60"},
    {"s", "h hr hrs hour hours", "3600"},
    {"rad", "radian"},
    {"rad", "mrad", "1e-3"},
    {"rad", "urad", "1e-6"},
    {"rad", "degree degs", "1", Constant::degree},
    {"rad", "turn turns rev revs", "2", Constant::pi},
    {"rad/s", "rad/s rad/sec rads^-1 rads-1 radians/s radians/sec radians/second"},
    {"rad/s", "deg/s deg/sec degs^-1 degs-1 degrees/s degrees/sec degrees/second dps", "1",
     Constant::degree},
    {"rad/s", "Hz hertz rev/s rps turn/s turns/s", "2", Constant::pi},
    {"rad/s", "kHz", "2e3", Constant::pi},
    {"rad/s", "rpm rev/min", "6", Constant::degree},
    {"m/s^2", "m/s^2 m/s2 m/s/s m/sec^2 m/sec2 ms^-2 ms-2 N/kg"},
    {"m/s^2", "cm/s^2 cm/s2", "0.01"},
    {"m/s^2", "mm/s^2 mm/s2", "1e-3"},
    {"m/s^2", "in/s^2 in/s2", "0.0254"},
    {"m/s^2", "ft/s^2 ft/s2", "0.3048"},
    {"N m s", "Nms Nms/rad Nm/(rad/s) kgm^2/s kgm2/s Js"},
    {"N m s", "mNms mNms/rad Nmms Nmms/rad", "1e-3"},
    {"J", "J joule joules"},
    {"J", "mJ", "1e-3"},
    {"J", "kJ", "1e3"},
    {"m/s", "m/s m/sec ms^-1"},
    {"m/s", "cm/s", "0.01"},
    {"m/s", "mm/s", "1e-3"},
    {"N/m", "N/m"},
});

struct UnitKind {
  std::string_view si, name, usual_units;
};

constexpr auto unit_kinds = std::to_array<UnitKind>({
    {"m", "a length", "m, cm, mm, in or ft"},
    {"kg", "a mass", "kg, g, lb or oz"},
    {"s", "a time", "s, ms, min or h"},
    {"rad", "an angle", "rad, deg or turns"},
    {"rad/s", "an angular rate", "rad/s, deg/s, Hz or rpm"},
    {"m/s^2", "an acceleration", "m/s^2, cm/s^2 or ft/s^2"},
    {"N m s", "a torque over a rate, or an angular momentum", "N m s or mN m s"},
    {"J", "an energy", "J"},
    {"m/s", "a speed", "m/s, cm/s or mm/s"},
    {"N/m", "a stiffness", "N/m"},
});

UnitKind unit_kind(std::string_view si) {
  const auto* const found = std::ranges::find(unit_kinds, si, &UnitKind::si);
  return found == unit_kinds.end() ? UnitKind{si, "a plain number", ""} : *found;
}

const PhysicalUnit* unit_spelled(std::string_view spelling) {
  // A table may have a million numbers with units.
  static const auto units = [] {
    std::map<std::string, const PhysicalUnit*> all;
    for (const PhysicalUnit& unit : physical_units) {
      std::istringstream words(lower_case(unit.spellings));
      for (std::string word; words >> word;) all.emplace(word, &unit);
    }
    return all;
  }();
  const auto found = units.find(lower_case(spelling));
  return found == units.end() ? nullptr : found->second;
}

}  // namespace

const PhysicalUnit* find_unit(std::string_view text) {
  // Most numbers have no unit, and `2*m` is more likely a formula than two metres.
  if (text.empty() || text.find_first_of("*.") == 0) return nullptr;
  std::string spelling = replace_all(replace_all(text, " ", ""), "**", "^");
  std::erase_if(spelling, [](char c) { return c == '*' || c == '.'; });
  const PhysicalUnit* unit = unit_spelled(spelling);
  // The M of `Millimetres`, `Min` or `M/s^2` leaves no doubt.
  const bool is_prefix = unit != nullptr && !unit->is_si() && !lower_case(text).starts_with("mi");
  if (is_prefix && text.starts_with('M')) {
    throw BadValue(fmt::format("a capital M means mega; for milli, write {}", unit->name()));
  }
  return unit;
}

void check_kind(const PhysicalUnit* unit, std::string_view si) {
  if (unit == nullptr || unit->si == si || is_taken_anywhere(unit)) return;
  const std::string_view usual = usual_units(si);
  throw BadValue(fmt::format("{} is for {}, and this is {}; {}", unit->name(), kind_of(unit->si),
                             kind_of(si),
                             usual.empty() ? "leave the unit out" : fmt::format("use {}", usual)));
}

std::string_view kind_of(std::string_view si) { return unit_kind(si).name; }
std::string_view usual_units(std::string_view si) { return unit_kind(si).usual_units; }

}  // namespace chaosmap
