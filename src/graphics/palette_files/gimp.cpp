// The format and its blends are those of GIMP's app/core/gimpgradient-load.c and gimpgradient.c,
// with its default blend space, which is sRGB as it is encoded.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "graphics/gradient.h"
#include "graphics/palette_files/formats.h"
#include "graphics/palette_files/lines.h"
#include "recipe/records.h"
#include "recipe/text.h"

namespace chaosmap::palette_files {
namespace {

/// A gradient is sampled at so many even steps, and at the ends and the middle of each segment.
constexpr int sampled_steps = 1000;
constexpr std::size_t max_segments = (max_listed_colors - sampled_steps) / 4;

/// How far a channel may stray from GIMP's. Rounding the listed colours takes half a level of it.
constexpr double channel_tolerance = 1.0 / 255;

struct Segment {
  enum class Blend { linear, curved, sine, sphere_rising, sphere_falling, step };
  enum class Coloring { rgb, hue_rising, hue_falling };

  double left, middle, right;
  Color from, to;
  Blend blend;
  Coloring coloring;
};

/// How far the colour has gone, from 0 to 1, at `x` along a segment whose middle is at `middle`.
double progress_of(Segment::Blend blend, double middle, double x) {
  middle = std::clamp(middle, 1e-10, 1 - 1e-10);
  const double even = x <= middle ? x / middle / 2 : 1 - (1 - x) / (1 - middle) / 2;
  switch (blend) {
    case Segment::Blend::linear: break;
    case Segment::Blend::curved: return std::pow(x, -1 / std::log2(middle));
    case Segment::Blend::sine: return (1 - std::cos(std::numbers::pi * even)) / 2;
    case Segment::Blend::sphere_rising: return std::sqrt(even * (2 - even));
    case Segment::Blend::sphere_falling: return 1 - std::sqrt(1 - even * even);
    case Segment::Blend::step: return x < middle ? 0 : 1;
  }
  return even;
}

struct Hsv {
  double hue, saturation, value;  ///< The hue is in sixths of a turn from red.
};

Hsv to_hsv(const Color& color) {
  const auto [least, most] = std::minmax({color.r, color.g, color.b});
  const double chroma = most - least;
  if (chroma <= 1e-4) return {0, 0, most};
  double hue = 4 + (color.r - color.g) / chroma;
  if (most == color.g) hue = 2 + (color.b - color.r) / chroma;
  if (most == color.r) hue = std::fmod(6 + (color.g - color.b) / chroma, 6);
  return {hue, chroma / most, most};
}

Color from_hsv(const Hsv& color, double alpha) {
  const auto channel = [&](double own_hue) {
    const double away = std::abs(std::remainder(color.hue - own_hue, 6));
    return color.value * (1 - color.saturation * std::clamp(away - 1, 0.0, 1.0));
  };
  return {channel(0), channel(2), channel(4), alpha};
}

Color color_of(const Segment& segment, double position) {
  const auto& [left, middle, right, from, to, blend, coloring] = segment;
  const double t =
      progress_of(blend, (middle - left) / (right - left), (position - left) / (right - left));
  const auto mix = [t](double a, double b) { return std::lerp(a, b, t); };
  const double alpha = mix(from.alpha, to.alpha);
  if (coloring == Segment::Coloring::rgb) {
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), alpha};
  }
  // Between equal hues it goes all the way round.
  const Hsv p = to_hsv(from);
  Hsv q = to_hsv(to);
  if (coloring == Segment::Coloring::hue_rising && q.hue <= p.hue) q.hue += 6;
  if (coloring == Segment::Coloring::hue_falling && q.hue >= p.hue) q.hue -= 6;
  return from_hsv({mix(p.hue, q.hue), mix(p.saturation, q.saturation), mix(p.value, q.value)},
                  alpha);
}

/// An end may stand for the painter's foreground or background, opaque or not. Those are black and
/// white when GIMP starts.
Color end_color(std::span<const double> parts, double source) {
  constexpr std::array<Color, 4> painters{{{0, 0, 0}, {0, 0, 0, 0}, {1, 1, 1}, {1, 1, 1, 0}}};
  if (source > 0) return painters.at(static_cast<std::size_t>(source) - 1);
  const auto part = [&](std::size_t i) { return std::clamp(parts[i], 0.0, 1.0); };
  return {part(0), part(1), part(2), part(3)};
}

