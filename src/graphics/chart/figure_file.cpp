#include "graphics/chart/figure_file.h"

#include <string>
#include <utility>

#include "base/errors.h"
#include "graphics/chart/page.h"
#include "graphics/encode.h"
#include "graphics/svg.h"
#include "recipe/text.h"

namespace chaosmap::chart {
namespace {

void write_svg(OutputFile& file, const Page& page) {
  Svg svg(file, page.size());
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

FigureFile::FigureFile(const std::filesystem::path& path, Look look)
    : svg_(names_svg(path)), look_(std::move(look)), file_(path) {}

void FigureFile::write(const Figure& figure) {
  (svg_ ? write_svg : write_png)(file_, Page(figure, look_));
  file_.finish();
}

}  // namespace chaosmap::chart
