#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/errors.h"
#include "graphics/chart/figure_file.h"
#include "graphics/chart/page.h"
#include "graphics/chart/projection.h"
#include "graphics/font.h"
#include "support/scratch.h"

namespace chaosmap::chart {
namespace {

using Kind = Scale::Kind;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Rgb red = rgb(0xff0000);

/// Keeps the red paths, the level text, and the rectangles that are more than a rule.
struct Recording final : Surface {
  struct Text {
    std::string words;
    double left, right, middle;
  };

  explicit Recording(const Panel& panel, std::size_t copies = 1, const Look& look = {}) {
    const Figure figure = {.rows = {std::vector(copies, panel)}};
    const Page page(figure, look);
    size = page.size();
    page.draw(*this);
  }

  void fill(const Rect& rect, Rgb /*color*/) override {
    if (rect.left > 0 && rect.width > 1 && rect.height > 1) bars.push_back(rect);
  }
  void picture(const Rect& /*rect*/, Size /*pixels*/, const RowSource& /*read*/) override {}
  void line(Point /*from*/, Point /*to*/, double /*thickness*/, Rgb /*color*/) override {}
  void stroke(std::span<const Path> more, double /*thickness*/, Rgb color) override {
    if (color == red) paths.insert(paths.end(), more.begin(), more.end());
  }
  void text(Point anchor, std::string_view words, const TextStyle& style) override {
    if (style.upward || words.empty()) return;
    const double width = text_width(words, style.size);
    const double left = anchor.x - width * static_cast<int>(style.align) / 2;
    texts.push_back({std::string(words), left, left + width, anchor.y});
  }

  bool says(std::string_view words) const {
    return std::ranges::any_of(texts, [&](const Text& text) { return text.words == words; });
  }

