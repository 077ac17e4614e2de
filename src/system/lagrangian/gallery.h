// The systems that come with chaosmap, each as the text of a file that --system could read.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chaosmap::lagrangian {

inline constexpr int max_chain_links = 16;

struct GalleryEntry {
  std::string name, description;
};

/// For people to read: all the chains are one entry, `chain-N`.
std::vector<GalleryEntry> gallery_entries();

/// Every name that the gallery has.
std::vector<std::string> gallery_names();
bool is_in_gallery(std::string_view name);

/// Throws BadInput for any other name, with a suggestion.
std::string gallery_text(std::string_view name);

struct GalleryFile {
  std::string_view name, text;
};

/// The files in gallery/, which cmake/Embed.cmake builds in. Each begins with a comment of one line
/// that describes it.
std::span<const GalleryFile> gallery_files();

}  // namespace chaosmap::lagrangian
