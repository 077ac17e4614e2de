#include "system/lagrangian/gallery.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/errors.h"
#include "recipe/text.h"

namespace chaosmap::lagrangian {
namespace {

std::string chain_name(int links) { return fmt::format("chain-{}", links); }

std::string name_of(const GalleryFile& file) {
  return std::string(file.name.substr(0, file.name.rfind('.')));
}

/// The pattern for each link from `first` on, with {i} for its number and {h} for the one above.
std::string for_links(int first, int links, std::string_view pattern, std::string_view separator) {
  std::vector<std::string> parts;
  for (int i = first; i <= links; ++i) {
    parts.push_back(fmt::format(fmt::runtime(pattern), fmt::arg("i", i), fmt::arg("h", i - 1)));
  }
  return fmt::to_string(fmt::join(parts, separator));
}

std::string chain_text(int links) {
  const auto each = [&](std::string_view pattern, std::string_view separator) {
    return for_links(1, links, pattern, separator);
  };
  // A lone link has no second angle for the y axis, so that is its rate.
  const std::string_view view = links == 1 ? "y-range = \"-8:8\"\n\n" : "";
  return fmt::format(
      fmt::runtime(R"-(# A chain of {links} hinged link{s}, on a pivot that may be shaken
{view}[system]
name = "Chain of {links} link{s}"
# Each angle is from straight down.
coordinates = [{angles}]
angles = [{angles}]
lagrangian = "{lagrangian}"
dissipation = "damping1/2*theta1_dot^2{friction}"
draw = [["x0", "y0"], {points}]

# A link has a mass, a length, a centre of mass so far from its joint, a moment of inertia about
# that centre, and friction in its joint.
[system.parameters]
{parameters}g = 9.81
drive_x = 0
drive_y = 0
drive_frequency = 0
drive_phase = 0

# The pivot is at (x0, y0). Link 1 ends at (x1, y1), and has its centre of mass at (cx1, cy1).
[system.let]
x0 = "drive_x*cos(drive_frequency*t + drive_phase)"
y0 = "drive_y*cos(drive_frequency*t + drive_phase)"
{let})-"),
      fmt::arg("links", links), fmt::arg("s", links == 1 ? "" : "s"), fmt::arg("view", view),
      fmt::arg("angles", each(R"("theta{i}")", ", ")), fmt::arg("lagrangian", each("L{i}", " + ")),
      fmt::arg("friction",
               for_links(2, links, " + damping{i}/2*(theta{i}_dot - theta{h}_dot)^2", "")),
      fmt::arg("points", each(R"(["x{i}", "y{i}"])", ", ")),
      fmt::arg("parameters",
               each("m{i} = 1\nl{i} = 1\ncom{i} = \"l{i}\"\ninertia{i} = 0\ndamping{i} = 0\n", "")),
      fmt::arg("let", each(R"-(x{i} = "x{h} + l{i}*sin(theta{i})"
y{i} = "y{h} - l{i}*cos(theta{i})"
cx{i} = "x{h} + com{i}*sin(theta{i})"
cy{i} = "y{h} - com{i}*cos(theta{i})"
L{i} = "m{i}/2*(cx{i}_dot^2 + cy{i}_dot^2) + inertia{i}/2*theta{i}_dot^2 - m{i}*g*cy{i}"
)-",
                           "")));
}

}  // namespace

std::vector<GalleryEntry> gallery_entries() {
  std::vector<GalleryEntry> entries{
      {"chain-N", fmt::format("A chain of N hinged links, for N from 1 to {}, on a pivot that may "
                              "be shaken",
                              max_chain_links)}};
  for (const GalleryFile& file : gallery_files()) {
    const std::string_view comment = file.text.substr(1, file.text.find('\n'));
    entries.push_back({name_of(file), std::string(trim(comment))});
  }
  return entries;
}

std::vector<std::string> gallery_names() {
  std::vector<std::string> names;
  for (int links = 1; links <= max_chain_links; ++links) names.push_back(chain_name(links));
  for (const GalleryFile& file : gallery_files()) names.push_back(name_of(file));
  return names;
}

bool is_in_gallery(std::string_view name) { return std::ranges::count(gallery_names(), name) > 0; }

std::string gallery_text(std::string_view name) {
  for (int links = 1; links <= max_chain_links; ++links) {
    if (name == chain_name(links)) return chain_text(links);
  }
  for (const GalleryFile& file : gallery_files()) {
    if (name == name_of(file)) return std::string(file.text);
  }
  std::string advice = "chaosmap systems lists those";
  if (name.starts_with("chain")) {
    advice = fmt::format("its chains are chain-1 to chain-{}", max_chain_links);
  } else if (const auto guess = closest(name, gallery_names())) {
    advice = fmt::format("did you mean {}?", *guess);
  }
  throw InvalidSetting("system", name, "is not in the gallery, nor a file for --system; " + advice);
}

}  // namespace chaosmap::lagrangian
