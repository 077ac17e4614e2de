#include "features/animate/swing_painter.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "graphics/font.h"
#include "graphics/look.h"
#include "output/style.h"

namespace chaosmap {
namespace {

constexpr Rgb night = rgb(0x07080f);
constexpr Rgb scenery = rgb(0x1b1e2c);
constexpr Rgb steel = rgb(0x7d8298);
constexpr Rgb ivory = rgb(0xfffaf0);

/// To draw a trail afresh in every frame costs its length times the film's. So one that lasts
/// longer than this many seconds is drawn only at key times, and the frames between are blends.
constexpr double longest_short_trail = 5;

/// Fading is so nearly linear that with this many, a blend is off by a few levels in 255.
constexpr int keys_per_trail = 16;

Rgb mixed(Rgb from, Rgb to, double share) {
  const auto mix = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(a, b, share)));
  };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b)};
}

void stroke(Canvas& canvas, const Path& path, double thickness, Rgb color) {
  canvas.stroke({&path, 1}, thickness, color);
}

/// Swaps dark for light and keeps each hue, so that strokes of light become strokes of ink.
void turn_to_paper(Image& image) {
  for (int y = 0; y < image.height(); ++y) {
    for (Rgb& pixel : image.row(y)) {
      const auto [least, most] = std::minmax({pixel.r, pixel.g, pixel.b});
      for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b})
        pixel.*channel = static_cast<std::uint8_t>(pixel.*channel + 255 - least - most);
    }
  }
}

Palette swing_palette(const Recipe& recipe) {
  return palette_of(recipe, recipe.is_auto("palette") ? "frostfire" : recipe.text("palette"));
}

}  // namespace

SwingPainter::SwingPainter(const TracePlan& plan, Size size, double trail,
                           const std::optional<Extent>& extent)
    : plan_(plan),
      size_(size),
      palette_(swing_palette(plan.recipe)),
      linkage_(plan.readout->linkage),
      masses_(masses_of(*plan.readout)),
      extent_(extent.value_or(extent_of(linkage_))),
      unit_(std::min(size.width, size.height) / 100.0),
      trail_(trail),
      key_interval_(trail / keys_per_trail) {
  const double lines =
      plan.recipe.flag("annotate") ? static_cast<double>(caption_lines().size()) : 0;
  const double height = std::max(
      size.height - 1.4 * caption_size() * lines - (lines > 0 ? 2 * unit_ : 0), size.height / 2.0);
  middle_ = {size.width / 2.0, height / 2};
  scale_ = 0.46 * std::min(size.width / extent_.half_width, height / extent_.half_height);
}

bool SwingPainter::has_long_trails() const { return trail_ > longest_short_trail; }

double SwingPainter::key_time(double t) const {
  return has_long_trails() ? std::floor(t / key_interval_) * key_interval_ : t;
}

double SwingPainter::caption_size() const { return std::max(2.2 * unit_, 9.0); }

std::vector<std::string> SwingPainter::caption_lines() const {
  const double width = size_.width - 6 * unit_;
  std::vector lines = wrap_title(look_of(plan_.recipe).title.value_or(""), caption_size(), width);
  const std::vector caption = wrap(caption_of(plan_, plan_.start()), caption_size(), width);
  lines.insert(lines.end(), caption.begin(), caption.end());
  return lines;
}

Image SwingPainter::draw(const History& history) {
  const std::vector<JointPositions>& pendulums = history.back().pendulums;
  while (colors_.size() < pendulums.size()) {
    colors_.push_back(color_of(colors_.size(), pendulums.size()));
  }

  Image image(size_, night);
  Canvas canvas(image);
  draw_scenery(canvas);
  draw_trails(image, history);
  for (std::size_t i = pendulums.size(); i-- > 0;) {
    draw_linkage(canvas, pendulums[i], colors_[i], i == 0 ? 1 : 0.55);
  }
  const Point pivot = place(pendulums.front().joints.front());
  stroke(canvas, {pivot}, 2.4 * unit_, steel);
  stroke(canvas, {pivot}, 1.0 * unit_, night);
  if (plan_.recipe.flag("annotate")) draw_labels(canvas, history.back().t);
  if (look_of(plan_.recipe).tone == Tone::light) turn_to_paper(image);
  return image;
}

Point SwingPainter::place(Point metres) const {
  // A neighbour that escapes may be anywhere.
  const auto pixels = [&](double offset) { return std::clamp(scale_ * offset, -1e6, 1e6); };
  return {middle_.x + pixels(metres.x - extent_.center.x),
          middle_.y - pixels(metres.y - extent_.center.y)};
}

/// Neighbours are in the palette's order by their offsets, and clear of its dark parts.
Rgb SwingPainter::color_of(std::size_t pendulum, std::size_t count) const {
  if (pendulum == 0) return ivory;
  const std::size_t rank = (pendulum + 1) / 2;
  const std::size_t ranks = count / 2;
  const double side = pendulum % 2 == 1 ? 1 : -1;
  const double out = static_cast<double>(rank) / static_cast<double>(ranks);
  return palette_.ramp(palette_.diverging ? 0.5 + side * std::lerp(0.47, 0.23, out)
                                          : 0.7 + side * 0.3 * out);
}

