#include "system/double_pendulum/places.h"

#include <initializer_list>

namespace chaosmap::double_pendulum {
namespace {

struct Place {
  const char* center;
  const char* span;
  const char* t_max;
};

/// The step is pinned, since another would move or remove the finer of these places.
Preset place(std::string_view name, std::string_view description, const Place& where,
             std::initializer_list<Preset::Entry> others = {}) {
  Preset preset{name,
                description,
                {{"center", where.center},
                 {"span", where.span},
                 {"t-max", where.t_max},
                 {"dt", "0.01"},
                 {"color-range", "fit"}}};
  preset.entries.insert(preset.entries.end(), others);
  return preset;
}

}  // namespace

std::vector<Preset> places() {
  // A saddle keeps its detail only while the start at its centre has not flipped. For the deep
  // ones, a slight push was tuned until that start flips late. Starts around a saddle
  // differ as the square of their distance, so they need f64x2 long before their pitch does.
  constexpr const char* saddle = "2.7579454115967816514,-2.8388046550678477325";
  const Preset::Entry push{"alpha", "0.01824647194054096961879353"};
  const Preset::Entry pairs{"precision", "f64x2"};
  const Preset::Entry equalize{"color-scale", "equalize"};
  const Preset::Entry cycle{"color-scale", "cycle"};
  return {
      place("petals", "a place: petals that fan out from the upright pendulum",
            {"2.6,-0.4", "0.6", "30"}, {{"palette", "blossom"}, equalize, {"relief", "0.7"}}),
      place("boomerang", "a place: one band, bent double", {"1.475,1.295", "0.2", "30"},
            {{"palette", "agate"}, cycle, {"color-cycles", "1.5"}, {"relief", "0.5"}}),
      place("arches", "a place: arches within arches", {"1.44,0.465", "0.18", "45"},
            {{"palette", "glacier"}, equalize, {"relief", "0.5"}}),
      place("wood-grain", "a place: fine grain around three knots", {"0.845,1.9", "0.1", "60"},
            {{"palette", "ink"}, equalize}),
      place("oyster", "a place: a shell that holds the next five", {"2.268,-0.999", "0.08", "45"},
            {{"palette", "opal"}, cycle, {"color-cycles", "2"}, {"relief", "0.7"}}),
      place("eye", "a place: closed rings around a smooth pupil", {"2.2695,-0.9945", "0.018", "45"},
            {{"relief", "0.5"}}),
      place("wishbone", "a place: two prongs and a saddle", {"2.2625,-1.007", "0.016", "45"},
            {{"palette", "moss"}, {"relief", "0.3"}}),
      place("mask", "a place: two hollows above a grin", {"2.257,-0.9952", "0.012", "45"},
            {equalize}),
      place("peacock", "a place: rings under a pointed crest", {"2.25825,-1.0079", "0.004", "60"},
            {{"palette", "peacock"}, cycle, {"color-cycles", "1"}, {"relief", "0.4"}}),
      place("star", "a place: a saddle with four rays", {"2.2583422,-1.0064152", "2.5e-4", "45"},
            {{"palette", "peacock"}, cycle, {"relief", "1"}}),
      place("crossroads", "a place: a saddle, magnified twenty million times",
            {saddle, "3e-7", "60"}, {push, pairs, {"palette", "glacier"}}),
      place("hourglass", "a place: the same saddle, ten thousand times closer",
            {saddle, "3e-11", "90"}, {push, pairs, {"palette", "magma"}}),
      place("strata", "a place: stripes, near the limit of 32 digits",
            {"2.1700614478846532322341587,-1.10527730255966668151649842", "1e-22", "60"}),
  };
}

std::vector<Preset> example_views() {
  // Regular orbits are dark in ember_r, so that a section's dots stand out.
  return {{"stirring",
           "Where each pendulum is at one moment, with a slider for the time",
           {{"map", "state"}, {"t-max", "2.5"}}},
          {"energy surface",
           "Order and chaos at one energy. Click it to see an orbit's section",
           {{"map", "sali"},
            {"energy", "-16"},
            {"t-max", "100"},
            {"x", "theta2"},
            {"x-range", "-2.4:2.4"},
            {"y", "p2"},
            {"y-range", "-6.4:6"},
            {"palette", "ember_r"},
            {"color-forbidden", "black"}}}};
}

}  // namespace chaosmap::double_pendulum
