// A map on disk, in chunks that are written and checked one by one. docs/formats.md specifies it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "integrate/status.h"
#include "integrate/values.h"
#include "numbers/wide.h"
#include "store/folder.h"
#include "store/lock.h"

namespace chaosmap {

/// The latest. Format 2 adds several values to a sample, times, and the status `forbidden`.
constexpr int store_format = 2;
constexpr std::int32_t max_channels = 64;
constexpr std::int32_t chunk_side = 256;

/// What decides a store's bits. It never changes once the store exists.
struct StoreHeader {
  std::string recipe, arithmetic;
  std::int32_t width = 0, height = 0;
  bool single_precision = false, has_confirmed = false;
  /// Each chunk's file carries this and its own key, so that one from elsewhere is noticed. If it
  /// is empty, as in the stores of the first release, they carry nothing.
  std::string stamp;
  int format = 1;
  std::int32_t channels = 1;  ///< How many values each sample has, side by side.
  /// There are two channels, a label and its time, and on disk the times are an array of their own.
  bool has_times = false;

  /// Those of the array `values`.
  std::int32_t value_channels() const { return has_times ? 1 : channels; }

  bool operator==(const StoreHeader&) const = default;
};

struct StoreAxis {
  std::string name, units;        ///< Hyphens in the name become underscores, for Python's sake.
  std::vector<Wide> coordinates;  ///< In array order, so y's start at the top.
};

/// Names and units that chaosmap writes for other programs, and never reads.
struct StoreLabels {
  StoreAxis x, y;
  std::string long_name, units;       ///< Of the values.
  std::vector<std::string> channels;  ///< Empty if there is only one.
  std::string channel_dimension = "channel";
};

struct ChunkIndex {
  std::int32_t row = 0, column = 0;
};

/// The part of a chunk that lies inside the map, in reading order.
struct Chunk {
  std::vector<double> values;
  std::vector<Status> status;
  std::vector<std::uint8_t> confirmed;  ///< Empty unless the header `has_confirmed`.
};

/// A chunk's samples where they lie, such as inside a larger tile.
struct ChunkView {
  ChunkView(ConstValues from_values, std::span<const Status> from_status,
            std::span<const std::uint8_t> from_confirmed, std::size_t row_stride)
      : values(from_values), status(from_status), confirmed(from_confirmed), stride(row_stride) {}
  // NOLINTNEXTLINE(*-explicit-constructor): it converts as a span does.
  ChunkView(const Chunk& chunk) : ChunkView(chunk.values, chunk.status, chunk.confirmed, 0) {}

  // Each runs from the chunk's first sample to its last.
  ConstValues values;
  std::span<const Status> status;
  std::span<const std::uint8_t> confirmed;
  std::size_t stride;  ///< Samples from one row to the next, or 0 if there is no gap between them.
};

/// The bytes of a chunk's file in each array. It takes no store, so another machine can make them.
std::vector<std::string> chunk_files(const StoreHeader& header, ChunkIndex index,
                                     const ChunkView& chunk);

inline std::size_t files_per_chunk(const StoreHeader& header) {
  return 2 + (header.has_times ? 1 : 0) + (header.has_confirmed ? 1 : 0);
}

/// The count of samples whose energy drifted. It is recorded apart, since no array holds it.
struct Drift {
  std::int64_t drifted = 0, samples = 0;
};

/// A Zarr group. Failures of the machine throw std::system_error, naming the file.
class Store {
 public:
  /// For reading: changes nothing, and works while another run writes. Throws BadInput if the store
  /// is missing, not ours, damaged, or of a later format.
  static Store open(const std::filesystem::path& path);

  /// For writing, by one run at a time. Creates the store if the path is absent or an empty folder.
  /// Otherwise `check` sees the stored header, and throws to refuse it; if it does not, that header
  /// stands, and the labels are mended. Throws BadInput as `open` does, and for a place that cannot
  /// be written or that another run holds. Whatever is refused is left exactly as it was.
  static Store open_or_create(const std::filesystem::path& path, const StoreHeader& header,
                              const StoreLabels& labels,
                              const std::function<void(const StoreHeader& stored)>& check);

  /// Whether the path claims to be a store of ours, of any format.
  static bool is_store(const std::filesystem::path& path) noexcept;

  const std::filesystem::path& path() const { return folder_.path(); }
  const StoreHeader& header() const { return header_; }

  /// Nothing unless the chunk is sound and in its place in every array, and computed in every
  /// pixel. Thread-safe.
  std::optional<Chunk> read(ChunkIndex index) const;

  /// A quicker test, of the checksums and stamps alone. Thread-safe.
  bool holds(ChunkIndex index) const;

  /// Thread-safe. Does not wait for the disk: the checksums catch what a power cut tears.
  void write_files(ChunkIndex index, std::span<const std::string> files);
  void write(ChunkIndex index, const ChunkView& chunk) {
    write_files(index, chunk_files(header_, index, chunk));
  }

  /// Nothing if there is no record, or it is damaged or another store's.
  std::optional<Drift> drift() const;

  /// Replaces the record, or removes it.
  void set_drift(const std::optional<Drift>& drift);

  /// Writes again whatever is missing or damaged of the files that describe the arrays, and the
  /// group's document if that is missing.
  void mend(const StoreLabels& labels);

  /// Puts what was written on the disk.
  void sync();

 private:
  Store(Folder folder, StoreHeader header, std::unique_ptr<FolderLock> lock);

  Folder folder_;
  StoreHeader header_;
  std::unique_ptr<FolderLock> lock_;  ///< Null when reading.
};

}  // namespace chaosmap