/// Three positions, two colours of four parts, the blend and the colouring. Later releases add
/// where each of the two colours comes from.
Segment segment_on(const Line& line, double reached) {
  const auto refuse = [&](std::string_view cause) { throw csv::BadLine(line.number, cause); };
  std::vector<double> n;
  for (const std::string_view word : words_in(line.text)) {
    const std::optional<double> number = decimal_in(word);
    if (!number) refuse(fmt::format("{} is not a number", quote(word)));
    n.push_back(number.value_or(0));
  }
  if (n.size() != 13 && n.size() != 15) {
    refuse(fmt::format("a segment has 13 or 15 numbers, and this has {}", n.size()));
  }
  n.resize(15);
  const auto is_up_to = [](double code, int most) {
    return code >= 0 && code <= most && code == std::floor(code);
  };
  if (!is_up_to(n[11], 5) || !is_up_to(n[12], 2) || !is_up_to(n[13], 4) || !is_up_to(n[14], 4)) {
    refuse("its kind of blend or of colour is none that GIMP has");
  }
  constexpr double slack = 1e-5;  // GIMP writes six places.
  if (std::abs(n[0] - reached) > slack || n[2] < n[0] || n[2] > 1 + slack) {
    refuse("the segments must follow each other from 0 to 1");
  }
  const double right = std::clamp(n[2], reached, 1.0);
  return {reached,
          std::clamp(n[1], reached, right),
          right,
          end_color(std::span(n).subspan(3), n[13]),
          end_color(std::span(n).subspan(7), n[14]),
          static_cast<Segment::Blend>(static_cast<int>(n[11])),
          static_cast<Segment::Coloring>(static_cast<int>(n[12]))};
}

std::vector<Segment> segments_in(std::string_view text) {
  const std::vector<Line> all = lines_in(text);
  std::span lines(all);
  if (lines.empty() || lower_case(lines.front().text) != "gimp gradient") {
    throw BadInput("does not begin with the line GIMP Gradient, as a .ggr file does");
  }
  lines = lines.subspan(lines.size() > 1 && lower_case(lines[1].text).starts_with("name:") ? 2 : 1);
  if (lines.size() < 2) throw BadInput("is cut short: it has no segments");
  const std::size_t count = lines.size() - 1;
  if (decimal_in(lines.front().text) != static_cast<double>(count)) {
    throw csv::BadLine(lines.front().number,
                       fmt::format("{} should count the segments, and the file has {}",
                                   quote(lines.front().text), count));
  }
  if (count > max_segments) {
    throw BadInput(fmt::format("has more than {} segments, which is the limit", max_segments));
  }
  std::vector<Segment> segments;
  for (const Line& line : lines.subspan(1)) {
    segments.push_back(segment_on(line, segments.empty() ? 0 : segments.back().right));
  }
  if (segments.back().right < 0.999) throw BadInput("is cut short: its segments end before 1");
  return segments;
}

struct Sample {
  double position;
  Color color;
};

std::vector<Sample> samples_of(const Segment& segment) {
  std::vector<double> positions{segment.left, segment.middle, segment.right};
  if (segment.blend == Segment::Blend::step && segment.middle > segment.left) {
    positions.push_back(std::max(segment.middle - 1e-9, segment.left));
  }
  for (int step = static_cast<int>(segment.left * sampled_steps) + 1;; ++step) {
    const double position = static_cast<double>(step) / sampled_steps;
    if (position >= segment.right) break;
    positions.push_back(position);
  }
  std::ranges::sort(positions);
  positions.erase(std::ranges::unique(positions).begin(), positions.end());
  std::vector<Sample> samples(positions.size());
  std::ranges::transform(positions, samples.begin(), [&](double position) {
    return Sample{position, color_of(segment, position)};
  });
  return samples;
}

/// How far the blend of two listed colours is from a sample between them, as far as that shows.
double miss(const Sample& from, const Sample& to, const Sample& between) {
  const Color p = blended(to_color(to_rgba(from.color)), to_color(to_rgba(to.color)),
                          (between.position - from.position) / (to.position - from.position));
  const Color& q = between.color;
  const auto part = [&](double a, double b) { return std::abs(a * p.alpha - b * q.alpha); };
  return std::max({part(p.r, q.r), part(p.g, q.g), part(p.b, q.b), part(1, 1)});
}

/// Lists only as many of the samples as are needed, by Douglas and Peucker's method.
void append_needed(std::span<const Sample> samples, ColorList& list) {
  const auto append = [&](const Sample& sample) {
    const ListedColor listed{to_rgba(sample.color), sample.position};
    if (list.empty() || list.back().color != listed.color ||
        list.back().position != listed.position) {
      list.push_back(listed);
    }
  };
  append(samples.front());
  std::size_t from = 0;
  for (std::vector ahead{samples.size() - 1}; !ahead.empty();) {
    const std::size_t to = ahead.back();
    double worst = channel_tolerance;
    std::size_t split = to;
    for (std::size_t i = from + 1; i < to; ++i) {
      if (const double by = miss(samples[from], samples[to], samples[i]); by > worst) {
        worst = by;
        split = i;
      }
    }
    if (split == to) {
      append(samples[to]);
      from = to;
      ahead.pop_back();
    } else {
      ahead.push_back(split);
    }
  }
}

}  // namespace

ColorList read_gimp_gradient(std::string_view bytes) {
  ColorList list;
  for (const Segment& segment : segments_in(text_in(bytes))) {
    if (segment.right > segment.left) append_needed(samples_of(segment), list);
  }
  return list;
}

}  // namespace chaosmap::palette_files
