#include "image/encode.h"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <algorithm>
#include <cctype>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "image/png_recipe.h"
#include "support/errors.h"

namespace chaosmap {
namespace {

constexpr int channels = sizeof(Rgb);

/// Above 90 stb keeps colour at full resolution, which filaments one pixel wide need.
constexpr int jpeg_quality = 95;

/// stb counts bytes in an int. This leaves room for padding and for data that deflate expands.
constexpr std::int64_t max_pixels = std::int64_t{26'000} * 26'000;

struct Limits {
  std::string_view name;
  std::int64_t max_side;
};

Limits limits(PictureFormat format) {
  switch (format) {
    // The formats allow more, but libpng and libjpeg refuse to read it.
    case PictureFormat::png: return {"PNG", 1'000'000};
    case PictureFormat::jpeg: return {"JPEG", 65'500};
    case PictureFormat::bmp: return {"BMP", 1'000'000};
    case PictureFormat::tga: return {"TGA", 65'535};
  }
  throw std::logic_error("unknown picture format");
}

/// Takes stb's output. stb cannot be told of a failed write, so the failure waits here until it
/// ends.
class Sink {
 public:
  /// `chunk` is slipped in after a PNG's header, which stb delivers in one piece.
  Sink(OutputFile& file, std::string chunk) : file_(file), chunk_(std::move(chunk)) {}

  static void receive(void* context, void* bytes, int size) {
    auto& sink = *static_cast<Sink*>(context);
    if (sink.failure_) return;
    try {
      sink.write({static_cast<const char*>(bytes), static_cast<std::size_t>(size)});
    } catch (...) {
      sink.failure_ = std::current_exception();
    }
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void write(std::string_view bytes) {
    if (!chunk_.empty()) {
      constexpr std::size_t signature_and_header = 8 + 25;
      file_.write(bytes.substr(0, signature_and_header));
      file_.write(std::exchange(chunk_, {}));
      bytes = bytes.substr(signature_and_header);
    }
    file_.write(bytes);
  }

  OutputFile& file_;
  std::string chunk_;
  std::exception_ptr failure_;
};

/// Left alone, stb tries five filters on every row, which takes longer than all the rest.
void fix_png_filter() {
  constexpr int up = 2;
  static std::once_flag once;
  std::call_once(once, [] { stbi_write_force_png_filter = up; });
}

/// Returns stb's verdict: zero for a failure.
int encode(Sink& sink, PictureFormat format, const Image& image) {
  const auto [width, height] = image.size();
  const Rgb* pixels = image.pixels().data();
  switch (format) {
    case PictureFormat::png:
      fix_png_filter();
      return stbi_write_png_to_func(Sink::receive, &sink, width, height, channels, pixels, 0);
    case PictureFormat::jpeg:
      return stbi_write_jpg_to_func(Sink::receive, &sink, width, height, channels, pixels,
                                    jpeg_quality);
    case PictureFormat::bmp:
      return stbi_write_bmp_to_func(Sink::receive, &sink, width, height, channels, pixels);
    case PictureFormat::tga:
      return stbi_write_tga_to_func(Sink::receive, &sink, width, height, channels, pixels);
  }
  return 0;
}

}  // namespace

PictureFormat picture_format(const std::filesystem::path& path) {
  std::string name = path.filename().string();
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  if (name.ends_with(".png")) return PictureFormat::png;
  if (name.ends_with(".jpg") || name.ends_with(".jpeg")) return PictureFormat::jpeg;
  if (name.ends_with(".bmp")) return PictureFormat::bmp;
  if (name.ends_with(".tga")) return PictureFormat::tga;
  throw InvalidSetting("output", path.string(), "must end in .png, .jpg, .jpeg, .bmp or .tga");
}

void check_size(PictureFormat format, std::int64_t width, std::int64_t height) {
  const auto [name, max_side] = limits(format);
  const std::string size = fmt::format("{}x{}", width, height);
  if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
    throw InvalidSetting(
        "size", size,
        fmt::format("a {}'s sides, margins included, must be 1 to {} pixels", name, max_side));
  }
  if (width * height > max_pixels) {
    throw InvalidSetting(
        "size", size,
        fmt::format("a {} can have as many pixels as 26000x26000, margins included", name));
  }
}

void write_picture(OutputFile& file, PictureFormat format, const Image& image,
                   std::string_view recipe) {
  check_size(format, image.width(), image.height());
  const bool has_recipe = format == PictureFormat::png && !recipe.empty();
  Sink sink(file, has_recipe ? png_recipe_chunk(recipe) : "");
  if (encode(sink, format, image) == 0) {
    throw std::runtime_error("not enough memory to encode " + quote(file.path().string()));
  }
  sink.rethrow_failure();
}

}  // namespace chaosmap
