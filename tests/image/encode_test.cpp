#include "graphics/encode.h"

#include <gmock/gmock.h>
#include <omp.h>

#include <cmath>
#include <sstream>
#include <system_error>
#include <vector>

#include "base/deflate.h"
#include "base/errors.h"
#include "graphics/png_recipe.h"
#include "graphics/tiff.h"
#include "image/pictures.h"
#include "image/zlib_compress.h"
#include "io/small_disk.h"
#include "painting.h"
#include "support/scratch.h"

namespace chaosmap {
namespace {

using enum PictureFormat;
using test::decoded;
using test::picture;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string encoded(PictureFormat format, const Image& image, std::string_view recipe = "g = 1") {
  const test::Scratch folder;
  OutputFile file(folder / "picture");
  write_picture(file, format, image, recipe);
  file.commit();
  return test::contents(file.path());
}

TEST(Encode, LosslessFormatsReturnEveryPixel) {
  // With their filter bytes, the two halves of 85x2048 are each exactly one strip.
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

TEST(Encode, TheChecksumOfTwoPiecesFollowsFromTheirOwn) {
  const Image noise = picture({300, 300}, 256);
  const std::string_view bytes(reinterpret_cast<const char*>(noise.pixels().data()), 270'000);
  for (const std::size_t cut : {0, 1, 65'521, 65'522, 200'000, 270'000}) {
    const std::string_view second = bytes.substr(cut);
    EXPECT_EQ(adler32_of_both(adler32(bytes.substr(0, cut)), adler32(second), second.size()),
              adler32(bytes));
  }
}

TEST(Encode, DeflatedPiecesJoinIntoOneStream) {
  const Image noise = picture({1000, 300}, 256);
  const std::string_view bytes(reinterpret_cast<const char*>(noise.pixels().data()), 900'000);
  std::string stream(zlib_header);
  std::size_t first = 0;
  for (const std::size_t length : {1, 2, 7, 65'536, 834'454}) {
    stream += deflate_piece(bytes.substr(first, length));
    first += length;
  }
  EXPECT_TRUE(zlib_decompress(stream + zlib_ending(adler32(bytes)), 1'000'000) == bytes);
}

TEST(Encode, APieceDeflatesAlikeWhereverTheCompressorLies) {
  const Image image = picture({200, 50}, 2);
  const std::string_view bytes(reinterpret_cast<const char*>(image.pixels().data()), 30'000);
  const std::string expected = deflate_piece(bytes);
  std::vector<std::string> obstacles;  // Each one moves the next allocation.
  for (int i = 0; i < 300; ++i) {
    obstacles.emplace_back(70'000 + 16 * i, 'x');
    ASSERT_TRUE(deflate_piece(bytes) == expected) << i;
  }
}

TEST(Encode, StripsCoverAPictureAndAreTheirOwnMirrorImage) {
  for (const int height : {1, 2, 3, 7, 8, 9, 16, 17, 100}) {
    const PngStrips strips(30'000, height);
    std::vector<int> lengths;
    int top = 0;
    for (; top < height; top = strips.end_of(top)) {
      lengths.push_back(strips.end_of(top) - top);
      EXPECT_EQ(strips.end_of(strips.end_of(top) - 1), strips.end_of(top));
    }
    EXPECT_EQ(top, height);
    EXPECT_THAT(lengths, testing::ElementsAreArray(lengths.rbegin(), lengths.rend()));
    EXPECT_THAT(lengths, testing::Each(testing::Le(strips.most_rows())));
  }
}

TEST(Encode, AJpegCanBeCancelled) {
  const test::Scratch folder;
  OutputFile file(folder / "picture");
  const std::unique_ptr<Encoder> encoder = file_encoder(file, jpeg, {.size = {8, 8}});
  encoder->add_rows(as_bytes(picture({8, 8}, 1).pixels()));
  EXPECT_THROW(encoder->finish(true), Interrupted);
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

TEST(Encode, OnlyATiffThatCouldPassFourGibibytesIsABigTiff) {
  const test::Scratch folder;
  for (const auto& [side, magic] : {std::pair{32'000, "II*"}, {33'000, "II+"}}) {
    OutputFile file(folder / "values.tif");
    const std::unique_ptr<Encoder> encoder = float_tiff_encoder(file, {side, side}, 1, "g = 1");
    encoder->add_rows(std::vector<std::byte>(sizeof(float) * side));  // One row is enough to tell.
    encoder->finish(false);
    file.commit();
    std::istringstream bytes(test::contents(file.path()));
    EXPECT_TRUE(bytes.str().starts_with(magic));
    EXPECT_EQ(inspect_tiff(bytes).value_or(TiffFacts{}).recipe, "g = 1");
  }
}

TEST(Encode, AFullDiskIsReportedInEveryFormat) {
  const test::Scratch folder;
  const Image image = picture({600, 600}, 256);
  for (const PictureFormat format : {png, tiff, jpeg, bmp, tga}) {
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
  EXPECT_EQ(picture_format("map.TIFF"), tiff);
  EXPECT_EQ(picture_format("map.bmp"), bmp);
  EXPECT_EQ(picture_format("map.tga"), tga);
  EXPECT_EQ(picture_format("map.dzi"), dzi);
  for (const char* name : {"map.gif", "png", "map.png/", ""}) {
    EXPECT_THAT(
        [&] { picture_format(name); },
        ThrowsMessage<InvalidSetting>(HasSubstr(".png, .tif, .jpg, .jpeg, .bmp, .tga or .svg")));
  }
}

TEST(Encode, SizesPastALimitAreRefused) {
  for (const PictureFormat format : {jpeg, bmp}) {
    EXPECT_NO_THROW(check_size(format, 26'000, 26'000));
    EXPECT_THROW(check_size(format, 26'000, 26'001), InvalidSetting);
  }
  EXPECT_NO_THROW(check_size(png, 1'000'000, 1'000'000));
  EXPECT_THROW(check_size(png, 1'000'001, 1), InvalidSetting);
  EXPECT_THROW(check_size(jpeg, 70'000, 1), InvalidSetting);
  EXPECT_THROW(check_size(tga, 1, 65'536), InvalidSetting);
  EXPECT_THROW(check_size(bmp, 1LL << 40, 1LL << 40), InvalidSetting);
  EXPECT_THROW(check_size(bmp, 0, 1), InvalidSetting);
}

}  // namespace
}  // namespace chaosmap
