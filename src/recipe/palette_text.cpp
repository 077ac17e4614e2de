#include "recipe/palette_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "recipe/number.h"
#include "recipe/text.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

constexpr std::string_view picture_prefix = "picture:";

constexpr auto color_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"black", "#000000"},  {"blue", "#0000ff"},   {"brown", "#a52a2a"},     {"crimson", "#dc143c"},
    {"cyan", "#00ffff"},   {"gold", "#ffd700"},   {"gray", "#808080"},      {"green", "#008000"},
    {"grey", "#808080"},   {"indigo", "#4b0082"}, {"ivory", "#fffff0"},     {"lime", "#00ff00"},
    {"maroon", "#800000"}, {"navy", "#000080"},   {"magenta", "#ff00ff"},   {"olive", "#808000"},
    {"orange", "#ffa500"}, {"pink", "#ffc0cb"},   {"purple", "#800080"},    {"red", "#ff0000"},
    {"silver", "#c0c0c0"}, {"teal", "#008080"},   {"transparent", "#0000"}, {"violet", "#ee82ee"},
    {"white", "#ffffff"},  {"yellow", "#ffff00"},
});

/// Three or four channels, of one or two digits each.
std::optional<Rgba> color_of_digits(std::string_view digits) {
  const std::size_t each = digits.size() > 4 ? 2 : 1;
  if (digits.size() != 3 * each && digits.size() != 4 * each) return {};
  Rgba color{0, 0, 0, 255};
  for (std::size_t i = 0; i * each < digits.size(); ++i) {
    const char* const first = &digits[i * each];
    if (std::from_chars(first, first + each, color[i], 16).ptr != first + each) return {};
    if (each == 1) color[i] *= 0x11;
  }
  return color;
}

bool is_opaque(const Rgba& color) { return color[3] == 255; }

std::string digits_of(const Rgba& color, bool with_opacity) {
  const auto [r, g, b, alpha] = color;
  return fmt::format("{:02x}{:02x}{:02x}{:02x}", r, g, b, alpha).substr(0, with_opacity ? 8 : 6);
}

ListedColor parse_listed_color(std::string_view item) {
  const std::size_t end = item.find_first_of("@: ");
  const Rgba color = parse_color(item.substr(0, end));
  if (end == std::string_view::npos) return {color};
  std::string_view number = trim(item.substr(end));
  if (number.starts_with('@') || number.starts_with(':')) number.remove_prefix(1);
  try {
    const double position = parse_number(number);
    if (position >= 0 && position <= 1) return {color, position};
  } catch (const BadValue&) {  // NOLINT(bugprone-empty-catch): the advice below says more.
  }
  throw BadValue(fmt::format(
      "{} is no position from 0 to 1; write a list as #000000,#c82800@0.3,#ffffc8", quote(number)));
}

bool has_extension(std::string_view text) {
  const std::size_t dot = text.rfind('.');
  return dot != std::string_view::npos && dot + 1 < text.size() && is_letter(text[dot + 1]) &&
         std::ranges::all_of(text.substr(dot + 1), is_letter);
}

PaletteForm form_of(std::string_view text) {
  if (text.starts_with(picture_prefix)) return PaletteForm::picture;
  if (has_extension(text)) return PaletteForm::path;
  const bool is_list = text.find_first_of("#,") != std::string_view::npos;
  return is_list ? PaletteForm::list : PaletteForm::name;
}

}  // namespace

std::optional<Rgba> color_in(std::string_view text) {
  const std::string word = lower_case(trim(text));
  const auto* const named =
      std::ranges::find(color_names, word, [](const auto& entry) { return entry.first; });
  const std::string_view code = named != color_names.end() ? named->second : word;
  if (code.starts_with('#')) return color_of_digits(code.substr(1));
  // Three bare digits are more likely a channel, as in 255,128,100.
  return code.size() > 4 ? color_of_digits(code) : std::nullopt;
}

