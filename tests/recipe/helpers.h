#pragma once

#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "recipe/recipe.h"
#include "support/schema.h"

namespace chaosmap::test {

inline Recipe recipe_of(
    std::initializer_list<std::pair<std::string_view, std::string_view>> settings) {
  Recipe recipe = blank_recipe();
  for (const auto& [key, value] : settings) recipe.set(key, value);
  return recipe;
}

inline Recipe layered(Recipe lower, const Recipe& upper) {
  lower.override_with(upper);
  return lower;
}

/// The message with which the call is refused, or "accepted".
template <class Function, class... Arguments>
std::string refusal(Function function, const Arguments&... arguments) {
  try {
    function(arguments...);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "accepted";
}

/// Seeded choices that are the same with every standard library, which its distributions are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t bound) { return bits() % bound; }

  std::string_view pick(std::initializer_list<std::string_view> words) {
    return words.begin()[below(words.size())];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace chaosmap::test
