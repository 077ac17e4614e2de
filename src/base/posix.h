// Helpers around POSIX calls on files.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace chaosmap {

/// The folder that holds `path`, which is "." for a bare name.
std::filesystem::path folder_of(const std::filesystem::path& path);

/// Where a path's last part leads. Unlike `canonical`, this also follows a link to a file that does
/// not exist yet, and stops at the link in /proc that /dev/stdout and its kin lead to: whoever
/// holds that descriptor would never see a file that was renamed into its place.
std::filesystem::path follow_links(std::filesystem::path path);

/// A hidden, random name in `folder`. It does not contain the name of what it stands in for, which
/// may already be as long as a name can be.
std::filesystem::path temporary_path(const std::filesystem::path& folder);

/// The descriptor of a new file that has no name, and so goes when its process does. Returns -1 for
/// a failure, as on NFS and other file systems that have no such files.
int open_nameless(const std::filesystem::path& folder, mode_t permissions);

/// These carry on after short and interrupted transfers. Each returns 0, or the number of the
/// error.
int write_all(int descriptor, std::string_view bytes);
int write_all_at(int descriptor, std::int64_t offset, std::span<const std::byte> bytes);
int read_all_at(int descriptor, std::int64_t offset, std::span<std::byte> bytes);

/// Sends the file's bytes on their way to the disk without waiting for them. That keeps the final
/// sync short, and nothing can interrupt a long one.
void start_writeback(int descriptor);

}  // namespace chaosmap
