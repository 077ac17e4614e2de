#include "graphics/pyramid_page.h"

#include <fmt/format.h>

#include <fstream>
#include <system_error>

#include "graphics/deep_zoom.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

constexpr std::string_view page_mark = R"(<meta name="generator" content="chaosmap">)";

/// A file's name may hold any bytes. This way none is markup, a placeholder or a URL's syntax.
std::string percent_encoded(const std::filesystem::path& name) {
  std::string text;
  for (const char c : name.native()) {
    const bool is_plain = is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-';
    text += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return text;
}

}  // namespace

std::filesystem::path page_path(const std::filesystem::path& dzi) {
  const std::string& name = dzi.native();
  return name.substr(0, name.rfind('.')) + ".html";
}

bool has_foreign_page(const std::filesystem::path& dzi) {
  std::error_code absent;
  const std::filesystem::file_status status = symlink_status(page_path(dzi), absent);
  if (!is_regular_file(status)) return exists(status);
  std::string start(512, '\0');
  std::ifstream(page_path(dzi), std::ios::binary).read(start.data(), std::ssize(start));
  return start.find(page_mark) == std::string::npos;
}

std::string pyramid_page(const std::filesystem::path& dzi, Size size) {
  const std::string facts = fmt::format(
      R"(data-tiles="{}" data-width="{}" data-height="{}" data-tile-size="{}" data-overlap="{}")",
      percent_encoded(tile_folder(dzi).filename()), size.width, size.height, pyramid_tile_size,
      pyramid_overlap);
  const std::span files = viewer_files();
  // A browser loads no module from the disk, so the script goes inside the page.
  return replace_all(replace_all(files[0].text, "data-pyramid", facts), R"( src="viewer.js">)",
                     fmt::format(">\n{}", files[1].text));
}

}  // namespace chaosmap
