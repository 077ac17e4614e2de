// The palettes that have a name.
//
// Most ramps run from dark to light. Late flips lie in thin filaments and around the region that
// never flips, and they glow against a dark ground where they would drown in a light one.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "graphics/palette.h"
#include "graphics/torus.h"

namespace chaosmap {
namespace {

using Stops = std::vector<Oklab>;

Stops from_hex(std::initializer_list<std::uint32_t> colors) {
  Stops stops;
  for (const std::uint32_t hex : colors) stops.push_back(to_oklab(rgb(hex)));
  return stops;
}

/// One coordinate of the Catmull-Rom spline through evenly spaced stops. Straight segments would
/// meet in corners, which the eye sees as contour lines.
double spline(const Stops& stops, double Oklab::* coordinate, double position) {
  const std::size_t last = stops.size() - 1;
  const double x = position * static_cast<double>(last);
  const std::size_t i = std::min(static_cast<std::size_t>(x), last - 1);
  const double t = x - static_cast<double>(i);

  const double from = stops[i].*coordinate;
  const double to = stops[i + 1].*coordinate;
  const double rise = to - from;
  const double slope_from = i == 0 ? rise : (to - stops[i - 1].*coordinate) / 2;
  const double slope_to = i + 1 == last ? rise : (stops[i + 2].*coordinate - from) / 2;
  return from + t * rise + t * (1 - t) * std::lerp(slope_from - rise, rise - slope_to, t);
}

Color gradient(const Stops& stops, double position) {
  return to_color(Oklab{spline(stops, &Oklab::lightness, position),
                        spline(stops, &Oklab::a, position), spline(stops, &Oklab::b, position)});
}

/// The spline through stops that lie on a ring, so that it has no corner where its ends meet.
Color ring(const Stops& stops, double position) {
  const std::size_t count = stops.size();
  const double x = position * static_cast<double>(count);
  const auto i = static_cast<std::size_t>(x);
  const auto stop = [&](std::size_t step) { return stops[(i + count + step - 1) % count]; };
  return gradient({stop(0), stop(1), stop(2), stop(3)}, (1 + x - static_cast<double>(i)) / 3);
}

/// Midnight blue, through the red of coals, to gold. The blues reach almost halfway, so that the
/// broad lobes of early flips stay calm and the fire is kept for the fine structure.
Color ember(double position) {
  static const Stops stops = {
      oklch(0.17, 0.052, 272), oklch(0.25, 0.072, 260), oklch(0.31, 0.088, 255),
      oklch(0.36, 0.104, 280), oklch(0.47, 0.155, 6),   oklch(0.62, 0.188, 36),
      oklch(0.76, 0.162, 64),  oklch(0.86, 0.135, 84),  oklch(0.93, 0.080, 93)};
  return gradient(stops, position);
}

/// Ice below zero and fire above it, out of a dark middle that draws the line between them. The
/// halves match in lightness, so that neither sign looks the larger.
Color frostfire(double position) {
  static const Stops frost = {oklch(0.19, 0.012, 300), oklch(0.36, 0.115, 268),
                              oklch(0.54, 0.140, 252), oklch(0.73, 0.125, 226),
                              oklch(0.91, 0.070, 200)};
  static const Stops fire = {oklch(0.19, 0.012, 300), oklch(0.36, 0.120, 12),
                             oklch(0.54, 0.175, 33), oklch(0.73, 0.160, 60),
                             oklch(0.91, 0.110, 92)};
  return gradient(position < 0.5 ? frost : fire, std::abs(2 * position - 1));
}

/// Warm paper, through a grey-blue wash, to blue-black ink: for prints that are mostly white.
Color ink(double position) {
  static const Stops stops = {oklch(0.94, 0.020, 86),  oklch(0.89, 0.022, 92),
                              oklch(0.75, 0.036, 215), oklch(0.60, 0.068, 246),
                              oklch(0.43, 0.088, 260), oklch(0.26, 0.062, 268)};
  return gradient(stops, position);
}

/// Deep water, through turquoise shallows, to ice.
Color glacier(double position) {
  static const Stops stops = {oklch(0.18, 0.045, 262), oklch(0.29, 0.075, 254),
                              oklch(0.43, 0.090, 238), oklch(0.59, 0.100, 214),
                              oklch(0.74, 0.105, 194), oklch(0.86, 0.068, 182),
                              oklch(0.94, 0.028, 170)};
  return gradient(stops, position);
}

/// Cream, peach and rose, darkening to plum.
Color blossom(double position) {
  static const Stops stops = {oklch(0.94, 0.026, 88),  oklch(0.90, 0.040, 58),
                              oklch(0.81, 0.072, 32),  oklch(0.69, 0.112, 12),
                              oklch(0.54, 0.128, 352), oklch(0.39, 0.100, 326),
                              oklch(0.26, 0.060, 300)};
  return gradient(stops, position);
}

/// The shade of a wood, through moss, to sunlit straw.
Color moss(double position) {
  static const Stops stops = {oklch(0.19, 0.026, 225), oklch(0.29, 0.042, 202),
                              oklch(0.41, 0.062, 176), oklch(0.55, 0.082, 152),
                              oklch(0.70, 0.098, 118), oklch(0.82, 0.122, 88),
                              oklch(0.93, 0.062, 86)};
  return gradient(stops, position);
}

/// Navy, teal, gold and plum.
Color peacock(double position) {
  static const Stops stops = {oklch(0.22, 0.070, 275), oklch(0.39, 0.115, 255),
                              oklch(0.58, 0.105, 208), oklch(0.76, 0.115, 168),
                              oklch(0.91, 0.095, 98),  oklch(0.76, 0.145, 68),
                              oklch(0.54, 0.160, 18),  oklch(0.33, 0.125, 330)};
  return ring(stops, position);
}

/// Bands of slate, chalk and rust.
Color agate(double position) {
  static const Stops stops = {oklch(0.23, 0.025, 262), oklch(0.42, 0.050, 244),
                              oklch(0.68, 0.048, 226), oklch(0.93, 0.022, 90),
                              oklch(0.79, 0.095, 74),  oklch(0.58, 0.135, 44),
                              oklch(0.36, 0.085, 26)};
  return ring(stops, position);
}

/// The pastels of mother-of-pearl.
Color opal(double position) {
  static const Stops stops = {oklch(0.52, 0.085, 280), oklch(0.68, 0.080, 240),
                              oklch(0.83, 0.066, 195), oklch(0.94, 0.036, 105),
                              oklch(0.87, 0.066, 60),  oklch(0.75, 0.092, 14),
                              oklch(0.60, 0.090, 328)};
  return ring(stops, position);
}

// The next four take every 15th entry of Matplotlib's tables. Magma, inferno and viridis are by
// Nathaniel J. Smith, Stefan van der Walt and (viridis) Eric Firing, and are released under CC0.

Color magma(double position) {
  static const Stops stops = from_hex({0x000004, 0x090720, 0x1a1042, 0x311165, 0x4a1079, 0x621980,
                                       0x792282, 0x912b81, 0xaa337d, 0xc23b75, 0xd9466b, 0xec5860,
                                       0xf7725c, 0xfc8e64, 0xfeaa74, 0xfec68a, 0xfde2a3, 0xfcfdbf});
  return gradient(stops, position);
}

Color inferno(double position) {
  static const Stops stops = from_hex({0x000004, 0x0a0722, 0x1e0c45, 0x380962, 0x510e6c, 0x69166e,
                                       0x801f6c, 0x982766, 0xb0315b, 0xc63d4d, 0xd94d3d, 0xe9612b,
                                       0xf47918, 0xfa9407, 0xfcb014, 0xf8cd37, 0xf2ea69, 0xfcffa4});
  return gradient(stops, position);
}

Color viridis(double position) {
  static const Stops stops = from_hex({0x440154, 0x481769, 0x472a7a, 0x433d84, 0x3d4e8a, 0x355e8d,
                                       0x2e6d8e, 0x297b8e, 0x23898e, 0x1f978b, 0x21a585, 0x2eb37c,
                                       0x46c06f, 0x65cb5e, 0x89d548, 0xb0dd2f, 0xd8e219, 0xfde725});
  return gradient(stops, position);
}

/// By Jamie Nuñez, Christopher Anderton and Ryan Renslow. Copyright (c) 2017, Battelle Memorial
/// Institute, under the BSD-style licence of github.com/pnnl/cmaputil.
Color cividis(double position) {
  static const Stops stops = from_hex({0x00224e, 0x002d68, 0x163770, 0x2e416d, 0x3f4c6c, 0x4e566c,
                                       0x5c616e, 0x696b71, 0x767676, 0x838179, 0x928c78, 0xa09875,
                                       0xafa471, 0xbfb06b, 0xcfbd62, 0xdfca57, 0xf0d846, 0xfee838});
  return gradient(stops, position);
}

/// This ramp stops short of black and white, which stand for "never" and "not yet".
Color gray(double position) { return to_color(Oklab{std::lerp(0.2, 0.92, position), 0, 0}); }

/// Green, red, purple and blue, each from dark to light.
Color classic(double position) {
  static const std::array<Stops, 4> bands = {
      from_hex({0x04400c, 0x38e040}), from_hex({0x700808, 0xff4030}),
      from_hex({0x58086c, 0xd058f0}), from_hex({0x101c90, 0x6090ff})};
  const double x = position * bands.size();
  const std::size_t band = std::min(static_cast<std::size_t>(x), bands.size() - 1);
  return gradient(bands[band], x - static_cast<double>(band));
}

/// Warm and cold in turn, so that flips in one direction look alike. The first six differ in
/// lightness too, for colour-blind readers. Later ones turn their hue by the golden angle.
Color prism_label(int index) {
  constexpr std::array first{rgb(0xf0a63a), rgb(0x52ace0), rgb(0xc03a52), rgb(0x2f4a9c),
                             rgb(0xf2e291), rgb(0x2c7d4f), rgb(0xe896c2), rgb(0x8458b8)};
  if (index < std::ssize(first)) return first.at(index);
  return to_color(oklch(0.5 + 0.15 * ((index + 2) % 3), 0.09, 50 + 137.5 * index));
}

/// The first four of those, from dark to light.
Color prism(double position) {
  static const Stops stops = {to_oklab(prism_label(3)), to_oklab(prism_label(2)),
                              to_oklab(prism_label(1)), to_oklab(prism_label(0))};
  return gradient(stops, position);
}

constexpr Rgb black = rgb(0x000000);
constexpr Rgb white = rgb(0xffffff);
constexpr Rgb slate = rgb(0x1e2026);
constexpr Rgb dusty_rose = rgb(0x9c5c74);  // For ramps that pass through or near grey.
constexpr Rgb clay = rgb(0xb5651d);        // The gaps, for a ramp that passes through teal.
constexpr Rgb loud_green = rgb(0x00ff40);
constexpr Rgb loud_magenta = rgb(0xff00ff);
constexpr Rgb loud_yellow = rgb(0xffe000);
constexpr Rgb charcoal = rgb(0x30323a);
constexpr Rgb steel_blue = rgb(0x7fa8d8);  // The forbidden, for a ramp that passes through grey.

/// Glasbey's method: after prism's first eight, each colour is the one that is farthest from all
/// before it, and from those of the pixels that have no label.
std::vector<Rgb> mosaic_colors() {
  constexpr int from_prism = 8;
  constexpr std::size_t count = 64;
  struct Candidate {
    Rgb color;
    Oklab place;
    double clearance = 1;
  };
  std::vector<Candidate> candidates;
  for (std::uint32_t i = 0; i < 0x1000; ++i) {
    const Rgb color = rgb(0x11 * ((i & 0xf00) << 8 | (i & 0xf0) << 4 | (i & 0xf)));
    const Oklab place = to_oklab(color);
    if (place.lightness > 0.3 && std::hypot(place.a, place.b) < 0.22)
      candidates.push_back({color, place});
  }
  const auto keep_from = [&](const Color& color) {
    const Oklab p = to_oklab(color);
    for (auto& [other, q, clearance] : candidates)
      clearance = std::min(clearance, std::hypot(p.lightness - q.lightness, p.a - q.a, p.b - q.b));
  };
  for (const Rgb special : {white, black, loud_green}) keep_from(special);
  keep_from(Palette().not_computed);
  keep_from(Palette().forbidden);

  std::vector<Rgb> colors;
  for (int i = 0; colors.size() < count; ++i) {
    colors.push_back(i < from_prism
                         ? to_rgb(prism_label(i))
                         : std::ranges::max(candidates, {}, &Candidate::clearance).color);
    keep_from(colors.back());
  }
  return colors;
}

Color mosaic_label(int index) {
  static const std::vector<Rgb> colors = mosaic_colors();
  return colors[index % colors.size()];
}

// The colour for "not yet" continues the ramp to white or to black, because a contrasting one would
// speckle the latest flips.
std::vector<Palette> named_palettes() {
  return {
      Palette{"ember", ember, rgb(0xfffdf7), rgb(0x020204), loud_green},
      Palette{"magma", magma, white, slate, loud_green},
      Palette{"inferno", inferno, white, slate, loud_green},
      Palette{.name = "viridis",
              .color_at = viridis,
              .not_yet = rgb(0xfffde8),
              .never = rgb(0x0c0814),
              .failed = loud_magenta,
              .doubtful = dusty_rose,
              .not_computed = clay},
      Palette{.name = "cividis",
              .color_at = cividis,
              .not_yet = rgb(0xfffde8),
              .never = rgb(0x04070f),
              .failed = loud_magenta,
              .doubtful = dusty_rose,
              .forbidden = steel_blue},
      Palette{.name = "gray",
              .color_at = gray,
              .not_yet = white,
              .never = black,
              .failed = loud_magenta,
              .doubtful = dusty_rose,
              .forbidden = steel_blue},
      Palette{.name = "classic",
              .color_at = classic,
              .not_yet = rgb(0xccccd2),
              .never = white,
              .failed = loud_yellow,
              .decades = 4,
              .forbidden = slate},
      Palette{.name = "frostfire",
              .color_at = frostfire,
              .not_yet = white,
              .never = black,
              .failed = loud_green,
              .diverging = true},
      Palette{.name = "prism",
              .color_at = prism,
              .not_yet = white,
              .never = black,
              .failed = loud_green,
              .doubtful = charcoal,
              .of_label = prism_label},
      Palette{.name = "mosaic",
              .color_at = prism,
              .not_yet = white,
              .never = black,
              .failed = loud_green,
              .doubtful = charcoal,
              .of_label = mosaic_label},
      Palette{.name = "torus",
              .color_at = [](double position) { return torus(position, 0.5); },
              .not_yet = white,
              .never = black,
              .failed = loud_green,
              .doubtful = rgb(0xb0b0b0),
              .not_computed = rgb(0x707070),
              .cyclic = true,
              .of_pair = torus},
      Palette{.name = "ink",
              .color_at = ink,
              .not_yet = rgb(0x04050c),
              .never = white,
              .failed = rgb(0xff2000),
              .doubtful = rgb(0xb0506c),
              .forbidden = rgb(0xd8b078)},
      Palette{.name = "glacier",
              .color_at = glacier,
              .not_yet = white,
              .never = rgb(0x010204),
              .failed = loud_magenta,
              .doubtful = dusty_rose,
              .not_computed = clay,
              .forbidden = rgb(0xc8b090)},
      Palette{.name = "blossom",
              .color_at = blossom,
              .not_yet = rgb(0x080614),
              .never = white,
              .failed = loud_green,
              .forbidden = rgb(0xb4c8c4)},
      Palette{.name = "moss",
              .color_at = moss,
              .not_yet = white,
              .never = rgb(0x010303),
              .failed = loud_magenta,
              .doubtful = dusty_rose,
              .not_computed = rgb(0x4878d0)},
      Palette{.name = "peacock",
              .color_at = peacock,
              .not_yet = white,
              .never = black,
              .failed = loud_green,
              .doubtful = rgb(0x787878),
              .not_computed = rgb(0x9078e0),
              .cyclic = true},
      Palette{.name = "agate",
              .color_at = agate,
              .not_yet = white,
              .never = black,
              .failed = loud_green,
              .doubtful = rgb(0x9c50b0),
              .not_computed = rgb(0x2ca858),
              .forbidden = rgb(0x98c498),
              .cyclic = true},
      Palette{.name = "opal",
              .color_at = opal,
              .not_yet = white,
              .never = rgb(0x1c1634),
              .failed = loud_green,
              .doubtful = charcoal,
              .forbidden = rgb(0x80806c),
              .cyclic = true},
  };
}

}  // namespace

std::span<const Palette> palettes() {
  static const std::vector<Palette> all = named_palettes();
  return all;
}

}  // namespace chaosmap