Rgba parse_color(std::string_view text) {
  if (const std::optional<Rgba> color = color_in(text)) return *color;
  if (trim(text).empty()) {
    throw BadValue("a colour is missing; a # may begin a comment, so put quotes round the value");
  }
  throw BadValue(
      fmt::format("{} is no colour; write #rrggbb, #rrggbbaa, #rgb or transparent", quote(text)));
}

std::string format_color(Rgba color) {
  return color == Rgba{} ? "transparent" : fmt::format("#{}", digits_of(color, !is_opaque(color)));
}

ColorList parse_color_list(std::string_view text) {
  const std::vector<std::string_view> items = items_of(text);
  if (items.size() > max_listed_colors) {
    throw BadValue(fmt::format("has more than {} colours, which is the limit", max_listed_colors));
  }
  ColorList list;
  double reached = 0;
  for (const std::string_view item : items) {
    const double position = list.emplace_back(parse_listed_color(item)).position.value_or(reached);
    if (position < reached) {
      throw BadValue(fmt::format("{} lies before the colour that it follows; list them in order",
                                 quote(item)));
    }
    reached = position;
  }
  if (list.size() < 2) throw BadValue("needs two colours or more, with commas between them");
  return list;
}

std::string format_color_list(const ColorList& list) {
  std::string text;
  for (const auto& [color, position] : list) {
    text += fmt::format("{}{}", text.empty() ? "" : ",", format_color(color));
    // Six places are finer than any table of colours, and 1 - 0.7 stays as short as 0.3.
    if (position) text += fmt::format("@{}", std::abs(std::round(*position * 1e6)) / 1e6);
  }
  return text;
}

PalettePicture parse_palette_picture(std::string_view text) {
  constexpr std::string_view damaged = "its pixels are damaged; give --palette the picture again";
  text.remove_prefix(std::min(picture_prefix.size(), text.size()));
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) throw BadValue(std::string(damaged));
  PalettePicture picture{parse_size(text.substr(0, colon))};
  if (std::max(picture.size.width, picture.size.height) > max_palette_side) {
    throw BadValue(fmt::format("has more than {} pixels a side", max_palette_side));
  }
  const std::string_view digits = text.substr(colon + 1);
  const auto count = static_cast<std::size_t>(picture.size.width) * picture.size.height;
  const std::size_t each = digits.size() == 8 * count ? 8 : 6;
  if (digits.size() != each * count) throw BadValue(std::string(damaged));
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<Rgba> pixel = color_of_digits(digits.substr(i * each, each));
    if (!pixel) throw BadValue(std::string(damaged));
    picture.pixels.push_back(*pixel);
  }
  return picture;
}

std::string format_palette_picture(const PalettePicture& picture) {
  const bool with_opacity = !std::ranges::all_of(picture.pixels, is_opaque);
  std::string text =
      fmt::format("{}{}x{}:", picture_prefix, picture.size.width, picture.size.height);
  for (const Rgba& pixel : picture.pixels) text += digits_of(pixel, with_opacity);
  return text;
}

PaletteText::PaletteText(std::string_view text)
    : body(trim(text)),
      is_reversed(body.size() > reversed_suffix.size() &&
                  lower_case(body.substr(body.size() - reversed_suffix.size())) ==
                      reversed_suffix) {
  if (is_reversed) body.remove_suffix(reversed_suffix.size());
  form = form_of(body);
}

std::string canonical_colors(const PaletteText& text) {
  if (text.form == PaletteForm::path) {
    throw BadValue(
        "is a path, and a recipe holds only colours; give the file to --palette, which puts its "
        "colours in the recipe");
  }
  if (text.form == PaletteForm::picture) {
    PalettePicture picture = parse_palette_picture(text.body);
    if (text.is_reversed) std::ranges::reverse(picture.pixels);
    return format_palette_picture(picture);
  }
  ColorList list = parse_color_list(text.body);
  if (text.is_reversed) {
    std::ranges::reverse(list);
    for (auto& [color, position] : list) {
      if (position) position = 1 - *position;
    }
  }
  return format_color_list(list);
}

}  // namespace chaosmap
