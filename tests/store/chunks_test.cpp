#include <fmt/format.h>
#include <sys/stat.h>

#include <cmath>
#include <limits>
#include <map>
#include <span>
#include <system_error>
#include <thread>

#include "io/small_disk.h"
#include "store/codec.h"
#include "store/fixture.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;
using test::contents;
using test::holds_noise;
using test::noise;
using test::write_file;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

using StoreChunks = test::StoreTest;

std::vector<ChunkIndex> chunks_of(const StoreHeader& header) {
  std::vector<ChunkIndex> indices;
  for (int row = 0; row * chunk_side < header.height; ++row) {
    for (int column = 0; column * chunk_side < header.width; ++column) {
      indices.push_back({row, column});
    }
  }
  return indices;
}

std::string encoded(std::size_t count, int byte) {
  return encode_chunk(std::vector(count, static_cast<std::byte>(byte)));
}

template <class Word>
std::vector<Word> words_in(const fs::path& file) {
  std::vector<Word> words(std::size_t{chunk_side} * chunk_side);
  EXPECT_TRUE(decode_chunk(contents(file), std::as_writable_bytes(std::span(words))));
  return words;
}

TEST_F(StoreChunks, ComeBackAtAwkwardSizes) {
  for (const auto& [width, height] : {std::pair{1, 1}, {256, 256}, {257, 255}, {3, 521}}) {
    for (const bool single : {true, false}) {
      header = {header.recipe, header.arithmetic, width, height, single, !single};
      path = scratch / fmt::format("{}x{}-{}.zarr", width, height, single);
      Store writer = open_to_write();
      for (const ChunkIndex index : chunks_of(header)) writer.write(index, noise(header, index));
      writer.sync();

      const Store reader = Store::open(path);
      EXPECT_EQ(reader.header(), header);
      for (const ChunkIndex index : chunks_of(header))
        EXPECT_TRUE(holds_noise(reader, index)) << path;
    }
  }
}

TEST_F(StoreChunks, ThreadsWriteAtOnce) {
  Store store = open_to_write();
  std::vector<std::jthread> threads;
  for (const ChunkIndex index : chunks_of(header)) {
    threads.emplace_back([&, index] { store.write(index, noise(header, index)); });
  }
  threads.clear();
  for (const ChunkIndex index : chunks_of(header)) EXPECT_TRUE(holds_noise(store, index));
}

TEST_F(StoreChunks, NansTruthsAndPaddingHaveOneSpelling) {
  const Chunk chunk{{-std::nan("0x7ffffffffff"), std::numeric_limits<double>::infinity()},
                    {Status::failed, Status::never},
                    {7, 0}};
  header = {.width = 2, .height = 1, .single_precision = true, .has_confirmed = true};
  open_to_write().write({0, 0}, chunk);
  const auto first_three = [](const auto& words) { return std::vector(&words[0], &words[3]); };
  EXPECT_THAT(first_three(words_in<std::uint32_t>(path / "values/c/0/0")),
              ElementsAre(0x7fc00000, 0x7f800000, 0x7fc00000));
  EXPECT_THAT(first_three(words_in<std::uint8_t>(path / "status/c/0/0")), ElementsAre(4, 3, 0));
  EXPECT_THAT(first_three(words_in<std::uint8_t>(path / "confirmed/c/0/0")), ElementsAre(1, 0, 0));

  header.single_precision = false;
  path = scratch / "double.zarr";
  open_to_write().write({0, 0}, chunk);
  EXPECT_EQ(words_in<std::uint64_t>(path / "values/c/0/0")[0], 0x7ff8000000000000);
}

TEST_F(StoreChunks, DamageInAnyArrayCostsThatChunkAlone) {
  using Damage = std::function<void(const fs::path& file, std::size_t element_bytes)>;
  const auto flip_bit = [](double place) -> Damage {
    return [=](const fs::path& file, std::size_t) {
      std::string bytes = contents(file);
      bytes[std::lround(place * static_cast<double>(bytes.size() - 1))] ^= 1;
      write_file(file, bytes);
    };
  };
  const std::map<std::string, Damage> damages = {
      {"missing", [](auto& file, auto) { fs::remove(file); }},
      {"empty", [](auto& file, auto) { fs::resize_file(file, 0); }},
      {"truncated", [](auto& file, auto) { fs::resize_file(file, fs::file_size(file) - 1); }},
      {"zeroed", [](auto& file, auto) { write_file(file, std::string(fs::file_size(file), 0)); }},
      {"huge", [](auto& file, auto) { fs::resize_file(file, std::uintmax_t{1} << 30); }},
      {"a bit in the data", flip_bit(0.5)},
      {"a bit in the checksum", flip_bit(1)},
      {"too few elements", [](auto& file, auto size) { write_file(file, encoded(size - 1, 1)); }},
      {"too many elements", [](auto& file, auto size) { write_file(file, encoded(size + 1, 1)); }},
      {"a bomb", [](auto& file, auto size) { write_file(file, encoded(50 * size, 1)); }},
      {"a pipe", [](auto& file, auto) { fs::remove(file) && mkfifo(file.c_str(), 0600); }},
  };

  Store store = open_to_write();
  store.write({0, 0}, noise(header, {0, 0}));
  const Chunk corner = noise(header, {1, 1});
  for (const auto& [array, bytes] : {std::pair{"values", 4}, {"status", 1}, {"confirmed", 1}}) {
    for (const auto& [name, damage] : damages) {
      store.write({1, 1}, corner);
      ASSERT_TRUE(holds_noise(store, {1, 1}));
      damage(path / array / "c/1/1", std::size_t{chunk_side} * chunk_side * bytes);
      EXPECT_FALSE(store.read({1, 1})) << array << ": " << name;
    }
  }
  EXPECT_TRUE(holds_noise(store, {0, 0}));
}

