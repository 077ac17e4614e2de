#include "plan/maps.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace chaosmap {
namespace {

constexpr auto maps = std::to_array<MapTraits>({
    {.kind = MapKind::flip, .name = "flip", .event = "flipped", .unit = "s"},
    {.kind = MapKind::divergence,
     .name = "divergence",
     .event = "diverged",
     .has_twin = true,
     .unit = "s"},
    {.kind = MapKind::separation, .name = "separation", .has_twin = true},
    {.kind = MapKind::lyapunov, .name = "lyapunov", .unit = "1/s"},
    {.kind = MapKind::energy_error, .name = "energy-error"},
    {.kind = MapKind::tension, .name = "tension", .unit = "N"},
});

template <class Key>
const MapTraits& find(Key key, Key MapTraits::* field) {
  const auto* const found = std::ranges::find(maps, key, field);
  if (found == maps.end()) throw std::logic_error("a kind of map has no traits");
  return *found;
}

}  // namespace

std::span<const MapTraits> all_maps() { return maps; }
const MapTraits& traits_of(MapKind kind) { return find(kind, &MapTraits::kind); }
const MapTraits& traits_of(std::string_view name) { return find(name, &MapTraits::name); }

bool ignores(const Recipe& recipe, std::string_view name) {
  const MapTraits& map = traits_of(recipe.text("map"));
  if (name == "flip") return map.kind != MapKind::flip;
  if (name == "epsilon") return !map.has_twin;
  if (name == "threshold") return map.kind != MapKind::divergence;
  if (name == "tolerance-floor" && !map.event.empty()) return true;
  const bool is_of_checks = name.starts_with("tolerance") || name == "verify-precision";
  return is_of_checks && !recipe.flag("verify") && !recipe.flag("refine");
}

}  // namespace chaosmap
