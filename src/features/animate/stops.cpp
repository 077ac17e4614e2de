#include "features/animate/stops.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "graphics/palette_files/palette_file.h"
#include "output/recipe_file.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

/// A word with no `=` goes on with the value before it, as in `center=2.2, -1.1`.
Recipe inline_settings(const std::string& text, Recipe recipe) {
  std::vector<std::pair<std::string, std::string>> settings;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    if (equals != std::string::npos && equals > 0) {
      settings.emplace_back(word.substr(0, equals), word.substr(equals + 1));
    } else if (settings.empty() || equals == 0) {
      throw BadInput("write each setting as NAME=VALUE, with no space before the =");
    } else {
      settings.back().second.append(" ").append(word);
    }
  }
  for (const auto& [name, value] : settings) {
    const Setting* const setting = recipe.schema()->lookup(name);
    recipe.set((setting != nullptr ? *setting : recipe.schema()->find_own_first(name)).name,
               name == "palette" ? with_palette_file_read(value) : value);
  }
  return recipe;
}

Recipe named_preset(const std::string& text, Recipe recipe) {
  std::vector<std::string> names;
  for (const Preset& preset : recipe.schema()->system().presets) names.emplace_back(preset.name);
  if (std::ranges::count(names, normalized(text)) == 0) {
    const auto guess = closest(text, names);
    throw BadInput(fmt::format("is no file, and no preset; {}",
                               guess ? fmt::format("did you mean {}?", *guess)
                                     : "give a chaosmap PNG, TOML file or store, or settings such "
                                       "as 'center=2,-1 span=0.1'"));
  }
  recipe.set("preset", text);
  return recipe;
}

}  // namespace

Recipe read_stop(const std::string& text, const Recipe& base) {
  Recipe recipe = base;
  if (std::error_code absent; std::filesystem::exists(text, absent)) {
    Recipe loaded = load_recipe(text, base.schema());
    if (loaded.schema() != base.schema() || base.schema()->table() == nullptr) return loaded;
    recipe.override_with(loaded);
    return recipe;
  }
  try {
    const bool has_settings = text.find('=') != std::string::npos;
    recipe.override_with((has_settings ? inline_settings : named_preset)(text, base.blank()));
  } catch (const BadInput& error) {
    throw InvalidSetting("stop", text, error.what());
  }
  return recipe;
}

}  // namespace chaosmap