  Size size;
  std::vector<Rect> bars;
  std::vector<Path> paths;
  std::vector<Text> texts;
};

void expect_legible(const Recording& drawn) {
  for (const Recording::Text& a : drawn.texts) {
    EXPECT_TRUE(a.left >= 0 && a.right <= drawn.size.width) << a.words;
    for (const Recording::Text& b : drawn.texts) {
      const bool overlap =
          a.left < b.right && b.left < a.right && std::abs(a.middle - b.middle) < 15;
      EXPECT_TRUE(&a == &b || !overlap) << a.words << " runs into " << b.words;
    }
  }
}

std::string labels(Kind kind, double lo, double hi, int most) {
  std::string all;
  for (const Tick& tick : Ruler({.kind = kind}, std::vector{lo, hi}).ticks(most).marks) {
    if (!tick.label.empty()) all += (all.empty() ? "" : " ") + tick.label;
  }
  return all;
}

std::string written(const Figure& figure, std::string_view name, const Look& look = {}) {
  const test::Scratch scratch;
  FigureFile file(scratch / name, look);
  file.write(figure);
  EXPECT_FALSE(exists(scratch / name));
  file.commit();
  return test::contents(scratch / name);
}

TEST(Ruler, EndsAtRoundNumbersAndSparesTheReaderLongRunsOfZeros) {
  EXPECT_EQ(labels(Kind::linear, 0.4, 29.2, 4), "0 10 20 30");
  EXPECT_EQ(labels(Kind::linear, 0, 2.9e9, 4), "0 10⁹ 2×10⁹ 3×10⁹");
  EXPECT_EQ(labels(Kind::angle, -3.1, 3.1, 5), "−π −π/2 0 π/2 π");
  EXPECT_EQ(labels(Kind::logarithmic, 1, 16, 5), "1 2 5 10 20");
  EXPECT_EQ(labels(Kind::logarithmic, 1e7, 1e10, 4), "10⁷ 10⁸ 10⁹ 10¹⁰");
  EXPECT_EQ(labels(Kind::logarithmic, 3e-16, 0.5, 3), "10⁻¹⁶ 10⁻⁸ 10⁰");
}

TEST(Projection, CutsLinesAtTheEdgeAndBreaksThemAtGaps) {
  const Ruler unit({.range = Range{0, 1}}, {});
  const Projection projection = {unit, unit, {0, 0, 99, 99}};
  const std::vector<Point> points = {{0, 0.5},   {0.5, 1.5},    {1, 0.5},   {nan, 0},
                                     {0.5, 0.5}, {0, infinity}, {-1, 0.25}, {1e300, 0.25}};
  const std::vector<Path> expected = {
      {{0, 50}, {25, 0}}, {{75, 0}, {100, 50}}, {{50, 50}}, {{0, 75}, {100, 75}}};

  std::vector<Path> paths = projection.lines(points);
  for (Path& path : paths) {
    for (Point& p : path) p = {std::round(p.x + 0.5), std::round(p.y + 0.5)};
  }
  EXPECT_EQ(paths, expected);
  EXPECT_EQ(projection.dots(points).size(), 3);
}

TEST(Stroke, LooksTheSameHoweverALineIsDivided) {
  Path divided;
  for (int i = 0; i <= 64; ++i) divided.push_back({4 + i / 2.0, 6 + i / 4.0});
  Image whole({40, 30});
  Image pieces = whole;
  Canvas(whole).stroke(std::vector<Path>{{divided.front(), divided.back()}}, 3, red);
  Canvas(pieces).stroke(std::vector<Path>{divided}, 3, red);
  EXPECT_EQ(whole, pieces);

  double ink = 0;
  for (const Rgb pixel : whole.pixels()) ink += pixel.r / 255.0;
  // A rectangle and two half discs, to within the soft edge's error.
  EXPECT_NEAR(ink, 3 * std::hypot(32, 16) + std::numbers::pi * 1.5 * 1.5, 2);
}

TEST(Page, EqualUnitsKeepASquareSquare) {
  const Recording drawn(
      {.series = {{.points = {{0, 0}, {3, 3}}, .color = red}}, .equal_units = true});
  ASSERT_EQ(drawn.paths.size(), 1);
  const Path& diagonal = drawn.paths[0];
  EXPECT_NEAR(diagonal[1].x - diagonal[0].x, diagonal[0].y - diagonal[1].y,
              1);  // The frame's pixel.
}

TEST(Page, ShowsAwkwardDataOnEveryKindOfScale) {
  const std::vector<Range> extents = {{5, 5},           {1, 1 + 1e-15},  {1e9, 1e9 + 1},
                                      {1e-290, 3e-290}, {1e-30, 1},      {1e-200, 1e290},
                                      {2, 1.7e308},     {5e-324, 1e-200}};
  for (const Kind kind : {Kind::linear, Kind::logarithmic, Kind::angle}) {
    for (const auto& [lo, hi] : extents) {
      SCOPED_TRACE(testing::Message() << lo << " to " << hi);
      const Series series = {.points = {{lo, lo}, {hi, hi}, {nan, 1}}, .color = red};
      const Recording drawn({.x = {.kind = kind}, .y = {.kind = kind}, .series = {series}}, 3);
      ASSERT_EQ(drawn.paths.size(), 3);
      for (const Point p : drawn.paths.back()) {
        EXPECT_TRUE(p.x > 0 && p.x < drawn.size.width && p.y > 0 && p.y < drawn.size.height);
      }
      expect_legible(drawn);
    }
  }
}

TEST(Page, SaysSoWhenThereIsNothingToDraw) {
  Panel panel = {.y = {.kind = Kind::logarithmic},
                 .series = {{.points = {{1, 0}, {2, -1}, {nan, 1}}}},
                 .if_empty = "nothing"};
  EXPECT_TRUE(Recording(panel).says("nothing"));
  panel.series[0].points.push_back({3, 1});
  EXPECT_FALSE(Recording(panel).says("nothing"));
}

TEST(Page, BarsAreInProportionAndTheirTextHasRoom) {
  Panel panel;
  for (int i = 1; i <= 16; ++i) {
    panel.bars.push_back({"the textbook program, on all the threads", 5.0 * i, "123 M steps/s"});
  }
  for (const std::size_t copies : {1, 2, 3}) {
    const Recording drawn(panel, copies);
    ASSERT_EQ(drawn.bars.size(), 16 * copies);
    EXPECT_NEAR(drawn.bars[15].width, 2 * drawn.bars[7].width, 2);  // Each is in whole pixels.
    expect_legible(drawn);
  }
}

TEST(Page, LabelsAnglesInDegreesAndLeavesTheirPlacesAlone) {
  constexpr double pi = std::numbers::pi;
  const Panel panel = {.x = {"θ (rad)", Kind::angle},
                       .series = {{.points = {{-pi, 0}, {pi / 2, 1}, {pi, 1}}, .color = red}}};
  const Recording radians(panel);
  const Recording degrees(panel, 1, {.degrees = true});
  EXPECT_TRUE(radians.says("θ (rad)") && radians.says("π/2"));
  EXPECT_TRUE(degrees.says("θ (deg)") && degrees.says("90") && degrees.says("−180"));
  const Path& path = degrees.paths.at(0);
  EXPECT_NEAR((path.at(1).x - path[0].x) / (path.at(2).x - path[0].x), 0.75, 1e-9);
}

TEST(Page, AnyTitleStaysOnThePage) {
  for (const std::string piece : {"W", "word ", "θ", "( ", "\xff"}) {
    std::string title;
    while (title.size() < 20'000) title += piece;
    const Recording drawn({}, 1, {.title = title});
    expect_legible(drawn);
    EXPECT_TRUE(drawn.texts.at(5).words.ends_with("…"));
    EXPECT_LT(drawn.size.height, 1000);
  }
}

TEST(Page, AHistogramsBinsStandOnZeroInProportion) {
  const Recording drawn(
      {.series = {{.points = {{0, 10}, {1, 20}, {3, nan}}, .style = Series::Style::histogram}}});
  ASSERT_EQ(drawn.bars.size(), 2);
  EXPECT_EQ(drawn.bars[0].bottom(), drawn.bars[1].bottom());
  EXPECT_NEAR(drawn.bars[1].height, 2 * drawn.bars[0].height, 2);  // Each is in whole pixels.
  EXPECT_NEAR(drawn.bars[1].width, 2 * drawn.bars[0].width, 3);
}

TEST(Page, StepsHoldEachValueAndTheAxesHoldErrorBars) {
  const Recording drawn({.series = {{.points = {{0, 2}, {1, 1}},
                                     .style = Series::Style::steps,
                                     .color = red,
                                     .errors = {{0, 10}}}}});
  EXPECT_TRUE(drawn.says("10"));
  ASSERT_EQ(drawn.paths.size(), 4);  // The bar, its two caps, and the steps.
  const Path& steps = drawn.paths.back();
  ASSERT_EQ(steps.size(), 3);
  EXPECT_TRUE(steps[1].y == steps[0].y && steps[1].x == steps[2].x);
  EXPECT_NEAR(drawn.paths[0][0].y - drawn.paths[0][1].y, 10 * (steps[2].y - steps[1].y), 1e-6);
}

TEST(FigureFile, ACrowdOfDotsIsOnePictureInAnSvg) {
  Series ring{.style = Series::Style::scatter};
  for (int i = 0; i < 50'000; ++i) ring.points.push_back({std::cos(i), std::sin(i)});
  const std::string svg =
      written({.rows = {{{.series = {ring}, .height = 200}}}, .width = 400}, "a.svg");
  EXPECT_NE(svg.find("base64,iVBORw0KGgo"), std::string::npos);  // A PNG's signature.
  EXPECT_LT(svg.size(), 100'000);
}

TEST(FigureFile, IsLightUnlessItsLookIsDark) {
  EXPECT_EQ(written({}, "a.svg"), written({}, "a.svg", {.tone = Tone::light}));
  EXPECT_NE(written({}, "a.svg", {.tone = Tone::dark}).find("#111218"), std::string::npos);
}

TEST(FigureFile, AnSvgHoldsAnyTextAsLegalXml) {
  // Markup, a control character, a stray byte, an overlong "<" and a surrogate.
  const std::string svg = written({.title = "θ <b> & \x01 \xff \xc0\xbc \xed\xa0\x80"}, "a.SVG");
  EXPECT_TRUE(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
  EXPECT_NE(svg.find(">θ &#60;b&#62; &#38; \ufffd \ufffd \ufffd\ufffd \ufffd\ufffd\ufffd</text>"),
            std::string::npos);
}

TEST(FigureFile, TheExtensionChoosesTheFormat) {
  EXPECT_TRUE(written({}, "a.png").starts_with("\x89PNG"));
  EXPECT_THROW(written({}, "a.jpg"), InvalidSetting);
}

}  // namespace
}  // namespace chaosmap::chart
