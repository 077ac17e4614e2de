#include "graphics/canvas.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "graphics/font.h"

namespace chaosmap {
namespace {

using testing::ElementsAre;

constexpr Rgb white = rgb(0xffffff);

/// In whole pixels, for white on black.
double ink(const Image& image) {
  double sum = 0;
  for (const Rgb pixel : image.pixels()) sum += pixel.g / 255.0;
  return sum;
}

Image lettering(std::string_view text, Align align = Align::middle, bool upward = false) {
  Image image({100, 100});
  Canvas(image).text({50, 50}, text, {20, white, align, upward});
  return image;
}

TEST(Canvas, ALinesInkIsItsAreaAtAnySlope) {
  for (const Point to : {Point{60, 10}, {10, 60}, {40, 50}, {58, 24}}) {  // Each is 50 away.
    Image image({70, 70});
    Canvas(image).line({10, 10}, to, 1.5, white);
    EXPECT_NEAR(ink(image), 75, 1.5);
  }
}

TEST(Canvas, ALineAlongPixelCentresIsSharp) {
  Image line({9, 9});
  Image rectangle = line;
  Canvas(line).line({2, 4.5}, {7, 4.5}, 1, white);
  Canvas(rectangle).fill({2, 4, 5, 1}, white);
  EXPECT_EQ(line, rectangle);
}

TEST(Canvas, WhatFallsOutsideIsClipped) {
  Image image({4, 4});
  Canvas canvas(image);
  canvas.fill({-5, -5, 6, 6}, white);
  canvas.fill({9, 0, 2, 2}, white);
  canvas.paste(Image({5, 5}, white), 3, -3);
  canvas.paste(Image({5, 5}, white), -9, 0);
  canvas.line({-1e12, 3.5}, {1e12, 3.5}, 1, white);
  canvas.text({-100, 2}, "far", {20, white});
  EXPECT_EQ(ink(image), 1 + 2 + 4);
}

TEST(Canvas, AStripShowsItsPartOfAStroke) {
  const std::vector<Path> paths = {{{2, 1}, {17, 12}, {5, 19}}};
  Image whole({20, 20});
  Image strip({20, 6});
  Canvas(whole).stroke(paths, 3, white);
  Canvas(strip, 9).stroke(paths, 3, white);
  for (int y = 0; y < 6; ++y) EXPECT_TRUE(std::ranges::equal(strip.row(y), whole.row(9 + y))) << y;
}

TEST(Canvas, StrokesOfLightKeepTheBrighterOfEachChannel) {
  Image image({9, 9}, {10, 10, 10});
  Canvas canvas(image);
  canvas.lighten(std::vector<Path>{{{0, 4.5}, {9, 4.5}}}, 3, {200, 0, 50});
  canvas.lighten(std::vector<Path>{{{4.5, 0}, {4.5, 9}}}, 3, {100, 0, 150});
  EXPECT_EQ(image.row(4)[4], (Rgb{200, 10, 150}));
  EXPECT_EQ(image.row(4)[0], (Rgb{200, 10, 50}));
  EXPECT_EQ(image.row(0)[0], (Rgb{10, 10, 10}));
}

TEST(Canvas, UpwardTextIsLevelTextTurnedLeft) {
  const Image level = lettering("Flip", Align::start);
  const Image upward = lettering("Flip", Align::start, true);
  ASSERT_GT(ink(level), 50);
  for (int y = 0; y < 100; ++y) {
    for (int x = 0; x < 100; ++x) ASSERT_EQ(upward.row(99 - x)[y], level.row(y)[x]);
  }
}

TEST(Font, HasTheSymbolsOfOurLabels) {
  const Image missing = lettering("\U0010fffd");
  std::vector<Image> seen = {missing, lettering(" ")};
  for (const char* symbol : {"θ", "φ", "π", "λ", "−", "×", "²", "⁻", "⁹", "₂", "°"}) {
    EXPECT_EQ(std::ranges::count(seen, lettering(symbol)), 0) << symbol;
    seen.push_back(lettering(symbol));
  }
}

TEST(Font, BrokenUtf8BecomesTheReplacementCharacter) {
  for (const char* broken : {"\x80z", "\xffz", "\xe2\x88z"})
    EXPECT_EQ(lettering(broken), lettering("\ufffdz"));
  EXPECT_EQ(lettering("z\xcf"), lettering("z\ufffd"));
}

TEST(Font, WrapsAtSpacesAndRatherAfterAComma) {
  EXPECT_THAT(wrap("one two three", 10, text_width("one two", 10)),
              ElementsAre("one two", "three"));
  EXPECT_THAT(wrap("two words", 10, 1), ElementsAre("two", "words"));
  EXPECT_THAT(wrap("from rest, g = 1", 10, text_width("from rest, g =", 10)),
              ElementsAre("from rest,", "g = 1"));
  EXPECT_THAT(wrap("from ε = 0.0017", 10, text_width("ε = 0.0017", 10)),
              ElementsAre("from", "ε = 0.0017"));
  EXPECT_THAT(wrap("a pivot at (0, 0.1) m", 10, text_width("a pivot at (0, 0.1)", 10)),
              ElementsAre("a pivot at", "(0, 0.1) m"));
  EXPECT_THAT(wrap("", 10, 100), ElementsAre());
}

}  // namespace
}  // namespace chaosmap
