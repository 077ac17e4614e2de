#define STBI_NO_SIMD
#define STBI_NO_STDIO
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#ifndef __clang_analyzer__  // It is to check our code, and not stb's.
#define STB_IMAGE_STATIC    // A program that uses the library may have its own copy.
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <fmt/format.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/errors.h"
#include "graphics/gradient.h"
#include "graphics/palette_files/formats.h"
#include "graphics/resampler.h"

namespace chaosmap::palette_files {
namespace {

constexpr std::int64_t max_megapixels = 64;

[[noreturn]] void refuse_picture() {
  throw BadInput("is not a whole PNG or JPEG; open it in an editor, and save it as one");
}

PalettePicture shrunk(const stbi_uc* bytes, Size size) {
  // A palette is stretched over its two ranges anyway, so each side shrinks on its own.
  PalettePicture picture{
      {std::min(size.width, max_palette_side), std::min(size.height, max_palette_side)}};
  auto resampler = Resampler<Light>::fitting(size, picture.size);
  std::array<float, 256> light{};
  for (std::size_t level = 0; level < light.size(); ++level) {
    light[level] = static_cast<float>(to_light(static_cast<std::uint8_t>(level)));
  }
  std::vector<Light> row(size.width);
  for (int y = 0; y < size.height; ++y) {
    for (Light& pixel : row) {
      const float alpha = static_cast<float>(bytes[3]) / 255;
      pixel = {alpha * light[bytes[0]], alpha * light[bytes[1]], alpha * light[bytes[2]], alpha};
      bytes += 4;
    }
    resampler.add_rows(row, [&](std::span<const Light> pixels) {
      for (const Light& pixel : pixels) picture.pixels.push_back(to_rgba(to_color(pixel)));
    });
  }
  return picture;
}

}  // namespace

PalettePicture read_picture(std::string_view bytes) {
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  Size size;
  int channels = 0;
  if (stbi_info_from_memory(data, length, &size.width, &size.height, &channels) == 0) {
    refuse_picture();
  }
  if (std::int64_t{size.width} * size.height > max_megapixels << 20) {
    throw BadInput(fmt::format("has more than {} megapixels; shrink it, as only {} a side are kept",
                               max_megapixels, max_palette_side));
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(data, length, &size.width, &size.height, &channels, 4),
      stbi_image_free);
  if (!pixels) refuse_picture();
  return shrunk(pixels.get(), size);
}

}  // namespace chaosmap::palette_files
