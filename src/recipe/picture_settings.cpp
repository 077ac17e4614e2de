#include "recipe/picture_settings.h"

namespace chaosmap {

std::vector<Setting> picture_settings() {
  using Kind = Setting::Kind;
  // clang-format off
  std::vector<Setting> rows{
    {.name = "palette", .kind = Kind::palette, .default_text = "auto",
     .choices = {{"ember"}, {"magma"}, {"inferno"}, {"viridis"}, {"cividis"}, {"gray", {"grey"}},
                 {"classic"}, {"frostfire"}, {"prism"}, {"mosaic"}, {"torus"}, {"ink"},
                 {"glacier"}, {"blossom"}, {"moss"}, {"peacock"}, {"agate"}, {"opal"}},
     .allows_auto = true,
     .group = "Picture",
     .help = "Colours: a name such as ember, magma, viridis, gray, ink, glacier or peacock; a list "
             "such as '#000000,#c82800,#ffffc8'; a .map, .ggr or .csv file; or for the state map "
             "a picture. _r after any reverses it, and auto suits the map",
     .allows_percent = true},
    {.name = "color-range", .aliases = {"colour-range"}, .kind = Kind::range,
     .default_text = "auto", .choices = {{"fit"}}, .allows_auto = true,
     .group = "Picture",
     .help = "The values at the palette's two ends, in the map's unit; auto goes by the settings, "
             "and fit by the map's own values"},
    {.name = "color-scale", .aliases = {"colour-scale"}, .kind = Kind::choice,
     .default_text = "auto",
     .choices = {{"linear"}, {"log", {"logarithmic"}}, {"equalize", {"equalise"}}, {"cycle"}},
     .allows_auto = true, .is_optional = true,
     .group = "Picture",
     .help = "How values are spread over the palette; equalize gives each colour an equal area, "
             "and cycle repeats the palette",
     .placeholder = "NAME"},
    {.name = "color-cycles", .aliases = {"colour-cycles"}, .default_text = "3",
     .limits = {.least = 1e-3, .most = 1e4}, .is_optional = true,
     .group = "Picture", .help = "How often the scale cycle repeats the palette within the range"},
    {.name = "color-levels", .aliases = {"colour-levels"}, .kind = Kind::text,
     .default_text = "auto", .allows_auto = true, .is_optional = true,
     .group = "Picture",
     .help = "The percentiles that fit and equalize go by; auto measures them, and lists them in "
             "the recipe",
     .placeholder = "LIST"},
    {.name = "color-never", .aliases = {"colour-never"}, .kind = Kind::color,
     .is_optional = true,
     .group = "Picture", .help = "The colour of starts with too little energy, or transparent"},
    {.name = "color-not-yet", .aliases = {"colour-not-yet"}, .kind = Kind::color,
     .is_optional = true,
     .group = "Picture", .help = "The colour of starts with no result by t-max, or transparent"},
    {.name = "color-failed", .aliases = {"colour-failed"}, .kind = Kind::color,
     .is_optional = true,
     .group = "Picture", .help = "The colour of failed integrations, or transparent"},
    {.name = "color-forbidden", .aliases = {"colour-forbidden"}, .kind = Kind::color,
     .is_optional = true,
     .group = "Picture", .help = "The colour where no start has the energy, or transparent"},
    {.name = "relief", .default_text = "0", .limits = {.least = 0, .most = 1000},
     .is_optional = true,
     .group = "Picture", .help = "Light the map as a surface this steep; try 1"},
    {.name = "shade", .kind = Kind::boolean, .default_text = "false", .is_optional = true,
     .group = "Picture", .help = "Darken an outcome or a basin by the time that it took"},
    {.name = "show", .kind = Kind::text, .is_optional = true,
     .group = "Picture",
     .help = "The two numbers of the state map that its colours show, by default the first two",
     .placeholder = "NAME,NAME"},
    {.name = "state-range", .kind = Kind::text, .default_text = "auto", .allows_auto = true,
     .is_optional = true,
     .group = "Picture",
     .help = "What those colours span, for each coordinate and then each rate",
     .placeholder = "LO:HI,..."},

    {.name = "annotate", .kind = Kind::boolean, .default_text = "false",
     .group = "Picture", .help = "Add labelled axes and a colour bar around the map"},
    {.name = "theme", .kind = Kind::choice, .default_text = "dark", .choices = {{"dark"}, {"light"}},
     .is_optional = true,
     .group = "Picture", .help = "A figure's background; charts are light unless it is given"},
    {.name = "title", .kind = Kind::text, .is_optional = true,
     .group = "Picture", .help = "A figure's title, in place of its own"},
    {.name = "degrees", .kind = Kind::boolean, .default_text = "false", .is_optional = true,
     .group = "Picture", .help = "Label a figure's angles in degrees"},
    {.name = "bits", .kind = Kind::choice, .default_text = "8", .choices = {{"8"}, {"16"}},
     .is_optional = true,
     .group = "Picture", .help = "Bits a channel, in a PNG or a TIFF"},
    {.name = "dither", .kind = Kind::boolean, .default_text = "false", .is_optional = true,
     .group = "Picture", .help = "Hide the steps between 8-bit colours in fine noise"},
    {.name = "dpi", .default_text = "300", .limits = {.least = 1, .most = 50'000},
     .is_optional = true,
     .group = "Picture", .help = "Pixels to an inch in print; a file has none unless it is given"},
  };
  // clang-format on
  for (Setting& row : rows) row.decides = Setting::Decides::picture;
  return rows;
}

}  // namespace chaosmap
