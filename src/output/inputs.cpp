#include "output/inputs.h"

#include <fmt/format.h>

#include <fstream>
#include <optional>
#include <string>
#include <system_error>

#include "base/errors.h"
#include "base/same_file.h"
#include "graphics/deep_zoom.h"
#include "graphics/png_chunk.h"
#include "graphics/png_recipe.h"
#include "graphics/tiff.h"
#include "output/extension.h"
#include "store/store.h"

namespace chaosmap {
namespace {

bool holds_a_png(const std::filesystem::path& file) {
  std::string start(png_signature.size(), '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return is_png(start);
}

/// A picture must not take the place of values, nor values that of a picture.
bool holds_a_tiff_like(const Output& output, const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  const std::optional<TiffFacts> facts = inspect_tiff(stream);
  return facts && facts->has_floats == (output.setting == "data");
}

}  // namespace

void check_not_input(const Output& output, const std::filesystem::path& input) {
  // A pipe or a terminal loses nothing, and reading will say what is wrong with anything else.
  std::error_code absent;
  const bool is_store = Store::is_store(input);
  if (!is_store && !is_regular_file(input, absent)) return;
  const bool is_pyramid = !is_store && extension_of(input) == ".dzi";

  const auto refuse = [&](std::string_view harm) {
    throw InvalidSetting(
        output.setting, output.path.string(),
        fmt::format("{} the input {}; name another output", harm, quote(input.string())));
  };
  if (lies_inside(output.path, is_pyramid ? tile_folder(input) : input)) refuse("lies inside");
  if (is_pyramid && same_file(output.path, tile_folder(input))) refuse("would overwrite");
  if (!same_file(output.path, input)) return;

  const std::string kind = extension_of(output.path);
  const bool is_of_its_kind =
      (kind == ".zarr" && is_store) || (kind == ".dzi" && is_pyramid) ||
      (kind == ".png" && holds_a_png(input)) ||
      ((kind == ".tif" || kind == ".tiff") && holds_a_tiff_like(output, input));
  if (!output.is_a_map || !is_of_its_kind) refuse("would overwrite");
}

}  // namespace chaosmap
