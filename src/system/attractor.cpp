#include "system/attractor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <locale>
#include <optional>
#include <sstream>

#include "base/errors.h"

namespace chaosmap {
namespace {

constexpr std::string_view no_attractors = "none";

std::optional<Attractor> read_attractor(const std::string& text, std::size_t coordinates,
                                        std::size_t angles) {
  std::istringstream words(text);
  words.imbue(std::locale::classic());
  Attractor attractor;
  std::string word;
  if (!(words >> word) || word != "at") return {};
  do {
    for (double& number : attractor.points.emplace_back(2 * coordinates)) words >> number;
  } while (words >> word && word == "/");
  if (angles > 0) {
    if (word != "winding") return {};
    attractor.winding.resize(angles);
    for (int& turns : attractor.winding) words >> turns;
    words >> word;
  }
  words >> attractor.position_radius >> attractor.rate_radius;
  if (!words || word != "within" || words >> word) return {};
  if (std::min(attractor.position_radius, attractor.rate_radius) < 1e-15) return {};
  return attractor;
}

}  // namespace

std::string format_attractors(std::span<const Attractor> attractors) {
  std::vector<std::string> texts;
  for (const auto& [points, winding, position_radius, rate_radius] : attractors) {
    std::string& text = texts.emplace_back();
    for (const std::vector<double>& point : points) {
      text += fmt::format("{} {:.10g} ", text.empty() ? "at" : "/", fmt::join(point, " "));
    }
    if (!winding.empty()) text += fmt::format("winding {} ", fmt::join(winding, " "));
    text += fmt::format("within {:.2g} {:.2g}", position_radius, rate_radius);
  }
  return texts.empty() ? std::string(no_attractors) : fmt::to_string(fmt::join(texts, "; "));
}

std::vector<Attractor> parse_attractors(std::string_view text, std::size_t coordinates,
                                        std::size_t angles) {
  std::vector<Attractor> attractors;
  if (text == no_attractors) return attractors;
  std::size_t points = 0;
  std::istringstream list{std::string(text)};
  for (std::string item; std::getline(list, item, ';');) {
    const std::optional<Attractor> attractor = read_attractor(item, coordinates, angles);
    if (!attractor) {
      throw InvalidSetting(
          "attractors", item,
          fmt::format("expected at, the {} coordinates and rates of each point with / between "
                      "points, {}within, and a radius for the coordinates and one for the rates",
                      2 * coordinates, angles > 0 ? "winding, each angle's turns, " : ""));
    }
    attractors.push_back(*attractor);
    points += attractor->points.size();
  }
  if (attractors.empty()) throw InvalidSetting("attractors", text, "is empty; use auto");
  if (attractors.size() > max_attractors || points > max_attractor_points) {
    throw InvalidSetting(
        "attractors", text,
        fmt::format("has {} attractors with {} points, and the limits are {} and {}",
                    attractors.size(), points, max_attractors, max_attractor_points));
  }
  return attractors;
}

std::string attractor_name(const Attractor& attractor, bool is_driven) {
  const std::span first(attractor.points.front());
  const auto listed = [&](std::span<const double> numbers) {
    // Attractors are further apart than their radii, so these digits tell them apart.
    const double largest =
        std::abs(std::ranges::max(numbers, {}, [](double x) { return std::abs(x); }));
    const int digits =
        static_cast<int>(std::log10(std::max(largest / attractor.position_radius, 100.0))) + 1;
    return fmt::format("({:.{}g})", fmt::join(numbers, ", "), digits);
  };
  if (!is_driven) return "at rest at " + listed(first.first(first.size() / 2));
  std::string name = fmt::format("period {} at {}", attractor.points.size(), listed(first));
  if (std::ranges::any_of(attractor.winding, [](int turns) { return turns != 0; })) {
    name += fmt::format(", winding {}", fmt::join(attractor.winding, " and "));
  }
  return name;
}

}  // namespace chaosmap