TEST_F(StoreChunks, AFileFromElsewhereCostsThatChunkAlone) {
  const auto filled = [&](const std::string& stamp) {
    header.stamp = stamp;
    path = scratch / (stamp + ".zarr");
    Store store = open_to_write();
    for (const ChunkIndex index : chunks_of(header)) store.write(index, noise(header, index));
    return store;
  };
  filled("");
  filled("theirs");
  Store store = filled("ours");
  EXPECT_EQ(Store::open(path).header(), header);
  for (const std::string array : {"values", "status", "confirmed"}) {
    for (const std::string& stranger :
         {"ours.zarr/" + array + "/c/0/0", "theirs.zarr/" + array + "/c/1/1",
          ".zarr/" + array + "/c/1/1"}) {
      store.write({1, 1}, noise(header, {1, 1}));
      ASSERT_TRUE(store.holds({1, 1}));
      write_file(path / array / "c/1/1", contents(scratch / stranger));
      EXPECT_FALSE(store.read({1, 1})) << stranger;
      EXPECT_FALSE(store.holds({1, 1})) << stranger;
    }
  }
  EXPECT_TRUE(holds_noise(store, {0, 0}));
}

TEST_F(StoreChunks, ARecordOfDriftCountsOnlyIfItIsSound) {
  header.stamp = "ours";
  Store store = open_to_write();
  store.set_drift(Drift{3, 7});
  const Drift kept = Store::open(path).drift().value_or(Drift());
  EXPECT_EQ(std::pair(kept.drifted, kept.samples), std::pair(3L, 7L));
  store.set_drift(std::nullopt);
  EXPECT_FALSE(store.drift());
  for (const char* record :
       {"", "[]", R"({"chaosmap_stamp": "theirs", "drifted": 3, "samples": 7})",
        R"({"chaosmap_stamp": "ours", "drifted": 8, "samples": 7})",
        R"({"chaosmap_stamp": "ours", "drifted": 3, "samples": 1e99})"}) {
    write_file(path / "status/drift.json", record);
    EXPECT_FALSE(store.drift()) << record;
  }
}

TEST_F(StoreChunks, OnePixelWithoutAResultSpoilsAChunk) {
  Store store = open_to_write();
  Chunk chunk = noise(header, {1, 1});
  for (const int status : {0, 5, 255}) {
    chunk.status.back() = static_cast<Status>(status);
    store.write({1, 1}, chunk);
    EXPECT_FALSE(store.read({1, 1})) << status;
  }
}

TEST_F(StoreChunks, AFullDiskLeavesNoStatusAndNoTemporaryFile) {
  Store store = open_to_write();
  const auto before = hidden_files();
  {
    const test::SmallDisk disk(100'000);  // Room for the status, but not for the values.
    EXPECT_THAT([&] { store.write({0, 0}, noise(header, {0, 0})); },
                ThrowsMessage<std::system_error>(HasSubstr("map.zarr/values/c/0/0")));
  }
  EXPECT_FALSE(fs::exists(path / "status/c/0/0"));
  EXPECT_EQ(hidden_files(), before);

  store.write({0, 0}, noise(header, {0, 0}));
  EXPECT_TRUE(holds_noise(store, {0, 0}));
}

TEST_F(StoreChunks, NeverReachAStoreThatReplacedTheirOwn) {
  Store old = open_to_write();
  fs::remove_all(path);
  const Store successor = open_to_write();
  EXPECT_THROW(old.write({1, 1}, noise(header, {1, 1})), std::system_error);
  EXPECT_FALSE(successor.read({1, 1}));
}

TEST_F(StoreChunks, MisuseIsCaught) {
  Store store = open_to_write();
  EXPECT_THROW(store.read({2, 0}), std::logic_error);
  EXPECT_THROW(store.read({0, -1}), std::logic_error);
  EXPECT_THROW(store.write({0, 0}, noise(header, {1, 1})), std::logic_error);
  EXPECT_THROW(Store::open(path).write({1, 1}, noise(header, {1, 1})), std::logic_error);
}

}  // namespace
}  // namespace chaosmap
