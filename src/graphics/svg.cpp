#include "graphics/svg.h"

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/unicode.h"
#include "graphics/font.h"
#include "graphics/png_encoder.h"
#include "recipe/text.h"

namespace chaosmap {
namespace {

constexpr std::string_view recipe_tag = R"(<metadata id="chaosmap">)";

/// Escapes markup, and replaces the characters that XML forbids.
std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : to_utf8(text, "UTF-8")) {
    if (c == '&' || c == '<' || c == '>') {
      xml += fmt::format("&#{};", int{c});
    } else {
      xml += static_cast<unsigned char>(c) < ' ' && c != '\n' ? "\ufffd" : std::string(1, c);
    }
  }
  return replace_all(replace_all(xml, "\ufffe", "\ufffd"), "\uffff", "\ufffd");
}

std::string hex(Rgb color) { return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); }

std::string_view text_anchor(Align align) {
  if (align == Align::start) return "start";
  return align == Align::middle ? "middle" : "end";
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    std::uint32_t word = 0;
    for (const char byte : group) word = word << 8 | static_cast<unsigned char>(byte);
    word <<= 8 * (3 - group.size());
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? digits[word >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

/// One line. Unlike streams and printf, fmt writes a decimal point in every locale.
template <class... Values>
void write_line(OutputFile& file, fmt::format_string<const Values&...> format,
                const Values&... values) {
  file.write(fmt::format(format, values...) + '\n');
}

}  // namespace

Svg::Svg(OutputFile& file, Size size, std::string_view recipe, std::optional<double> dpi)
    : file_(file) {
  const auto length = [&](int pixels) {
    return dpi ? fmt::format("{:.6f}in", pixels / *dpi) : fmt::to_string(pixels);
  };
  write_line(file_,
             R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" )"
             R"(viewBox="0 0 {} {}" font-family="DejaVu Sans, Verdana, sans-serif" )"
             R"(xml:space="preserve">)",
             length(size.width), length(size.height), size.width, size.height);
  if (!recipe.empty()) write_line(file_, "{}{}</metadata>", recipe_tag, escaped(recipe));
}

void Svg::end() { write_line(file_, "</svg>"); }

void Svg::fill(const Rect& rect, Rgb color) {
  write_line(file_, R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)", rect.left,
             rect.top, rect.width, rect.height, hex(color));
}

void Svg::line(Point from, Point to, double thickness, Rgb color) {
  write_line(file_, R"(<path d="M{:g} {:g} {:g} {:g}" stroke-width="{:g}" stroke="{}"/>)", from.x,
             from.y, to.x, to.y, thickness, hex(color));
}

void Svg::stroke(std::span<const Path> paths, double thickness, Rgb color) {
  if (paths.empty()) return;
  write_line(file_,
             R"(<path fill="none" stroke="{}" stroke-width="{:.2f}" )"
             R"(stroke-linecap="round" stroke-linejoin="round" d=")",
             hex(color), thickness);
  for (const Path& path : paths) {
    write_line(file_, "M");
    for (const Point point : path) write_line(file_, "{:.2f} {:.2f}", point.x, point.y);
    // Some viewers skip a path of no length.
    if (path.size() == 1) write_line(file_, "h.01");
  }
  write_line(file_, "\"/>");
}

void Svg::text(Point anchor, std::string_view text, const TextStyle& style) {
  if (text.empty()) return;
  const double baseline = anchor.y + cap_height * style.size / 2;
  const std::string turn =
      style.upward ? fmt::format(" transform=\"rotate(-90 {:.1f} {:.1f})\"", anchor.x, anchor.y)
                   : "";
  write_line(
      file_,
      R"(<text x="{:.1f}" y="{:.1f}" font-size="{:g}" fill="{}" text-anchor="{}"{}>{}</text>)",
      anchor.x, baseline, style.size, hex(style.color), text_anchor(style.align), turn,
      escaped(text));
}

void Svg::picture(const Rect& rect, Size pixels, const RowSource& read) {
  picture(rect, pixels, {}, [&](int y, std::span<std::byte> row) {
    read(y, {reinterpret_cast<Rgb*>(row.data()), row.size() / sizeof(Rgb)});
  });
}

void Svg::picture(const Rect& rect, Size pixels, PixelFormat format, const PixelSource& read) {
  // A map's pixels are its data, and stay sharp when it is enlarged. The attribute is for readers
  // of SVG 1.1, and the style for browsers.
  const bool is_sharp = pixels == Size{rect.width, rect.height};
  file_.write(fmt::format(
      R"(<image xmlns:xlink="http://www.w3.org/1999/xlink" x="{}" y="{}" width="{}" height="{}" )"
      R"({}xlink:href="data:image/png;base64,)",
      rect.left, rect.top, rect.width, rect.height,
      is_sharp ? R"(image-rendering="optimizeSpeed" style="image-rendering:pixelated" )" : ""));

  std::string waiting;  // Base64 takes three bytes at a time.
  const auto write = [&](std::string_view bytes) {
    waiting += bytes;
    const std::size_t whole = waiting.size() / 3 * 3;
    file_.write(base64(std::string_view(waiting).substr(0, whole)));
    waiting.erase(0, whole);
  };
  PngEncoder png(write, {pixels, format});
  std::vector<std::byte> row(pixels.width * format.bytes());
  for (int y = 0; y < pixels.height; ++y) {
    read(y, row);
    png.add_rows(row);
  }
  write_line(file_, "{}\"/>", base64(waiting));
}

std::optional<std::string> svg_recipe(std::string_view beginning) {
  const std::size_t tag = beginning.find(recipe_tag);
  const std::size_t end = beginning.find("</metadata>", tag);
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view xml = beginning.substr(0, end).substr(tag + recipe_tag.size());
  return replace_all(replace_all(replace_all(xml, "&#60;", "<"), "&#62;", ">"), "&#38;", "&");
}

}  // namespace chaosmap
