// The files of a store that describe it: Zarr's JSON documents, and the coordinates.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/store.h"

namespace chaosmap {

constexpr const char* values_array = "values";
constexpr const char* times_array = "times";
constexpr const char* status_array = "status";
constexpr const char* confirmed_array = "confirmed";

constexpr std::string_view metadata_key = "zarr.json";
/// This lies in an array's folder, since zarr-python warns of unknown files in a group's.
constexpr std::string_view drift_key = "status/drift.json";
constexpr std::size_t max_metadata_bytes = std::size_t{4} << 20;

inline Status last_status(const StoreHeader& header) {
  return header.format == 1 ? Status::failed : Status::forbidden;
}

/// The group's document, which holds the header and a copy of each array's document.
std::string group_metadata(const StoreHeader& header, const StoreLabels& labels);

struct StoreFile {
  std::string key, bytes;
};

/// Each array's own document, and the chunks of the coordinates.
std::vector<StoreFile> array_files(const StoreHeader& header, const StoreLabels& labels);

/// What a group's document turns out to be.
struct Group {
  enum class Kind { damaged, foreign, ours } kind = Kind::damaged;
  int format = 0;
  std::optional<StoreHeader> header;  ///< If it is ours, of a known format, and as we laid it out.
};

/// Accepts any bytes, including a damaged document or another program's.
Group parse_group(std::string_view metadata);

std::string drift_record(const Drift& drift, const StoreHeader& header);

/// Takes any bytes. Nothing unless they are a sound record of the store with this header.
std::optional<Drift> parse_drift(std::string_view record, const StoreHeader& header);

}  // namespace chaosmap
