#include "graphics/palette_files/palette_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/errors.h"
#include "graphics/palette_files/formats.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

struct PaletteFormat {
  std::string_view extension;
  std::size_t most_mebibytes;
  std::string (*text_of)(std::string_view bytes);
};

template <auto Read>
std::string as_list(std::string_view bytes) {
  return format_color_list(Read(bytes));
}

std::string as_picture(std::string_view bytes) {
  return format_palette_picture(palette_files::read_picture(bytes));
}

constexpr auto palette_formats = std::to_array<PaletteFormat>({
    {".map", 1, as_list<palette_files::read_fractint_map>},
    {".ggr", 1, as_list<palette_files::read_gimp_gradient>},
    {".csv", 1, as_list<palette_files::read_color_table>},
    {".tsv", 1, as_list<palette_files::read_color_table>},
    {".txt", 1, as_list<palette_files::read_color_table>},
    {".png", 128, as_picture},
    {".jpg", 128, as_picture},
    {".jpeg", 128, as_picture},
});

const PaletteFormat& format_of(const std::filesystem::path& path) {
  std::vector<std::string_view> known;
  for (const PaletteFormat& format : palette_formats) {
    if (lower_case(path.extension().string()) == format.extension) return format;
    known.push_back(format.extension);
  }
  throw BadInput(fmt::format("a palette's file must end in one of {}", fmt::join(known, ", ")));
}

/// It reads in blocks, because a pipe does not tell its size.
std::string bytes_of(const std::filesystem::path& path, std::size_t most_mebibytes) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (std::string block(1 << 16, '\0'); file.good();) {
    file.read(block.data(), std::ssize(block));
    bytes.append(block, 0, file.gcount());
    if (bytes.size() > most_mebibytes << 20) {
      throw BadInput(fmt::format("is larger than {} MiB, which is the limit", most_mebibytes));
    }
  }
  if (!file.eof()) {
    throw BadInput(fmt::format("cannot be read: {}", std::generic_category().message(errno)));
  }
  return bytes;
}

}  // namespace

std::optional<std::filesystem::path> palette_path(std::string_view value) {
  const PaletteText text(value);
  if (text.form != PaletteForm::path) return {};
  return text.body;
}

std::string with_palette_file_read(std::string_view value) {
  const std::optional<std::filesystem::path> path = palette_path(value);
  if (!path) return std::string(value);
  try {
    const PaletteFormat& format = format_of(*path);
    std::string colors = format.text_of(bytes_of(*path, format.most_mebibytes));
    if (PaletteText(value).is_reversed) colors += reversed_suffix;
    return colors;
  } catch (const BadInput& error) {
    throw InvalidSetting("palette", value, error.what());
  }
}

}  // namespace chaosmap
