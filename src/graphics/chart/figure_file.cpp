#include "graphics/chart/figure_file.h"

#include <fmt/core.h>

#include "base/errors.h"
#include "base/unicode.h"
#include "graphics/chart/page.h"
#include "graphics/encode.h"
#include "graphics/font.h"
#include "recipe/text.h"

namespace chaosmap::chart {
namespace {

/// Escapes markup, and replaces the characters that XML forbids.
std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : to_utf8(text, "UTF-8")) {
    if (c == '&' || c == '<' || c == '>') {
      xml += fmt::format("&#{};", int{c});
    } else {
      xml += static_cast<unsigned char>(c) < ' ' ? "\ufffd" : std::string(1, c);
    }
  }
  return replace_all(replace_all(xml, "\ufffe", "\ufffd"), "\uffff", "\ufffd");
}

std::string hex(Rgb color) { return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b); }

std::string_view text_anchor(Align align) {
  if (align == Align::start) return "start";
  return align == Align::middle ? "middle" : "end";
}

/// Writes each mark as one element.
class Svg final : public Surface {
 public:
  explicit Svg(OutputFile& file) : file_(file) {}

  void begin(Size size) {
    print(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
          R"(viewBox="0 0 {0} {1}" font-family="DejaVu Sans, Verdana, sans-serif" )"
          R"(xml:space="preserve">)",
          size.width, size.height);
  }

  void end() { print("</svg>"); }

  void fill(const Rect& rect, Rgb color) override {
    print(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>)", rect.left, rect.top,
          rect.width, rect.height, hex(color));
  }

  void line(Point from, Point to, double thickness, Rgb color) override {
    print(R"(<path d="M{:g} {:g} {:g} {:g}" stroke-width="{:g}" stroke="{}"/>)", from.x, from.y,
          to.x, to.y, thickness, hex(color));
  }

  void stroke(std::span<const Path> paths, double thickness, Rgb color) override {
    if (paths.empty()) return;
    print(R"(<path fill="none" stroke="{}" stroke-width="{:.2f}" )"
          R"(stroke-linecap="round" stroke-linejoin="round" d=")",
          hex(color), thickness);
    for (const Path& path : paths) {
      print("M");
      for (const Point point : path) print("{:.2f} {:.2f}", point.x, point.y);
      // Some viewers skip a path of no length.
      if (path.size() == 1) print("h.01");
    }
    print("\"/>");
  }

  void text(Point anchor, std::string_view text, const TextStyle& style) override {
    if (text.empty()) return;
    const double baseline = anchor.y + cap_height * style.size / 2;
    const std::string turn =
        style.upward ? fmt::format(" transform=\"rotate(-90 {:.1f} {:.1f})\"", anchor.x, anchor.y)
                     : "";
    print(R"(<text x="{:.1f}" y="{:.1f}" font-size="{:g}" fill="{}" text-anchor="{}"{}>{}</text>)",
          anchor.x, baseline, style.size, hex(style.color), text_anchor(style.align), turn,
          escaped(text));
  }

 private:
  /// One line. Unlike streams and printf, fmt writes a decimal point in every locale.
  template <class... Values>
  void print(fmt::format_string<const Values&...> format, const Values&... values) {
    file_.write(fmt::format(format, values...) + '\n');
  }

  OutputFile& file_;
};

void write_svg(OutputFile& file, const Page& page) {
  Svg svg(file);
  svg.begin(page.size());
  page.draw(svg);
  svg.end();
}

void write_png(OutputFile& file, const Page& page) {
  Image image(page.size());
  Canvas canvas(image);
  page.draw(canvas);
  write_picture(file, PictureFormat::png, image, /*recipe=*/"");
}

bool names_svg(const std::filesystem::path& path) {
  const std::string name = lower_case(path.filename().string());
  if (name.ends_with(".svg")) return true;
  if (name.ends_with(".png")) return false;
  throw InvalidSetting("output", path.string(), "a figure's name must end in .png or .svg");
}

}  // namespace

FigureFile::FigureFile(const std::filesystem::path& path) : svg_(names_svg(path)), file_(path) {}

void FigureFile::write(const Figure& figure) {
  (svg_ ? write_svg : write_png)(file_, Page(figure));
  file_.finish();
}

}  // namespace chaosmap::chart
