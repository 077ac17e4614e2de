// Opening a store: telling ours from anything else, creating one, and mending one.
#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "store/metadata.h"
#include "store/store.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

/// A run that was just killed keeps its lock while its memory and its GPU are taken back.
constexpr std::chrono::seconds patience{2};

[[noreturn]] void refuse(const fs::path& path, std::string_view cause) {
  throw BadInput(fmt::format("store {}: {}", quote(path.string()), cause));
}

/// Refuses the path, unless the error is the machine's and another path would not help.
void refuse_if_the_path_is_to_blame(const fs::path& path, std::error_code error,
                                    std::string_view if_missing) {
  switch (error.value()) {
    case ENOENT: refuse(path, if_missing);
    case EEXIST:
    case ENOTDIR: refuse(path, "is not a folder");
    case EACCES:
    case ELOOP:
    case ENAMETOOLONG:
    case EPERM:
    case EROFS: refuse(path, "cannot be used: " + error.message());
    default: return;
  }
}

StoreHeader read_header(const Folder& folder) {
  const fs::path& path = folder.path();
  const auto metadata = folder.read(metadata_key, max_metadata_bytes);
  if (!metadata) refuse(path, "is a folder, but not a store that chaosmap wrote");

  Group group = parse_group(*metadata);
  if (group.header) return std::move(*group.header);
  if (group.kind == Group::Kind::foreign) refuse(path, "is not a store that chaosmap wrote");
  if (group.format > store_format) {
    refuse(path, fmt::format("has format {}, and this chaosmap reads up to {}; use a newer one",
                             group.format, store_format));
  }
  refuse(path, fmt::format("its {} is damaged, or another program rewrote it", metadata_key));
}

/// The group's document is the first lasting file of a store, so a run that is killed while it
/// creates one leaves either a vacant folder or a store.
std::optional<StoreHeader> header_unless_vacant(const Folder& folder) {
  if (folder.is_vacant()) return std::nullopt;
  return read_header(folder);
}

std::unique_ptr<FolderLock> lock(const Folder& folder) {
  using enum fs::perms;
  // The system would let root write anyway.
  if ((fs::status(folder.path()).permissions() & (owner_write | group_write | others_write)) ==
      none) {
    refuse(folder.path(), "is read-only; copy it, or name another");
  }
  auto held = FolderLock::take(folder, patience);
  if (!held) refuse(folder.path(), "another run is writing to it; wait for that one, or stop it");
  return held;
}

}  // namespace

Store Store::open(const fs::path& path) try {
  Folder folder(path);
  StoreHeader header = read_header(folder);
  return {std::move(folder), std::move(header), nullptr};
} catch (const std::system_error& error) {
  refuse_if_the_path_is_to_blame(path, error.code(), "does not exist");
  throw;
}

Store Store::open_or_create(const fs::path& path, const StoreHeader& header,
                            const StoreLabels& labels,
                            const std::function<void(const StoreHeader& stored)>& check) try {
  if (path.empty()) refuse(path, "needs a folder's name");
  fs::create_directory(path);
  Folder folder(path);

  // Locking makes a file, so refusals come first; but a rival may create the store in between.
  const std::optional<StoreHeader> seen = header_unless_vacant(folder);
  if (seen) check(*seen);
  auto held = lock(folder);
  const std::optional<StoreHeader> stored = header_unless_vacant(folder);
  if (stored && stored != seen) check(*stored);

  Store store(std::move(folder), stored.value_or(header), std::move(held));
  store.folder_.sweep();
  store.mend(labels);
  return store;
} catch (const std::system_error& error) {
  refuse_if_the_path_is_to_blame(path, error.code(),
                                 "its folder does not exist; create that first");
  throw;
}

void Store::mend(const StoreLabels& labels) {
  if (!lock_) throw std::logic_error("the store is open for reading only");
  // A later run cannot make this file again, so it must not be torn by a power cut.
  if (!folder_.read(metadata_key, max_metadata_bytes)) {
    folder_.write(metadata_key, group_metadata(header_, labels), Folder::Flush::now);
  }
  for (const auto& [key, bytes] : array_files(header_, labels)) {
    if (folder_.read(key, bytes.size()) != bytes) folder_.write(key, bytes);
  }
}

bool Store::is_store(const fs::path& path) noexcept try {
  const auto metadata = Folder(path).read(metadata_key, max_metadata_bytes);
  return metadata && parse_group(*metadata).kind == Group::Kind::ours;
} catch (const std::exception&) {
  return false;
}

}  // namespace chaosmap
