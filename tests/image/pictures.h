// Pictures and maps to test with.
#pragma once

#include <stb_image.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "graphics/painter.h"
#include "graphics/picture_writer.h"
#include "support/scratch.h"

namespace chaosmap::test {

/// Gradients that differ by channel and direction, under noise of so many levels.
inline Image picture(Size size, int noise) {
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

inline Image decoded(const std::string& bytes) {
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

inline const ColorMap& ember() {
  static const ColorMap colors(find_palette("ember"), {0.3, 30, true});
  return colors;
}

inline Annotation annotation_with(std::vector<KeyEntry> key) {
  return {
      .title = "Time to flip", .x = {"θ"}, .y = {"φ"}, .colors = ember(), .key = std::move(key)};
}

/// Random samples of every status, a third of them in doubt.
struct RandomMap {
  explicit RandomMap(Size samples) : size(samples) {
    std::minstd_rand random(7);
    for (int i = 0; i < size.width * size.height; ++i) {
      values.push_back(static_cast<double>(random() % 31'000) / 1000);
      status.push_back(random() % 2 == 0 ? Status::value : static_cast<Status>(random() % 5));
      confirmed.push_back(random() % 3);
    }
  }

  void feed(auto& painter, std::size_t rows_a_call) const {
    const std::size_t step = rows_a_call * size.width;
    for (std::size_t i = 0; i < values.size(); i += step) {
      const auto part = [&](const auto& all) {
        return std::span(all).subspan(i, std::min(step, all.size() - i));
      };
      painter.add_rows(part(values), part(status), part(confirmed));
    }
  }

  Image painted(int samples = 1) const {
    Painter painter(ember(), {size, {size.width / samples, size.height / samples}});
    feed(painter, size.height);
    return std::move(painter).finish();
  }

  /// A pixel for each sample.
  void save(const std::filesystem::path& path, const std::optional<Annotation>& annotation = {},
            std::size_t rows_a_call = 37) const {
    PictureWriter writer(path, ember(), {size, size}, annotation, "g = 1");
    feed(writer, rows_a_call);
    writer.finish(annotation, false);
    writer.commit();
  }

  Size size;
  std::vector<double> values;
  std::vector<Status> status;
  std::vector<std::uint8_t> confirmed;
};

}  // namespace chaosmap::test
