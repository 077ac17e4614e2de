#include "graphics/axis.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "graphics/font.h"

namespace chaosmap {
namespace {

// In ems, outwards from the side.
constexpr double minor_tick = 0.25;
constexpr double major_tick = 0.45;
constexpr double label_gap = 0.75;
constexpr double title_line = 1.9;
constexpr double note_line = 1.3;

/// More labels than this look cluttered, however long the axis is.
constexpr int most_labels = 9;

/// In bytes. An origin up to this long stays in the title, which may then overhang a short axis.
constexpr std::size_t short_origin = 16;

}  // namespace

Theme Theme::of(Tone tone, double em) {
  if (tone == Tone::dark) {
    return {em, tone, rgb(0x111218), rgb(0xece8e0), rgb(0xa4a5ae), rgb(0x2a2c36)};
  }
  return {em, tone, rgb(0xffffff), rgb(0x1c1e26), rgb(0x5c606c), rgb(0xe6e8ec)};
}

int Theme::pixels(double ems) const { return static_cast<int>(std::lround(ems * em)); }

int Theme::line_thickness() const { return std::max(pixels(0.06), 1); }

Axis::Axis(Side side, int length, std::string_view title, const Ticker& ticker, Theme theme)
    : side_(side), length_(length), title_(title), theme_(theme) {
  for (int most = most_labels; most >= 1; --most) {
    ticks_ = ticker(most);
    if (has_room(ticks_)) break;
  }
  if (!ticks_.origin.empty()) name_origin();
}

int Axis::depth() const {
  return std::max(labels_depth() + (title_.empty() ? 0 : theme_.pixels(title_line)) +
                      (note_.empty() ? 0 : theme_.pixels(note_line)),
                  least_depth_);
}

int Axis::overhang() const {
  const double longest = std::max(text_width(title_, theme_.em), text_width(note_, label_size()));
  double most = std::max((longest - length_) / 2, 0.0);
  for (const auto& [position, label] : ticks_.marks) {
    most = std::max(most, extent_along(label) / 2 - std::min(position, 1 - position) * length_);
  }
  return static_cast<int>(std::ceil(most));
}

void Axis::draw(Surface& surface, const Rect& rect) const {
  const double thickness = theme_.line_thickness();
  TextStyle label_style = {.size = label_size(), .color = theme_.faint_ink, .align = Align::middle};
  double label_out = theme_.pixels(label_gap);
  if (side_ == Side::bottom) {
    label_out += label_size() / 2;
  } else {
    label_style.align = side_ == Side::left ? Align::end : Align::start;
  }

  for (const auto& [position, label] : ticks_.marks) {
    const double along = pixels_along(position);
    const int reach = theme_.pixels(label.empty() ? minor_tick : major_tick);
    surface.line(place(rect, along, 0), place(rect, along, reach), thickness, theme_.faint_ink);
    surface.text(place(rect, along, label_out), label, label_style);
  }

  TextStyle style = {.size = theme_.em,
                     .color = theme_.ink,
                     .align = Align::middle,
                     .upward = side_ != Side::bottom};
  const int outer = depth() - theme_.pixels(0.7);
  const int inner = note_.empty() ? outer : outer - theme_.pixels(note_line);
  // Turned to read upwards, lines follow each other to the right.
  const bool title_is_outer = side_ == Side::left;
  surface.text(place(rect, length_ / 2.0, title_is_outer ? outer : inner), title_, style);
  if (note_.empty()) return;
  style.size = label_size();
  surface.text(place(rect, length_ / 2.0, title_is_outer ? inner : outer), note_, style);
}

void Axis::draw_grid(Surface& surface, const Rect& rect, Rgb color) const {
  const int breadth = side_ == Side::bottom ? rect.height : rect.width;
  for (const auto& [position, label] : ticks_.marks) {
    if (label.empty()) continue;
    const double along = pixels_along(position);
    surface.line(place(rect, along, 0), place(rect, along, -breadth), theme_.line_thickness(),
                 color);
  }
}

void Axis::name_origin() {
  title_ += title_.empty() ? "offset from" : ", offset from";
  const std::string one_line = title_ + ' ' + ticks_.origin;
  if (ticks_.origin.size() > short_origin && text_width(one_line, theme_.em) > length_) {
    note_ = ticks_.origin;
  } else {
    title_ = one_line;
  }
}

double Axis::label_size() const { return 0.9 * theme_.em; }

double Axis::extent_along(const std::string& label) const {
  return side_ == Side::bottom ? text_width(label, label_size()) : label_size();
}

int Axis::labels_depth() const {
  double deepest = 0;
  for (const Tick& tick : ticks_.marks) {
    deepest = std::max(deepest,
                       side_ == Side::bottom ? label_size() : text_width(tick.label, label_size()));
  }
  return theme_.pixels(label_gap) + static_cast<int>(std::ceil(deepest));
}

bool Axis::has_room(const Ticks& ticks) const {
  double taken = -std::numeric_limits<double>::infinity();
  for (const auto& [position, label] : ticks.marks) {
    if (label.empty()) continue;
    const double half = extent_along(label) / 2 + 0.6 * theme_.em;
    if (position * length_ - half < taken) return false;
    taken = position * length_ + half;
  }
  return true;
}

/// Whole pixels keep a tick sharp, and the ticks at the ends continue the frame.
double Axis::pixels_along(double position) const {
  const double thickness = theme_.line_thickness();
  return std::round(position * (length_ + thickness)) - thickness / 2;
}

/// The point so many pixels from the axis's low end, and out from its side.
Point Axis::place(const Rect& rect, double along, double out) const {
  if (side_ == Side::bottom) return {rect.left + along, rect.bottom() + out};
  return {side_ == Side::left ? rect.left - out : rect.right() + out, rect.bottom() - along};
}

}  // namespace chaosmap
