// The input is a PNG. Few mutations survive a checksum, so it is also tried as the data of a sound
// text chunk, and as a recipe to be carried.

#include "graphics/png_recipe.h"

#include <sstream>
#include <string>

#include "fuzz/fuzz.h"
#include "graphics/png_chunk.h"

namespace chaosmap::fuzz {
namespace {

/// Small, so that inputs reach it.
constexpr std::size_t limit = 1000;

std::optional<std::string> recipe_in(std::string_view png) {
  std::istringstream stream{std::string(png)};
  const auto recipe = unless_refused([&] { return read_png_recipe(stream, "png", limit); });
  require(!recipe || recipe->size() <= 2 * limit);  // Latin-1 may double as UTF-8.
  return recipe;
}

std::string png_with(const std::string& chunk) {
  return std::string(png_signature) + chunk + png_chunk("IEND", "");
}

}  // namespace

void check(std::string_view input) {
  recipe_in(input);
  for (const char* type : {"tEXt", "zTXt", "iTXt"}) {
    recipe_in(png_with(png_chunk(type, std::string("chaosmap").append(1, '\0').append(input))));
  }
  const auto carried = recipe_in(png_with(png_recipe_chunk(input)));
  require(input.size() <= limit ? carried == input : !carried);
}

}  // namespace chaosmap::fuzz
