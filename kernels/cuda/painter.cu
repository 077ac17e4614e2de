#include <array>
#include <cstddef>

#include "cuda/painter.cuh"

namespace chaosmap::gpu {
namespace {

__host__ __device__ std::uint8_t channel_of(std::uint32_t color, int channel) {
  return static_cast<std::uint8_t>(color >> (16 - 8 * channel));
}

/// One thread a pixel, which is the average of its samples' colours in linear light.
__global__ void __launch_bounds__(block_threads)
    paint(const DeviceArrays slice, const ColorCells cells, const std::uint32_t* colors,
          const LightTables* tables, int samples, int width, std::uint32_t* pixels) {
  const int index = thread_index();
  const int area = samples * samples;
  if (index >= slice.count / area) return;

  const int corner = index / width * width * area + index % width * samples;
  std::array<std::uint32_t, 3> light{};
  for (int y = 0; y < samples; ++y) {
    for (int x = 0; x < samples; ++x) {
      const int sample = corner + y * width * samples + x;
      const std::uint32_t color = colors[cells(slice.values[sample], slice.status[sample])];
      for (int c = 0; c < 3; ++c) light[c] += tables->light[channel_of(color, c)];
    }
  }
  std::uint32_t pixel = 0;
  for (const std::uint32_t sum : light) pixel = pixel << 8 | tables->channel[sum / area];
  pixels[index] = pixel;
}

/// One thread a pixel. The `count` pixels begin at row `top`, in reverse order if `mirrored`.
__global__ void __launch_bounds__(block_threads)
    lay_out(const std::uint32_t* pixels, int count, const PngStrips picture, int top, bool mirrored,
            bool filtered, std::uint8_t* rows) {
  const int index = thread_index();
  if (index >= count) return;
  const auto pixel = [&](int i) { return pixels[mirrored ? count - 1 - i : i]; };
  const int row = index / picture.width();
  const int column = index % picture.width();

  std::uint8_t* bytes = rows + 3 * static_cast<std::size_t>(index);
  std::uint32_t predicted = 0;
  if (filtered) {
    const PngFilter filter = picture.filter_of(top + row);
    bytes += row + 1;
    if (column == 0) bytes[-1] = static_cast<std::uint8_t>(filter);
    if (filter == PngFilter::up) predicted = pixel(index - picture.width());
    if (filter == PngFilter::sub && column > 0) predicted = pixel(index - 1);
  }
  for (int c = 0; c < 3; ++c) bytes[c] = channel_of(pixel(index), c) - channel_of(predicted, c);
}

int row_count(const Painting& painting) {
  const std::size_t row_bytes = painting.picture.scanline_bytes() - (painting.filtered ? 0 : 1);
  return static_cast<int>(painting.rows.size() / row_bytes);
}

}  // namespace

void Painter::begin(const Painting& painting) {
  const std::size_t pixels = std::size_t{1} * painting.picture.width() * row_count(painting);
  colors_ = color_buffer_.reserve<std::uint32_t>(painting.colors.size());
  tables_ = table_buffer_.reserve<LightTables>(1);
  pixels_ = pixel_buffer_.reserve<std::uint32_t>(pixels);
  rows_ = row_buffer_.reserve<std::uint8_t>(painting.rows.size());
  stream_.copy(colors_, painting.colors.data(), painting.colors.size());
  stream_.copy(tables_, &painting.tables, 1);
}

void Painter::add(const Painting& painting, const DeviceArrays& slice, int first_row) {
  const int width = painting.picture.width();
  const int count = slice.count / (painting.samples * painting.samples);
  stream_.launch(paint, blocks_for(count), block_threads, slice, painting.cells, colors_, tables_,
                 painting.samples, width, pixels_ + std::ptrdiff_t{first_row} * width);
}

void Painter::finish(const Painting& painting) {
  const PngStrips& picture = painting.picture;
  const int count = row_count(painting) * picture.width();
  const auto fill = [&](std::span<char> bytes, int top, bool mirrored) {
    stream_.launch(lay_out, blocks_for(count), block_threads, pixels_, count, picture, top,
                   mirrored, painting.filtered, rows_);
    stream_.wait();
    stream_.copy(reinterpret_cast<std::uint8_t*>(bytes.data()), rows_, bytes.size());
  };
  fill(painting.rows, painting.top, false);
  if (!painting.mirrored_rows.empty()) {
    fill(painting.mirrored_rows, picture.height() - painting.top - row_count(painting), true);
  }
  stream_.wait();
}

}  // namespace chaosmap::gpu