/// A circle at the linkage's full reach, and the rail on which a driven pivot runs.
void SwingPainter::draw_scenery(Canvas& canvas) const {
  if (linkage_.reach == 0) return;
  if (plan_.system->traits().driven) {
    stroke(canvas, {place(linkage_.stroke), place({-linkage_.stroke.x, -linkage_.stroke.y})},
           3.4 * unit_, mixed(scenery, steel, 0.2));
    return;
  }
  constexpr int dots = 120;
  const double reach = linkage_.reach;
  for (int dot = 0; dot < dots; ++dot) {
    const double angle = 2 * std::numbers::pi * dot / dots;
    const Point at = {linkage_.stroke.x + reach * std::sin(angle),
                      linkage_.stroke.y - reach * std::cos(angle)};
    stroke(canvas, {place(at)}, (dot % (dots / 4) == 0 ? 1.0 : 0.5) * unit_,
           mixed(scenery, steel, 0.1));
  }
}

void SwingPainter::draw_trails(Image& image, const History& history) {
  std::size_t first = 1;
  if (has_long_trails() && history.size() > 1) {
    draw_long_trails(image, history);
    first = history.size() - 1;
  }
  Canvas canvas(image);
  for (std::size_t k = first; k < history.size(); ++k) {
    draw_piece(canvas, history[k - 1], history[k], history.back().t);
  }
}

/// All but the last piece, as a blend of the key pictures before and after this moment.
void SwingPainter::draw_long_trails(Image& image, const History& history) {
  const double keys = history.back().t / key_interval_;
  const double key = std::floor(keys);
  key_pictures_.erase(key_pictures_.begin(), key_pictures_.lower_bound(key));
  const Image& before = key_picture(key, history);
  const Image& after = key_picture(key + 1, history);

  const auto share = static_cast<int>(std::lround(256 * (keys - key)));
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) {
      for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
        const int blend =
            (256 - share) * before.row(y)[x].*channel + share * after.row(y)[x].*channel;
        std::uint8_t& level = image.row(y)[x].*channel;
        level = std::max(level, static_cast<std::uint8_t>((blend + 128) / 256));
      }
    }
  }
}

/// Adds the pieces that are new. The history's last point is left out, as only one frame has it.
const Image& SwingPainter::key_picture(double key, const History& history) {
  if (!key_pictures_.contains(key)) key_pictures_.insert({key, {Image(size_, night), -1}});
  auto& [image, drawn_until] = key_pictures_.at(key);
  Canvas canvas(image);
  const double now = key * key_interval_;
  const auto last = history.end() - 1;
  auto to = std::ranges::upper_bound(history.begin() + 1, last, drawn_until, {}, &Snapshot::t);
  for (; to != last; ++to) {
    // Whether the history still has the very oldest piece depends on which frames came before.
    if (now - (to - 1)->t < 0.999 * trail_) draw_piece(canvas, *(to - 1), *to, now);
    drawn_until = to->t;
  }
  return image;
}

void SwingPainter::draw_piece(Canvas& canvas, const Snapshot& from, const Snapshot& to,
                              double now) {
  const double freshness = std::clamp(1 - (now - to.t) / trail_, 0.0, 1.0);
  for (std::size_t i = 0; i < colors_.size(); ++i) {
    const Path piece{place(from.pendulums[i].joints.back()), place(to.pendulums[i].joints.back())};
    canvas.lighten({&piece, 1}, std::lerp(0.15, 0.6, freshness) * unit_,
                   mixed(night, colors_[i], freshness));
  }
  ++pieces_drawn_;
}

void SwingPainter::draw_linkage(Canvas& canvas, const JointPositions& pendulum, Rgb color,
                                double weight) const {
  Path joints;
  for (const Point& joint : pendulum.joints) joints.push_back(place(joint));
  const std::vector<double>& masses = masses_;
  // A bob's volume is proportional to its mass, with a least size that keeps it visible.
  const auto bob_size = [&](double mass) {
    return weight * unit_ * std::max(std::cbrt(mass / std::ranges::max(masses)), 0.35);
  };
  const auto outlined = [&](const Path& path, double thickness) {
    stroke(canvas, path, thickness + 0.5 * weight * unit_, night);
    stroke(canvas, path, thickness, color);
  };

  if (linkage_.rods) {
    for (std::size_t i = 0; i < masses.size(); ++i)
      outlined({joints[i], joints[i + 1]}, 3 * bob_size(masses[i]));
    for (std::size_t i = 1; i < masses.size(); ++i)
      stroke(canvas, {joints[i]}, bob_size(masses[i]), night);
    return;
  }
  stroke(canvas, joints, 0.6 * weight * weight * unit_, mixed(night, color, weight));
  for (std::size_t i = 0; i < masses.size(); ++i)
    outlined({joints[i + 1]}, 4 * bob_size(masses[i]));
}

void SwingPainter::draw_labels(Canvas& canvas, double t) const {
  const double margin = 3 * unit_;
  const long decimals = std::max(3 - std::lround(std::log10(plan_.experiment.t_max)), 0L);
  canvas.text({margin, 1.5 * margin}, fmt::format("t = {:.{}f} s", t, decimals),
              {.size = 3.6 * unit_, .color = ivory});
  const double size = caption_size();
  const std::vector<std::string> lines = caption_lines();
  double y = size_.height - margin - 1.4 * size * static_cast<double>(lines.size() - 1);
  for (const std::string& line : lines) {
    canvas.text({margin, y}, line, {.size = size, .color = steel});
    y += 1.4 * size;
  }
}

}  // namespace chaosmap
