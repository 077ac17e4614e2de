// Reading and writing chunks. How a store is opened is in open.cpp.
#include "store/store.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <stdexcept>
#include <utility>

#include "base/stored.h"
#include "store/codec.h"
#include "store/metadata.h"

namespace chaosmap {
namespace {

constexpr std::size_t chunk_area = std::size_t{chunk_side} * chunk_side;

/// Where a chunk lies. Zarr stores it at full size even if only `rows` by `columns` are in the map.
struct ChunkLocation {
  ChunkIndex index;
  std::size_t rows, columns;
  std::string_view store_stamp;
  std::size_t channels;

  /// Only the values have channels, and one chunk spans them all.
  std::size_t channels_of(std::string_view array) const {
    return array == values_array ? channels : 1;
  }
  std::size_t area() const { return rows * columns; }
  std::string key(std::string_view array) const {
    return fmt::format("{}/c/{}/{}{}", array, index.row, index.column,
                       channels_of(array) > 1 ? "/0" : "");
  }
  std::string stamp(std::string_view array) const {
    return store_stamp.empty() ? "" : fmt::format("{} {}", store_stamp, key(array));
  }
};

std::size_t length_inside(std::int64_t index, std::int64_t side) {
  const std::int64_t rest = side - index * chunk_side;
  if (index < 0 || rest <= 0) throw std::logic_error("a chunk outside the map");
  return std::min<std::size_t>(rest, chunk_side);
}

ChunkLocation place_of(ChunkIndex index, const StoreHeader& header) {
  return {index, length_inside(index.row, header.height), length_inside(index.column, header.width),
          header.stamp, static_cast<std::size_t>(header.value_channels())};
}

std::uint8_t truth(std::uint8_t byte) { return byte != 0 ? 1 : 0; }

template <class Stored, class Value, class Convert = std::identity>
std::string array_file(std::string_view array, const ChunkLocation& place, std::span<Value> values,
                       std::size_t stride, Stored fill, Convert convert = {}) {
  const std::size_t each = place.channels_of(array);
  if (values.size() != ((place.rows - 1) * stride + place.columns) * each) {
    throw std::logic_error("a chunk of the wrong size");
  }
  std::vector<Stored> square(chunk_area * each, fill);
  for (std::size_t row = 0; row < place.rows; ++row) {
    std::ranges::transform(values.subspan(row * stride * each, place.columns * each),
                           &square[row * chunk_side * each], convert);
  }
  return encode_chunk(std::as_bytes(std::span(square)), place.stamp(array));
}

template <class Stored, class Value>
bool read_array(const Folder& folder, std::string_view array, const ChunkLocation& place,
                std::vector<Value>& values) {
  const std::size_t each = place.channels_of(array);
  const auto file =
      folder.read(place.key(array), max_encoded_size(chunk_area * each * sizeof(Stored)));
  if (!file) return false;
  std::vector<Stored> square(chunk_area * each);
  if (!decode_chunk(*file, std::as_writable_bytes(std::span(square)), place.stamp(array))) {
    return false;
  }

  values.resize(place.area() * each);
  for (std::size_t row = 0; row < place.rows; ++row) {
    std::copy_n(&square[row * chunk_side * each], place.columns * each,
                &values[row * place.columns * each]);
  }
  return true;
}

/// The file of the values or of the times.
std::string numbers_file(std::string_view array, const ChunkLocation& place, ConstValues numbers,
                         std::size_t stride, bool single) {
  return numbers.visit([&](auto values) {
    return single
               ? array_file(array, place, values, stride, as_stored<float>(NAN), as_stored<float>)
               : array_file(array, place, values, stride, as_stored<double>(NAN),
                            as_stored<double>);
  });
}

/// The first or the second of each sample's two values, with no gaps between the rows.
std::vector<double> one_of_each_pair(ConstValues pairs, const ChunkLocation& place,
                                     std::size_t stride, std::size_t which) {
  if (pairs.size() != 2 * ((place.rows - 1) * stride + place.columns)) {
    throw std::logic_error("a chunk without its times");
  }
  std::vector<double> values(place.area());
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = pairs[2 * (i / place.columns * stride + i % place.columns) + which];
  }
  return values;
}

std::vector<double> interleaved(std::span<const double> labels, std::span<const double> times) {
  std::vector<double> pairs(2 * labels.size());
  for (std::size_t i = 0; i < labels.size(); ++i) {
    pairs[2 * i] = labels[i];
    pairs[2 * i + 1] = times[i];
  }
  return pairs;
}

}  // namespace

