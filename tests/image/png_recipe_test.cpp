#include "graphics/png_recipe.h"

#include <gmock/gmock.h>

#include <sstream>

#include "base/deflate.h"
#include "base/errors.h"
#include "image/zlib_compress.h"

namespace chaosmap {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string chunk(const std::string& type, const std::string& data) {
  return big_endian(data.size()) + type + data + big_endian(crc32(type + data));
}

/// The info of a PNG, with `chunks` after the pixels.
std::string png_with(const std::string& chunks) {
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", std::string(13, '\0')) + chunk("IDAT", "pixels") +
         chunks + chunk("IEND", "");
}

std::string recipe_of(const std::string& bytes, std::size_t max_bytes = 100) {
  std::istringstream stream(bytes);
  return read_png_recipe(stream, "map.png", max_bytes);
}

void expect_refusal(const std::string& bytes, const std::string& cause) {
  EXPECT_THAT([&] { recipe_of(bytes); },
              ThrowsMessage<BadInput>(AllOf(HasSubstr("map.png"), HasSubstr(cause))));
}

TEST(PngRecipe, TheSignatureTellsAPng) {
  EXPECT_TRUE(is_png(png_with("")));
  EXPECT_FALSE(is_png("\x89PNG"));
  expect_refusal("size = 1024\n", "not a PNG");
}

TEST(PngRecipe, IsFoundInEveryKindOfText) {
  const std::string latin1 = "120\xb0";
  const std::string utf8 = "120°";
  for (const std::string& text :
       {chunk("tEXt", "chaosmap\0"s + latin1),
        chunk("zTXt", "chaosmap\0\0"s + zlib_compress(latin1)),
        chunk("iTXt", "chaosmap\0\0\0\0\0"s + utf8),
        chunk("iTXt", "chaosmap\0\1\0fr\0recette\0"s + zlib_compress(utf8))}) {
    EXPECT_EQ(recipe_of(png_with(text)), utf8);
  }
}

TEST(PngRecipe, OtherTextIsPassedOver) {
  const std::string others =
      chunk("tEXt", "a\0b"s) + chunk("tEXt", "chaosmaps\0no"s) + chunk("prVt", "chaosmap\0no"s);
  EXPECT_EQ(recipe_of(png_with(others + png_recipe_chunk("yes"))), "yes");
  expect_refusal(png_with(others), "no recipe");
}

TEST(PngRecipe, EveryTruncationBeforeTheRecipesEndIsNoticed) {
  const std::string bytes = png_with(png_recipe_chunk("g = 1"));
  for (std::size_t size = 0; size < bytes.size() - 12; ++size)
    expect_refusal(bytes.substr(0, size), "truncated");
}

TEST(PngRecipe, EveryFlippedBitInTheChunkIsNoticed) {
  const std::string whole = png_recipe_chunk("g = 1");
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string damaged = whole;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << (bit % 8)));
    EXPECT_THROW(recipe_of(png_with(damaged)), BadInput) << bit;
  }
}

TEST(PngRecipe, AMalformedChunkIsRefusedThoughItsChecksumHolds) {
  for (const std::string& text :
       {chunk("zTXt", "chaosmap\0"s), chunk("zTXt", "chaosmap\0\0"s),
        chunk("zTXt", "chaosmap\0\0plain"s),
        chunk("zTXt", "chaosmap\0\0"s + zlib_compress("g = 1").substr(0, 6)),
        chunk("iTXt", "chaosmap\0"s), chunk("iTXt", "chaosmap\0\0\0en"s)}) {
    expect_refusal(png_with(text), "damaged");
  }
}

TEST(PngRecipe, TheLimitHoldsBeforeAndAfterDecompression) {
  const auto compressed = [](std::size_t size) {
    return png_with(chunk("zTXt", "chaosmap\0\0"s + zlib_compress(std::string(size, ' '))));
  };
  EXPECT_EQ(recipe_of(png_with(png_recipe_chunk(std::string(100, ' ')))).size(), 100);
  EXPECT_EQ(recipe_of(compressed(1 << 20), 1 << 20).size(), 1 << 20);
  expect_refusal(png_with(png_recipe_chunk(std::string(101, ' '))), "limit of 100");
  expect_refusal(compressed(101), "limit of 100");
  expect_refusal(compressed(100'000), "limit of 100");
  expect_refusal(png_with(big_endian(0xffff'ffff) + "tEXtchaosmap\0"s), "limit of 100");
}

}  // namespace
}  // namespace chaosmap
