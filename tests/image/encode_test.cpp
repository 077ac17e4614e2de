#include "image/encode.h"

#include <gmock/gmock.h>
#include <omp.h>
#include <stb_image.h>

#include <cmath>
#include <cstring>
#include <random>
#include <system_error>

#include "image/deflate.h"
#include "image/png_recipe.h"
#include "io/small_disk.h"
#include "support/errors.h"
#include "support/scratch.h"

namespace chaosmap {
namespace {

using enum PictureFormat;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Gradients that differ by channel and direction, under noise of so many levels.
Image picture(Size size, int noise) {
  std::mt19937 random(7);
  Image image(size);
  const auto channel = [&](int level) {
    return static_cast<std::uint8_t>(level + random() % noise);
  };
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      image.row(y)[x] = {channel(3 * x), channel(5 * y), channel(200 - x)};
  }
  return image;
}

std::string encoded(PictureFormat format, const Image& image, std::string_view recipe = "g = 1") {
  const test::Scratch folder;
  OutputFile file(folder / "picture");
  write_picture(file, format, image, recipe);
  file.commit();
  return test::contents(file.path());
}

Image decoded(const std::string& bytes) {
  Size size;
  stbi_uc* pixels =
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &size.width, &size.height, nullptr, 3);
  if (!pixels) throw std::runtime_error(stbi_failure_reason());
  Image image(size);
  std::memcpy(static_cast<void*>(image.row(0).data()), pixels, image.pixels().size_bytes());
  stbi_image_free(pixels);
  return image;
}

TEST(Encode, LosslessFormatsReturnEveryPixel) {
  // With its filter bytes, 85x2048 is exactly one piece of the parallel deflate.
  for (const Size size : {Size{1, 1}, {31, 17}, {1, 300}, {85, 2048}, {701, 601}}) {
    for (const int noise : {1, 256}) {
      const Image image = picture(size, noise);
      for (const PictureFormat format : {png, bmp, tga})
        EXPECT_TRUE(decoded(encoded(format, image)) == image) << size.width << "x" << size.height;
    }
  }
}

TEST(Encode, JpegIsClose) {
  const Image image = picture({31, 17}, 1);
  const Image copy = decoded(encoded(jpeg, image));
  ASSERT_EQ(copy.size(), image.size());
  for (std::size_t i = 0; i < image.pixels().size(); ++i) {
    for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b})
      ASSERT_NEAR(copy.pixels()[i].*channel, image.pixels()[i].*channel, 4);
  }
}

TEST(Encode, PngBytesDoNotDependOnTheThreads) {
  const Image image = picture({1000, 1000}, 3);
  omp_set_num_threads(1);
  const std::string bytes = encoded(png, image);
  for (const int threads : {2, 5}) {
    omp_set_num_threads(threads);
    EXPECT_TRUE(encoded(png, image) == bytes);
  }
}

// stb_image ignores checksums, so it cannot vouch for them.
TEST(Encode, ChecksumsHaveTheirPublishedValues) {
  EXPECT_TRUE(encoded(png, picture({1, 1}, 1)).ends_with("IEND\xae\x42\x60\x82"));
  EXPECT_TRUE(zlib_compress("Wikipedia").ends_with("\x11\xe6\x03\x98"));
}

TEST(Encode, PngCarriesTheRecipeBeforeThePixels) {
  const Image image = picture({5, 3}, 1);
  for (const char* recipe : {"theta = \"pi/2\"\n", "theta = \"π/2\"\n"}) {
    const std::string bytes = encoded(png, image, recipe);
    std::istringstream before_pixels(bytes.substr(0, bytes.find("IDAT")));
    EXPECT_EQ(read_png_recipe(before_pixels, "map.png", 100), recipe);
    EXPECT_EQ(decoded(bytes), image);
  }
}

TEST(Encode, AFullDiskIsReportedInEveryFormat) {
  const test::Scratch folder;
  const Image image = picture({600, 600}, 256);
  for (const PictureFormat format : {png, jpeg, bmp, tga}) {
    const auto overflow = [&] {
      const test::SmallDisk disk(1000);
      OutputFile file(folder / "picture");
      write_picture(file, format, image, "");
    };
    EXPECT_THROW(overflow(), std::system_error);
  }
}

TEST(Encode, TheExtensionNamesTheFormat) {
  EXPECT_EQ(picture_format("a.jpg/map.png"), png);
  EXPECT_EQ(picture_format("map.JPG"), jpeg);
  EXPECT_EQ(picture_format("map.png.Jpeg"), jpeg);
  EXPECT_EQ(picture_format("map.bmp"), bmp);
  EXPECT_EQ(picture_format("map.tga"), tga);
  for (const char* name : {"map.gif", "png", "map.png/", ""}) {
    EXPECT_THAT([&] { picture_format(name); },
                ThrowsMessage<InvalidSetting>(HasSubstr(".png, .jpg, .jpeg, .bmp or .tga")));
  }
}

TEST(Encode, SizesPastALimitAreRefused) {
  EXPECT_NO_THROW(check_size(png, 26'000, 26'000));
  EXPECT_THROW(check_size(png, 26'000, 26'001), InvalidSetting);
  EXPECT_NO_THROW(check_size(png, 70'000, 1));
  EXPECT_THROW(check_size(jpeg, 70'000, 1), InvalidSetting);
  EXPECT_THROW(check_size(tga, 1, 65'536), InvalidSetting);
  EXPECT_THROW(check_size(bmp, 1LL << 40, 1LL << 40), InvalidSetting);
  EXPECT_THROW(check_size(bmp, 0, 1), InvalidSetting);
}

}  // namespace
}  // namespace chaosmap
