#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace chaosmap {

class Recipe;

/// A setting's canonical text, or a rule that works it out from the rest of the recipe.
using Formula = std::string (*)(const Recipe&);
using TextOrFormula = std::variant<std::string, Formula>;

/// Several settings under one name.
struct Preset {
  struct Entry {
    std::string_view setting;
    TextOrFormula value;
  };

  std::string_view name;
  std::string_view description;
  std::vector<Entry> entries;
};

std::span<const Preset> all_presets();

}  // namespace chaosmap
