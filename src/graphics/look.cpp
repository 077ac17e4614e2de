#include "graphics/look.h"

#include <cstddef>
#include <string_view>

#include "recipe/recipe.h"

namespace chaosmap {

bool is_of_look(const Setting& setting) {
  return setting.name == "theme" || setting.name == "title" || setting.name == "degrees";
}

Look look_of(const Recipe& recipe) {
  Look look{.degrees = recipe.flag("degrees")};
  if (recipe.has("theme")) look.tone = recipe.choice<Tone>("theme");
  if (recipe.has("title")) look.title = recipe.text("title");
  return look;
}

std::string title_in_degrees(std::string title) {
  constexpr std::string_view bracketed = "(rad";
  if (const std::size_t at = title.rfind(bracketed); at != std::string::npos) {
    return title.replace(at, bracketed.size(), "(deg");
  }
  if (title == "rad" || title.starts_with("rad,")) return "deg" + title.substr(3);
  return title.empty() ? "deg" : title + " (deg)";
}

}  // namespace chaosmap
