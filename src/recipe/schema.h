// The table of settings that a recipe may have: those common to all systems, and one system's own.
// Flags, help, recipe files, Python's keywords and the explorer's controls all come from it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "integrate/maps.h"
#include "numbers/wide.h"
#include "recipe/settings.h"
#include "recipe/system_table.h"

namespace chaosmap {

class Recipe;
class Schema;
class System;
struct Scope;

using SharedSchema = std::shared_ptr<const Schema>;

/// A setting's canonical text, or a rule that works it out from the rest of the recipe.
using TextRule = std::string (*)(const Recipe&);
using TextOrRule = std::variant<std::string, TextRule>;

/// Several settings under one name.
struct Preset {
  struct Entry {
    std::string_view setting;
    TextOrRule value;
  };

  std::string_view name;
  std::string_view description;
  std::vector<Entry> entries;
};

/// What is known of a system before any recipe is read.
struct SystemDeclaration {
  /// It goes into each recipe's fingerprint, and so must change whenever the equations do. Only the
  /// built-in pendulum's is empty, as stored fingerprints have none.
  std::string identity;
  /// Its quantities and any other settings. The first two quantities are the default axes.
  std::vector<Setting> settings;
  std::vector<MapKind> maps;  ///< The first is the default.
  std::vector<Preset> presets;
  /// A test has shown that f32 suits the default map, so it need not wait for a pilot run.
  bool default_map_fits_f32 = false;
  /// What messages call one of many starts, and the system.
  std::string_view start_noun = "run", system_noun = "system";
  /// Any mixture of two starts' values is a start too, so the corners of a box may stand for an
  /// ensemble. That fails under constraints.
  bool starts_fill_a_box = false;
  /// Throws BadInput where the settings describe nothing that the system can compute.
  std::function<std::shared_ptr<const System>(const Recipe&, const Scope&)> make;
  /// The table that it was made from, if any. It owns the text that the settings point to.
  std::shared_ptr<const SystemTable> table;
  /// Makes the schema of a recipe that has a [system] table of its own. Throws BadInput.
  SharedSchema (*schema_for)(SystemTable) = nullptr;
};

class Schema {
 public:
  explicit Schema(SystemDeclaration system);

  const SystemDeclaration& system() const { return system_; }
  /// Null for a system that is built in.
  const SystemTable* table() const { return system_.table.get(); }

  /// In the order in which help and recipes list them.
  std::span<const Setting> settings() const { return settings_; }

  /// The setting with this name or alias, in any spelling that `normalized_key` takes. Throws
  /// BadInput if there is none, with a suggestion for a near miss.
  const Setting& find(std::string_view key) const;
  /// The same, or null.
  const Setting* lookup(std::string_view key) const;
  /// For a name that could be either a system's own or a setting's. The system's wins.
  const Setting& find_own_first(std::string_view name) const;

  /// The settings that can be axes, in the order of their quantities. Two may share a quantity.
  std::span<const Setting> quantities() const { return quantities_; }
  /// The usual setting for a quantity.
  const Setting& quantity(std::int32_t index) const;
  /// A quantity whose default is a formula, or that has none, has 1 here.
  const std::vector<Wide>& default_start() const { return default_start_; }

 private:
  std::vector<Setting> common_settings() const;
  [[noreturn]] void refuse_value(std::string_view name) const;

  SystemDeclaration system_;
  std::vector<Setting> quantities_, settings_;
  std::map<std::string_view, std::size_t> places_;  ///< Of each name in `settings_`.
  std::vector<Wide> default_start_;
};

}  // namespace chaosmap
