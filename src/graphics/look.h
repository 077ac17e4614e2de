// What a recipe says of any figure: its theme, its title, and the unit of its angles.
#pragma once

#include <optional>
#include <string>

namespace chaosmap {

class Recipe;
struct Setting;

enum class Tone { dark, light };

struct Look {
  std::optional<Tone> tone;          ///< With none, charts are light and a map's margins dark.
  std::optional<std::string> title;  ///< In place of the figure's own.
  bool degrees = false;
};

/// Whether it is one of the settings that `look_of` reads.
bool is_of_look(const Setting& setting);

Look look_of(const Recipe& recipe);

/// The title of an axis of angles, such as "θ (rad)", for labels in degrees.
std::string title_in_degrees(std::string title);

}  // namespace chaosmap
