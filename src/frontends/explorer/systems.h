// The systems that addresses name: the one that is built in, the gallery's, and texts.
#pragma once

#include <memory>
#include <string>

#include "frontends/explorer/cache.h"
#include "recipe/recipe.h"

namespace chaosmap::explorer {

// The limits on a system that comes in a request. The compiler has its own on the equations.
inline constexpr std::size_t most_system_bytes = 8 << 10;
inline constexpr std::size_t most_system_coordinates = 16;

struct SystemSource {
  /// What an address has for `system`. If this is empty, the address leaves that field out.
  std::string field;
  std::string name;  ///< Empty unless it is built in or from the gallery.
  std::string text;  ///< For the editor.
  /// The settings that lie beneath an address's, as those of --system do. Its axes have ranges.
  Recipe base;
  bool has_settings = false;  ///< Whether any of those are in the text.
};
using SharedSource = std::shared_ptr<const SystemSource>;

/// Any thread may use it. It never reads a file.
class Systems {
 public:
  /// `start` has the system that the explorer was started with, to which no limit applies.
  explicit Systems(const Recipe& start);

  const SharedSource& first() const { return first_; }

  /// For the text of a `system` field. Throws BadInput.
  SharedSource named(const std::string& field);

  /// For a recipe that was read from a file. Throws BadInput.
  SharedSource of(const Schema& schema);

 private:
  Cache<const SystemSource> known_{16};
  SharedSource built_in_, first_;
};

}  // namespace chaosmap::explorer
