// The input is the file of a store's chunk. Few mutations survive a checksum, so it is also tried
// with that mended, and as the elements of a sound file.

#include <crc.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "fuzz/fuzz.h"
#include "store/codec.h"
#include "store/store.h"
#include "support/scratch.h"

namespace chaosmap::fuzz {
namespace {

constexpr int width = 3, height = 2;
constexpr std::size_t area = std::size_t{width} * height;

std::string with_checksum_mended(std::string file) {
  std::uint32_t crc = 0;
  file.erase(file.size() - std::min(file.size(), sizeof crc));
  crc = ~crc32_iscsi(reinterpret_cast<std::uint8_t*>(file.data()), static_cast<int>(file.size()),
                     ~0U);
  return file.append(reinterpret_cast<const char*>(&crc), sizeof crc);
}

Store make_store(const std::filesystem::path& path) {
  const StoreLabels labels{.x = {.name = "x", .coordinates = std::vector<Wide>(width)},
                           .y = {.name = "y", .coordinates = std::vector<Wide>(height)}};
  Store store = Store::open_or_create(path, {.width = width, .height = height}, labels, {});
  store.write({}, Chunk{std::vector(area, 1.5), std::vector(area, Status::value)});
  return store;
}

/// A chunk is either missing or whole, with a result in every pixel.
void check_as_status(const std::string& file) {
  static const test::Scratch folder;
  static const Store store = make_store(folder.path());
  test::write_file(folder / "status/c/0/0", file);
  const std::optional<Chunk> chunk = store.read({});
  if (!chunk) return;
  require(chunk->values == std::vector(area, 1.5) && chunk->status.size() == area);
  for (const Status status : chunk->status) {
    require(status >= Status::value && status <= Status::failed);
  }
}

void check_codec(std::span<const std::byte> elements) {
  const std::string file = encode_chunk(elements);
  require(file.size() <= max_encoded_size(elements.size()));

  std::vector<std::byte> same(elements.size());
  std::vector<std::byte> longer(elements.size() + 1);
  std::vector<std::byte> shorter(elements.size() - 1);
  require(decode_chunk(file, same) && std::ranges::equal(same, elements));
  require(!decode_chunk(file, longer) && !decode_chunk(file, shorter));
  require(!decode_chunk(with_checksum_mended(file.substr(0, file.size() - 1)), same));
}

}  // namespace

void check(std::string_view input) {
  std::string bytes(input);
  check_as_status(bytes);
  check_as_status(with_checksum_mended(bytes));
  if (!bytes.empty()) check_codec(std::as_bytes(std::span(bytes)));

  bytes.resize(std::size_t{chunk_side} * chunk_side, static_cast<char>(Status::value));
  check_as_status(encode_chunk(std::as_bytes(std::span(bytes))));
}

}  // namespace chaosmap::fuzz
