#include "output/recipe_file.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <optional>
#include <string>
#include <system_error>

#include "base/errors.h"
#include "base/standard_streams.h"
#include "graphics/deep_zoom.h"
#include "graphics/png_recipe.h"
#include "graphics/svg.h"
#include "graphics/tiff.h"
#include "output/extension.h"
#include "recipe/toml.h"
#include "store/store.h"
#include "system/lagrangian/gallery.h"

namespace chaosmap {
namespace {

[[noreturn]] void refuse_unreadable(const std::string& origin) {
  throw InvalidSetting("recipe", origin,
                       "cannot be read: " + std::generic_category().message(errno));
}

std::string tiff_recipe(std::istream& file, const std::string& origin) {
  const std::optional<TiffFacts> facts = inspect_tiff(file);
  if (!facts) {
    throw InvalidSetting("recipe", origin,
                         "is a damaged TIFF, or one in a pipe; name the whole file");
  }
  if (facts->recipe.empty()) {
    throw InvalidSetting("recipe", origin,
                         "is a TIFF with no recipe; only a map has one, and editors may strip it");
  }
  return facts->recipe;
}

Recipe read_system_source(std::string_view system, const SharedSchema& built_in) {
  if (system.find('\n') != std::string_view::npos) return parse_recipe(system, "system", built_in);
  std::error_code absent;
  if (!lagrangian::is_in_gallery(system) && std::filesystem::exists(system, absent)) {
    return load_recipe(system, built_in);
  }
  return parse_recipe(lagrangian::gallery_text(system), system, built_in);
}

}  // namespace

Recipe load_recipe(const std::filesystem::path& path, const SharedSchema& schema) {
  const std::string origin = path.string();
  const std::string extension = extension_of(path);
  if (extension == ".zarr" || Store::is_store(path))
    return parse_recipe(Store::open(path).header().recipe, origin, schema);
  if (names_a_closed_stream(path)) {
    throw InvalidSetting("recipe", origin, "is closed; redirect it, or name a file");
  }
  const bool is_pyramid = extension == ".dzi";
  std::ifstream file(is_pyramid ? recipe_tile(path) : path, std::ios::binary);
  if (!file) refuse_unreadable(origin);
  return read_recipe(file, origin, schema);
}

Recipe read_recipe(std::istream& file, const std::string& origin, const SharedSchema& schema) {
  // No text starts with this byte, and looking at one alone lets the file be a pipe.
  constexpr int png_first_byte = 0x89;
  if (file.peek() == png_first_byte) {
    return parse_recipe(read_png_recipe(file, origin, max_recipe_bytes), origin, schema);
  }
  std::string text(max_recipe_bytes + 1, '\0');  // One more, for the parser to see an excess.
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (file.bad()) refuse_unreadable(origin);
  text.resize(file.gcount());
  if (is_tiff(text)) return parse_recipe(tiff_recipe(file, origin), origin, schema);
  if (text.starts_with("<svg") || text.starts_with("<?xml")) {
    const std::optional<std::string> recipe = svg_recipe(text);
    if (!recipe) throw InvalidSetting("recipe", origin, "is not a map's SVG as chaosmap wrote it");
    text = *recipe;
  }
  return parse_recipe(text, origin, schema);
}

Recipe load_system(std::string_view system, const SharedSchema& built_in) {
  Recipe recipe = read_system_source(system, built_in);
  if (recipe.schema()->table() == nullptr) {
    throw InvalidSetting("system", system,
                         "has no [system] table with coordinates and a lagrangian; for settings "
                         "alone, use --recipe");
  }
  recipe.lay_beneath([](const Setting& /*setting*/) { return true; });
  return recipe;
}

std::vector<std::string> recipe_warnings(const Recipe& recipe, const std::string& origin) {
  const auto is_given = [&](const Setting& setting) { return recipe.has(setting.name); };
  if (recipe.schema()->table() != nullptr || std::ranges::any_of(recipe.settings(), is_given)) {
    return {};
  }
  return {"the recipe " + quote(origin) +
          " is empty: it has no settings, so the defaults stand; write lines such as t-max = 30"};
}

}  // namespace chaosmap
