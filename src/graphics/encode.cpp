#include "graphics/encode.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <string>

#include "base/errors.h"
#include "graphics/png_encoder.h"
#include "graphics/stb_encoders.h"
#include "graphics/tiff.h"

namespace chaosmap {
namespace {

/// PNG allows more, but libpng refuses to read it.
constexpr std::int64_t longest_side = 1'000'000;

/// stb's JPEG writer and many readers of BMP count bytes in an int. This leaves room for padding.
constexpr std::int64_t square_within_an_int = 26'000;

struct FormatLimits {
  std::string_view name;
  std::int64_t max_side;
  std::int64_t max_square;  ///< The side of a square with as many pixels as there may be.
  PixelFormat richest;
};

FormatLimits limits(PictureFormat format) {
  constexpr PixelFormat any{.bits = 16, .alpha = true};
  switch (format) {
    case PictureFormat::png: return {"PNG", longest_side, longest_side, any};
    case PictureFormat::tiff: return {"TIFF", longest_side, longest_side, any};
    case PictureFormat::jpeg: return {"JPEG", 65'500, square_within_an_int};  // libjpeg's side.
    case PictureFormat::bmp: return {"BMP", longest_side, square_within_an_int};
    case PictureFormat::tga: return {"TGA", 65'535, 65'535};
    case PictureFormat::dzi: return {"pyramid", longest_side, longest_side, {.alpha = true}};
    case PictureFormat::svg:
      return {"vector figure", 32'767, 16'384, any};  // Those of its viewers.
  }
  throw std::logic_error("unknown picture format");
}

}  // namespace

PictureFormat picture_format(const std::filesystem::path& path) {
  std::string name = path.filename().string();
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  if (name.ends_with(".png")) return PictureFormat::png;
  if (name.ends_with(".tif") || name.ends_with(".tiff")) return PictureFormat::tiff;
  if (name.ends_with(".jpg") || name.ends_with(".jpeg")) return PictureFormat::jpeg;
  if (name.ends_with(".bmp")) return PictureFormat::bmp;
  if (name.ends_with(".tga")) return PictureFormat::tga;
  if (name.ends_with(".dzi")) return PictureFormat::dzi;
  if (name.ends_with(".svg")) return PictureFormat::svg;
  throw InvalidSetting(
      "output", path.string(),
      "must end in .png, .tif, .jpg, .jpeg, .bmp, .tga or .svg, or .dzi for a pyramid of tiles");
}

void check_size(PictureFormat format, std::int64_t width, std::int64_t height) {
  const auto sides_fit = [&](std::int64_t most) {
    return std::min(width, height) >= 1 && std::max(width, height) <= most;
  };
  const auto refuse = [&](const std::string& rule) {
    throw InvalidSetting("size", fmt::format("{}x{}", width, height),
                         sides_fit(longest_side) ? rule + "; write a .png or a .dzi" : rule);
  };
  const auto [name, max_side, max_square, richest] = limits(format);
  if (!sides_fit(max_side)) {
    refuse(fmt::format("a {}'s sides, margins included, must be 1 to {} pixels", name, max_side));
  }
  if (width * height > max_square * max_square) {
    refuse(fmt::format("a {0} can have as many pixels as {1}x{1}, margins included", name,
                       max_square));
  }
}

void check_pixels(const std::filesystem::path& path, PixelFormat pixels) {
  const FormatLimits format = limits(picture_format(path));
  const auto refuse = [&](std::string_view lack, std::string_view remedy) {
    throw InvalidSetting(
        "output", path.string(),
        fmt::format("a {} {}; write a .png or a .tif, or {}", format.name, lack, remedy));
  };
  if (pixels.bits > format.richest.bits) refuse("has only 8 bits a channel", "give --bits 8");
  if (pixels.alpha && !format.richest.alpha) refuse("cannot be transparent", "give opaque colours");
}

std::unique_ptr<Encoder> file_encoder(OutputFile& file, PictureFormat format,
                                      const PictureHeader& header) {
  check_size(format, header.size.width, header.size.height);
  const auto write = [&file](std::string_view bytes) { file.write(bytes); };
  switch (format) {
    case PictureFormat::png: return std::make_unique<PngEncoder>(write, header);
    case PictureFormat::tiff: return tiff_encoder(file, header);
    case PictureFormat::jpeg: return jpeg_encoder(file, header);
    case PictureFormat::bmp: return bmp_encoder(file, header);
    case PictureFormat::tga: return tga_encoder(file, header);
    case PictureFormat::dzi:
    case PictureFormat::svg: break;
  }
  throw std::logic_error("that format is not a single file of pixels");
}

void write_picture(OutputFile& file, PictureFormat format, const Image& image,
                   std::string_view recipe) {
  const std::unique_ptr<Encoder> encoder =
      file_encoder(file, format, {.size = image.size(), .recipe = std::string(recipe)});
  encoder->add_rows(as_bytes(image.pixels()));
  encoder->finish(/*cancelled=*/false);
}

}  // namespace chaosmap
