// Pictures of 16 bits, with dither, or with alpha.
#include "graphics/pixels.h"

#include <gmock/gmock.h>
#include <omp.h>

#include <cmath>

#include "base/errors.h"
#include "image/pictures.h"

namespace chaosmap {
namespace {

using Rgba16 = std::array<std::uint16_t, 4>;

/// As stb reads a PNG. It widens 8 bits and adds an opaque alpha.
std::vector<Rgba16> deep_pixels(const std::filesystem::path& png) {
  Size size;
  const std::string bytes = test::contents(png);
  stbi_us* const levels = stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                                                   static_cast<int>(bytes.size()), &size.width,
                                                   &size.height, nullptr, 4);
  if (levels == nullptr) throw std::runtime_error(stbi_failure_reason());
  std::vector<Rgba16> pixels(static_cast<std::size_t>(size.width) * size.height);
  std::memcpy(pixels.data(), levels, pixels.size() * sizeof(Rgba16));
  stbi_image_free(levels);
  return pixels;
}

/// Every value is #c82800, and what never flips is transparent.
ColorMap red_or_clear() {
  Palette palette = find_palette("gray");
  palette.color_at = [](double /*position*/) { return rgb(0xc82800); };
  palette.never = {0, 1, 0, 0};
  palette.translucent = true;
  return {palette, {}};
}

TEST(Quantizer, EverySixteenBitLevelReturnsFromItsLight) {
  std::vector<Light> lights;
  std::vector<std::uint16_t> levels;
  for (int level = 0; level <= 0xffff; ++level) {
    const double part = level / 65535.0;
    lights.push_back(light_of({part, part, part, 0.6}));
    levels.insert(levels.end(), 3, level);
    levels.push_back(0x9999);
  }
  Quantizer quantize(256, {16, true}, false);
  EXPECT_TRUE(std::ranges::equal(quantize(lights), as_bytes(std::span(levels))));
}

TEST(Quantizer, DitherKeepsTheMeanOfASmallPatch) {
  for (const double level : {0.3, 17.5, 100.1, 254.9}) {
    const double part = level / 255;
    Quantizer quantize(32, {}, true);
    double sum = 0;
    for (const Rgb pixel : as_rgb(quantize(std::vector(1024, light_of({part, part, part}))))) {
      ASSERT_LT(std::abs(pixel.g - level), 1);
      sum += pixel.g;
    }
    // The offsets come in steps of 1/256, and an even sequence misses by a few pixels in 1024.
    EXPECT_NEAR(sum / 1024, level, 0.01);
  }
}

TEST(Quantizer, DitherLeavesFlatColoursFlat) {
  std::vector<Color> colors;
  colors.reserve(256);
  for (std::uint32_t level = 0; level < 256; ++level) colors.emplace_back(rgb(level * 0x010101));
  for (const Palette& palette : palettes()) {
    colors.insert(colors.end(),
                  {palette.not_yet, palette.never, palette.failed, palette.forbidden});
  }
  for (const Color& color : colors) {
    Quantizer quantize(32, {}, true);
    const std::span pixels = as_rgb(quantize(std::vector(1024, light_of(color))));
    EXPECT_EQ(std::ranges::count(pixels, to_rgb(color)), 1024);
  }
}

TEST(Quantizer, NeitherBandsNorThreadsMoveTheDither) {
  const test::RandomMap map({301, 230});
  const auto painted = [&](int threads, std::size_t rows) {
    omp_set_num_threads(threads);
    Painter painter(test::ember(), {.samples = map.size, .pixels = map.size, .dither = true});
    map.feed(painter, rows);
    return std::move(painter).finish();
  };
  EXPECT_TRUE(painted(1, 7) == painted(3, 230));
  EXPECT_FALSE(painted(1, 7) == map.painted());
}

class DeepPicture : public testing::Test {
 protected:
  /// Of each pixel's two samples, both, one and then neither have a value.
  void save_fading(const char* name, PixelFormat format,
                   const std::optional<Annotation>& margins = {}) {
    using enum Status;
    PictureWriter writer(folder / name, red_or_clear(), {{6, 1}, {3, 1}, 1, format}, margins, "");
    writer.add_rows(std::vector(6, 0.5), std::vector{value, value, value, never, never, never});
    writer.finish(margins, false);
    writer.commit();
  }

  test::Scratch folder;
};

TEST_F(DeepPicture, SixteenBitsResolveWhatEightCannot) {
  const ColorMap gray(find_palette("gray"), {});
  std::vector<double> values(1000);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = 0.4 + 1e-4 * static_cast<double>(i);
  PictureWriter writer(folder / "a.png", gray, {{50, 20}, {50, 20}, 1, {.bits = 16}}, {}, "");
  writer.add_rows(values, std::vector(1000, Status::value));
  writer.finish({}, false);
  writer.commit();
  const std::vector pixels = deep_pixels(folder / "a.png");
  for (std::size_t i = 0; i < values.size(); ++i) {
    // Half a level of rounding, and a little for the tables of the palette and of the curve.
    ASSERT_NEAR(pixels[i][1], 65535 * gray.palette().color_at(values[i]).g, 0.6);
  }
}

TEST_F(DeepPicture, AnEdgeFadesAndKeepsItsExactColour) {
  save_fading("a.png", {16, true});
  EXPECT_EQ(deep_pixels(folder / "a.png"),
            (std::vector<Rgba16>{{0xc8c8, 0x2828, 0, 0xffff}, {0xc8c8, 0x2828, 0, 0x8000}, {}}));

  save_fading("a.dzi", {8, true});
  EXPECT_EQ(deep_pixels(folder / "a_files/2/0_0.png")[1], (Rgba16{0xc8c8, 0x2828, 0, 0x8080}));
  EXPECT_EQ(deep_pixels(folder / "a_files/1/0_0.png"),
            (std::vector<Rgba16>{{0xc8c8, 0x2828, 0, 0xc0c0}, {}}));
}

TEST_F(DeepPicture, MarginsAreOpaqueAroundTheMapsOwnPixels) {
  Annotation margins = test::annotation_with({{Status::never, "never"}});
  margins.colors = red_or_clear();
  save_fading("a.png", {16, true}, margins);
  std::vector pixels = deep_pixels(folder / "a.png");
  std::erase_if(pixels, [](const Rgba16& pixel) { return pixel[3] == 0xffff; });
  EXPECT_EQ(pixels, (std::vector<Rgba16>{{0xc8c8, 0x2828, 0, 0x8000}, {}}));
}

TEST_F(DeepPicture, AFrameShowsItOverBlack) {
  for (const PixelFormat format : {PixelFormat{}, {8, true}, {16, true}}) {
    Painter painter(red_or_clear(), {{2, 1}, {2, 1}, 1, format});
    painter.add_rows(std::vector(2, 0.5), std::vector{Status::value, Status::never});
    EXPECT_THAT(std::move(painter).finish().pixels(), testing::ElementsAre(rgb(0xc82800), Rgb{}));
  }
}

TEST_F(DeepPicture, AFormatThatCannotHoldItIsRefusedAtOnce) {
  using testing::HasSubstr, testing::ThrowsMessage;
  for (const char* name : {"a.jpg", "a.bmp", "a.tga", "a.dzi"}) {
    EXPECT_THAT(([&] { save_fading(name, {16, false}); }),
                ThrowsMessage<InvalidSetting>(HasSubstr("--bits 8")));
  }
  EXPECT_THAT(([&] { save_fading("a.jpg", {8, true}); }),
              ThrowsMessage<InvalidSetting>(HasSubstr("transparent")));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace chaosmap