Store::Store(Folder folder, StoreHeader header, std::unique_ptr<FolderLock> lock)
    : folder_(std::move(folder)), header_(std::move(header)), lock_(std::move(lock)) {}

std::optional<Chunk> Store::read(ChunkIndex index) const {
  const ChunkLocation place = place_of(index, header_);
  const auto read_values =
      header_.single_precision ? read_array<float, double> : read_array<double, double>;

  const auto is_result = [last = last_status(header_)](Status status) {
    return status >= Status::value && status <= last;
  };

  Chunk chunk;
  if (!read_array<Status>(folder_, status_array, place, chunk.status)) return std::nullopt;
  if (!std::ranges::all_of(chunk.status, is_result)) return std::nullopt;
  if (!read_values(folder_, values_array, place, chunk.values)) return std::nullopt;
  if (header_.has_times) {
    std::vector<double> times;
    if (!read_values(folder_, times_array, place, times)) return std::nullopt;
    chunk.values = interleaved(chunk.values, times);
  }
  if (header_.has_confirmed &&
      !read_array<std::uint8_t>(folder_, confirmed_array, place, chunk.confirmed)) {
    return std::nullopt;
  }
  return chunk;
}

bool Store::holds(ChunkIndex index) const {
  const ChunkLocation place = place_of(index, header_);
  const auto is_sound = [&](std::string_view array) {
    const auto file = folder_.read(place.key(array),
                                   max_encoded_size(chunk_area * place.channels * sizeof(double)));
    return file && is_sound_chunk(*file, place.stamp(array));
  };
  return is_sound(status_array) && is_sound(values_array) &&
         (!header_.has_times || is_sound(times_array)) &&
         (!header_.has_confirmed || is_sound(confirmed_array));
}

std::vector<std::string> chunk_files(const StoreHeader& header, ChunkIndex index,
                                     const ChunkView& chunk) {
  const ChunkLocation place = place_of(index, header);
  const std::size_t stride = chunk.stride != 0 ? chunk.stride : place.columns;
  std::vector<std::string> files;
  if (header.has_times) {
    for (const char* const array : {values_array, times_array}) {
      const std::vector<double> numbers =
          one_of_each_pair(chunk.values, place, stride, files.size());
      files.push_back(numbers_file(array, place, numbers, place.columns, header.single_precision));
    }
  } else {
    files.push_back(
        numbers_file(values_array, place, chunk.values, stride, header.single_precision));
  }
  if (header.has_confirmed) {
    files.push_back(array_file(confirmed_array, place, chunk.confirmed, stride, truth(0), truth));
  }
  files.push_back(array_file(status_array, place, chunk.status, stride, Status::not_computed));
  return files;
}

void Store::write_files(ChunkIndex index, std::span<const std::string> files) {
  if (!lock_) throw std::logic_error("the store is open for reading only");
  const ChunkLocation place = place_of(index, header_);
  folder_.write(place.key(values_array), files.front());
  if (header_.has_times) folder_.write(place.key(times_array), files[1]);
  if (header_.has_confirmed) folder_.write(place.key(confirmed_array), files[files.size() - 2]);
  // This is written last, since other readers take it as the sign that the rest is there.
  folder_.write(place.key(status_array), files.back());
}

std::optional<Drift> Store::drift() const {
  return parse_drift(folder_.read(drift_key, max_metadata_bytes).value_or(""), header_);
}

void Store::set_drift(const std::optional<Drift>& drift) {
  if (!lock_) throw std::logic_error("the store is open for reading only");
  if (drift) {
    folder_.write(drift_key, drift_record(*drift, header_));
  } else {
    folder_.remove(drift_key);
  }
}

void Store::sync() { folder_.sync(); }

}  // namespace chaosmap
