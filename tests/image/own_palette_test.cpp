#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <string>

#include "base/errors.h"
#include "graphics/color_map.h"
#include "graphics/gradient.h"
#include "graphics/palette_files/formats.h"

namespace chaosmap {
namespace {

using palette_files::read_color_table;
using palette_files::read_fractint_map;
using palette_files::read_gimp_gradient;

void expect_refused(const auto& read, std::string_view bytes, const std::string& cause) {
  EXPECT_THAT([&] { read(bytes); }, testing::ThrowsMessage<BadInput>(testing::HasSubstr(cause)));
}

TEST(OwnPalette, AListPassesThroughItsColoursAndBlendsInOklab) {
  const Palette palette = parse_palette("#000000,#c82800,#ffffc8");
  EXPECT_EQ(palette.color_at(0), rgb(0x000000));
  EXPECT_EQ(palette.color_at(0.5), rgb(0xc82800));
  EXPECT_EQ(palette.color_at(1), rgb(0xffffc8));
  EXPECT_FALSE(palette.cyclic || palette.translucent);
  // Half of white's lightness is an eighth of its light, which sRGB encodes as 99.
  EXPECT_EQ(parse_palette("#000,#fff").ramp(0.5), rgb(0x636363));
  EXPECT_TRUE(parse_palette("#f00,#00f,#f00").cyclic);
}

TEST(OwnPalette, PositionsPlaceColoursAndTwoAtOneMakeAnEdge) {
  const Palette palette = parse_palette("#f00@0.1,#0f0,#00f@0.5,#fff@0.5,#000");
  EXPECT_EQ(palette.ramp(0.05), rgb(0xff0000));
  EXPECT_EQ(palette.ramp(0.3), rgb(0x00ff00));
  EXPECT_EQ(palette.ramp(0.5 - 1e-9), rgb(0x0000ff));
  EXPECT_EQ(palette.ramp(0.5), rgb(0xffffff));
}

TEST(OwnPalette, TransparentLendsNoColourToABlend) {
  const Palette palette = parse_palette("transparent,#c82800");
  EXPECT_TRUE(palette.translucent);
  EXPECT_EQ(to_rgba(palette.color_at(0.2)), (Rgba{0xc8, 0x28, 0, 51}));
}

TEST(OwnPalette, AShortListHasAColourForEachLabelAndALongOneIsShared) {
  const ColorMap few(parse_palette("#f00,#0f0,#00f"), ColorScale::of_labels(4));
  EXPECT_EQ(few(2), rgb(0x00ff00));
  EXPECT_EQ(few(4), rgb(0xff0000));
  std::string grays = "#000";
  for (int level = 1; level <= 200; ++level) grays += fmt::format(",#{0:02x}{0:02x}{0:02x}", level);
  EXPECT_EQ(ColorMap(parse_palette(grays), ColorScale::of_labels(2))(2), rgb(0x969696));
}

TEST(OwnPalette, EveryNamedOneCanBeReversed) {
  for (const Palette& forward : palettes()) {
    const Palette back = parse_palette(fmt::format("{}_r", forward.name));
    EXPECT_EQ(back.color_at(0.125), forward.color_at(0.875)) << back.name;
    EXPECT_EQ(back.name, fmt::format("{}_r", forward.name));
  }
  EXPECT_EQ(parse_palette("ember_r").not_yet, find_palette("ember").never);
  EXPECT_EQ(parse_palette("prism_r").of_label(0), find_palette("prism").of_label(7));
  EXPECT_EQ(parse_palette("torus_r").of_pair(0.25, 0.125),
            find_palette("torus").of_pair(0.75, 0.875));
}

TEST(OwnPalette, APictureIsUprightAndBlendsBetweenItsPixels) {
  const Palette palette = parse_palette("picture:2x2:ff000000ff00000000ffffff");
  EXPECT_EQ(to_rgb(palette.of_pair(0, 1)), rgb(0xff0000));
  EXPECT_EQ(to_rgb(palette.of_pair(0.75, 0.75)), rgb(0x00ff00));
  EXPECT_EQ(to_rgb(palette.of_pair(1, 0)), rgb(0xffffff));
  EXPECT_EQ(to_rgb(palette.of_pair(0.5, 0.25)), rgb(0xbcbcbc));  // Half of white's light.
}

TEST(PaletteFile, AFractintMapMayBeShortAndHaveCommentsAndEndAsInDos) {
  EXPECT_EQ(format_color_list(read_fractint_map(
                "  0   0   0  By 1 author\r\n200\t40\t0;rust\r\n\r\n255 255 200\r\n\x1a\x1a")),
            "#000000,#c82800,#ffffc8");
  expect_refused(read_fractint_map, "0 0 0\n1 2 256\n", "line 2");
  expect_refused(read_fractint_map, "0 0 0\n1 1 0.5\n", "line 2");
  expect_refused(read_fractint_map, "0 0 0\n", "has 1 colour");
}

TEST(PaletteFile, ATableIsReadInEachUsualLayout) {
  for (const std::string_view table :
       {"0,0,0\n200,40,0\n255,255,200", "0 0 0\n0.784 0.157 0\n1 1 0.784\n",
        "\xef\xbb\xbfMy colours\r\nB;G;R\r\n0;0;0\r\n0;0,157;0,784\r\n0,784;1;1\r\n;;\r\n",
        "name,hex\ncoal,#000\n\"rust, old\",C82800\nstraw,#ffffc8", "#000000\n#c82800\n#ffffc8",
        "000000,c82800,ffffc8", "# r g b\n0 0 0\n2e2 4e1 0\n255 255 200",
        "0,0,0,0\n0.5,200,40,0\n1,255,255,200",
        "scalar,RGB_r,RGB_g,RGB_b\n-1,0,0,0\n0,200,40,0\n1,255,255,200",
        ",0,1,2\n0,0,0,0\n1,200,40,0\n2,255,255,200"}) {
    EXPECT_EQ(format_color_list(read_color_table(table)), "#000000,#c82800,#ffffc8") << table;
  }
  EXPECT_EQ(format_color_list(read_color_table("1,0,0,1\n0,0,1,0.2")), "#ff0000,#0000ff33");
  EXPECT_EQ(format_color_list(read_color_table("10,#f00\n12,#0f0\n20,#00f")),
            "#ff0000@0,#00ff00@0.2,#0000ff@1");
}

TEST(PaletteFile, ATableThatWouldNeedAGuessIsRefused) {
  expect_refused(read_color_table, "0,0,0,1\n1,1,1,1", "position or red");
  expect_refused(read_color_table, "0,0\n1,1,1\n0,1,1", "line 1");
  expect_refused(read_color_table, "#00000g\n#fff\n#f00", "line 1");
  expect_refused(read_color_table, "0,0,0\n0,5,1,1", "line 2");
  expect_refused(read_color_table, "l,a,b\n50,20,30\n60,10,5", "does not name");
  expect_refused(read_color_table, "r,g,b\n0,0,0\n1,2\n", "line 3");
  expect_refused(read_color_table, "0,0,0\n300,0,0\n", "line 2");
  expect_refused(read_color_table, "x,hex\n0,#000\n1,#fff\n0.5,#f00", "line 4");
}

/// One segment, from `colors` on.
Gradient gimp_gradient(double middle, std::string_view colors) {
  return Gradient(
      read_gimp_gradient(fmt::format("GIMP Gradient\nName: x\n1\n0 {} 1 {}\n", middle, colors)));
}

TEST(PaletteFile, AGimpGradientFollowsEachOfItsBlends) {
  // With the middle at 1/4, the position 1/2 is two thirds of the way. The reader may be one level
  // off at its samples, and this is one of them.
  constexpr double even = 2.0 / 3;
  int blend = 0;
  for (const double expected :
       {even, std::sqrt(0.5), 0.75, std::sqrt(8.0) / 3, 1 - std::sqrt(1 - even * even), 1.0}) {
    const Gradient gradient = gimp_gradient(0.25, fmt::format("0 0 0 1 1 1 1 1 {} 0", blend++));
    EXPECT_NEAR(gradient(0.5).g, expected, 1.0 / 255) << blend;
  }
  EXPECT_EQ(gimp_gradient(0.25, "0 0 0 1 1 1 1 1 5 0")(0.2499), rgb(0x000000));
}

TEST(PaletteFile, AGimpGradientTurnsItsHueEitherWayAndHasThePaintersColours) {
  EXPECT_EQ(to_rgb(gimp_gradient(0.5, "1 0 0 1 0 0 1 1 0 1")(0.5)), rgb(0x00ff00));
  EXPECT_EQ(to_rgb(gimp_gradient(0.5, "1 0 0 1 0 0 1 1 0 2")(0.5)), rgb(0xff00ff));
  EXPECT_EQ(to_rgb(gimp_gradient(0.5, "1 0 0 1 1 0 0 1 0 1")(0.5)), rgb(0x00ffff));
  const Gradient painted = gimp_gradient(0.5, "1 0 0 1 1 0 0 1 0 0 3 2");
  EXPECT_EQ(painted(0), rgb(0xffffff));
  EXPECT_EQ(painted(1).alpha, 0);
}

TEST(PaletteFile, ADamagedGimpGradientIsRefusedByItsLine) {
  const std::string half = "0 0.2 0.5 0 0 0 1 1 1 1 1 0 0\n";
  expect_refused(read_gimp_gradient, "GIMP Palette\n", "GIMP Gradient");
  expect_refused(read_gimp_gradient, fmt::format("GIMP Gradient\n2\n{}", half), "line 2");
  expect_refused(read_gimp_gradient, fmt::format("GIMP Gradient\n1\n{}", half), "cut short");
  expect_refused(read_gimp_gradient, fmt::format("GIMP Gradient\n2\n{0}{0}", half), "line 4");
}

}  // namespace
}  // namespace chaosmap
