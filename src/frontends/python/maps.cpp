// chaosmap._core: maps, and what Matplotlib and xarray need to know of one.

#include <filesystem>
#include <optional>
#include <vector>

#include "base/errors.h"
#include "compute/processor.h"
#include "compute/quickest.h"
#include "compute/store_header.h"
#include "features/render/reuse.h"
#include "frontends/python/bindings.h"
#include "frontends/request.h"
#include "output/held_map.h"
#include "output/inputs.h"
#include "output/recipe_file.h"
#include "output/save.h"
#include "output/sink.h"
#include "output/style.h"
#include "plan/closer.h"
#include "plan/cost.h"
#include "recipe/number.h"

namespace chaosmap::python {
namespace {

namespace fs = std::filesystem;
using namespace nb::literals;

nb::tuple channels_of(Rgb color) { return nb::make_tuple(color.r, color.g, color.b); }

void bind_look(const nb::module_& module) {
  nb::class_<AxisLabel>(module, "AxisLabel")
      .def_ro("title", &AxisLabel::title)
      .def_ro("center", &AxisLabel::center)
      .def_ro("width", &AxisLabel::width)
      .def_ro("angle", &AxisLabel::angle)
      .def_ro("logarithmic", &AxisLabel::logarithmic)
      .def("center_text",
           [](const AxisLabel& axis) { return format_wide({axis.center, axis.center_rest}); });

  nb::class_<ColorScale>(module, "ColorScale")
      .def_ro("lo", &ColorScale::lo)
      .def_ro("hi", &ColorScale::hi)
      .def_ro("logarithmic", &ColorScale::logarithmic)
      .def_ro("labels", &ColorScale::labels);

  nb::class_<Annotation>(module, "Annotation")
      .def_ro("title", &Annotation::title)
      .def_ro("subtitle", &Annotation::subtitle)
      .def_ro("x", &Annotation::x)
      .def_ro("y", &Annotation::y)
      .def_ro("color_title", &Annotation::color_title)
      .def("scale", [](const Annotation& annotation) { return annotation.colors.scale(); })
      .def("is_shaded", [](const Annotation& a) { return a.colors.shading().times.has_value(); })
      .def("times",
           [](const Annotation& a) { return a.colors.shading().times.value_or(ColorScale{}); })
      .def_ro("landmark", &Annotation::landmark)
      .def("is_diverging", [](const Annotation& a) { return a.colors.palette().diverging; })
      .def("ramp", [](const Annotation& a,
                      double share) { return channels_of(a.colors.palette().ramp(share)); })
      .def("is_even", [](const Annotation& a) { return a.colors.scale().is_even(); })
      .def("is_tabulated", [](const Annotation& a) { return a.colors.is_tabulated(); })
      .def("along",
           [](const Annotation& a, double share) { return channels_of(a.colors.along(share)); })
      .def("pair",
           [](const Annotation& a) {
             return a.pair ? std::vector(a.pair->begin(), a.pair->end()) : std::vector<AxisLabel>();
           })
      .def("color_of_pair",
           [](const Annotation& a, double across, double up) {
             return channels_of(to_rgb(a.colors.palette().of_pair(across, up)));
           })
      .def("doubtful", [](const Annotation& a) { return channels_of(a.colors.palette().doubtful); })
      .def("color_of",
           [](const Annotation& a, double value, std::uint8_t status) {
             if (Status{status} > Status::forbidden) throw BadInput("there is no such status");
             return channels_of(a.colors(value, Status{status}));
           })
      .def("key", [](const Annotation& annotation) {
        const ColorMap& colors = annotation.colors;
        nb::list key;
        for (const auto& [status, label, value] : annotation.key) {
          const double alpha =
              status == Status::value ? 1 : colors.palette().without_value(status).alpha;
          key.append(nb::make_tuple(label, channels_of(colors(value, status)), alpha));
        }
        if (!annotation.dimmed_label.empty()) {
          key.append(nb::make_tuple(annotation.dimmed_label,
                                    channels_of(colors.palette().dimmed(colors.along(0.5))), 1.0));
        }
        return key;
      });
}

void bind_labels(const nb::module_& module) {
  nb::class_<StoreAxis>(module, "StoreAxis")
      .def_ro("name", &StoreAxis::name)
      .def_ro("units", &StoreAxis::units)
      .def("words", [](const StoreAxis& axis) {
        nb::list words;
        for (const auto& [hi, lo] : axis.coordinates) words.append(nb::make_tuple(hi, lo));
        return words;
      });

  nb::class_<StoreLabels>(module, "StoreLabels")
      .def_ro("x", &StoreLabels::x)
      .def_ro("y", &StoreLabels::y)
      .def_ro("long_name", &StoreLabels::long_name)
      .def_ro("units", &StoreLabels::units)
      .def_ro("channel_dimension", &StoreLabels::channel_dimension);
}

Annotation full_annotation(const HeldMap& map) {
  MapPlan plan = map.plan();
  const ColorMap colors = resolve_colors(plan);
  return full_annotation_of(plan, colors, map.contents());
}

std::pair<HeldMap, std::string> render(const MapPlan& plan, const Request& request, Reuse* reuse,
                                       Watch& watch) {
  const Processor processor =
      quickest_processor(request.processor, [&] { return cost_of_map(plan); });
  const std::vector<Backend*> backends =
      reuse != nullptr ? reuse->before(processor.backends()) : processor.backends();
  return {HeldMap(computed_source(plan, backends),
                  watch.until(starts_to_run(plan), chief_cost(cost_factors(plan)))),
          processor.description()};
}

/// The recipe with its new window, and any warnings.
std::pair<Recipe, std::vector<std::string>> move_window(const Request& request, bool has_recipe,
                                                        const std::optional<std::string>& pixel,
                                                        const std::optional<std::string>& zoom,
                                                        bool seeks, const Watch& watch) {
  const Recipe recipe = request.recipe();
  const Moved closer =
      moved(recipe, has_recipe ? request.base : recipe, {pixel, zoom, seeks}, watch.progress);
  return {closer.recipe, closer.warnings};
}

HeldMap load(const fs::path& path, const std::optional<fs::path>& recipe, Watch& watch) {
  const BandSource source = open_source(path, recipe, double_pendulum_schema());
  return {source, watch.until(source.plan.samples())};
}

/// From what pickle has kept.
HeldMap restore(const Recipe& recipe, const FlatArray<double>& values,
                const FlatArray<std::uint8_t>& status, const FlatArray<std::uint8_t>& confirmed,
                std::pair<std::int64_t, std::int64_t> drift) {
  const std::span codes(reinterpret_cast<const Status*>(status.data()), status.size());
  const MapPlan plan = with_times(make_plan(recipe), values.size() > status.size());
  const Band band{span_of(values), codes, span_of(confirmed), plan.experiment.channels()};
  const auto fits = [&](const auto& array) { return std::ssize(array) == plan.samples(); };
  if (std::ssize(band.values) != plan.samples() * band.channels || !fits(band.status) ||
      !(band.confirmed.empty() || fits(band.confirmed))) {
    throw BadInput("the pickled map is damaged: its arrays are not those of its recipe");
  }
  const auto read = [&](Progress& /*progress*/, const TakeBand& take) {
    take(band);
    return Drift{drift.first, drift.second};
  };
  Progress progress;
  return {{plan, read, plan.method_warnings}, progress};
}

void save(const HeldMap& map, const fs::path& path, bool as_data, Watch& watch) {
  (as_data ? save_values : save_map)(map, path, watch.until(map.plan().samples()));
}

/// With no `size`, the picture has the recipe's.
std::unique_ptr<PictureSink> painted(const HeldMap& map, std::optional<Size> size, Watch& watch) {
  auto sink = std::make_unique<PictureSink>(map.plan(), std::nullopt, size);
  transfer(map.source(), *sink, watch.until(map.plan().samples()));
  return sink;
}

/// The picture's size, shrunk if a side would have more pixels than `longest_side`.
Size preview_size(const HeldMap& map, int longest_side) {
  const Size size = map.plan().recipe.size("size");
  const int longest = std::max(size.width, size.height);
  const auto shrunk = [&](std::int64_t side) {
    return std::max(static_cast<int>(side * std::min(longest_side, longest) / longest), 1);
  };
  return {shrunk(size.width), shrunk(size.height)};
}

/// The picture's bytes, and then its rows, columns, channels and bits.
nb::tuple pixels(const HeldMap& map, std::optional<std::pair<int, int>> shape, Watch& watch) {
  const auto sink = [&] {
    const nb::gil_scoped_release release;
    return painted(map, shape ? std::optional(Size{shape->second, shape->first}) : std::nullopt,
                   watch);
  }();
  const PictureHeader header = sink->header();
  const auto [width, height] = header.size;
  nb::bytearray bytes;
  bytes.resize(header.format.bytes() * width * height);
  auto* next = static_cast<std::byte*>(bytes.data());
  sink->read([&](Pixels rows) { next = std::ranges::copy(rows, next).out; });
  return nb::make_tuple(bytes, height, width, header.format.channels(), header.format.bits);
}

nb::bytes png(const HeldMap& map, int longest_side, Watch& watch) {
  const std::string bytes = [&] {
    const nb::gil_scoped_release release;
    return painted(map, preview_size(map, longest_side), watch)->png();
  }();
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace

void bind_maps(const nb::module_& module) {
  bind_look(module);
  bind_labels(module);

  nb::module_(module)
      .def("recipe_warnings", recipe_warnings)
      .def("move_window", move_window, "request"_a, "has_recipe"_a, "pixel"_a.none(),
           "zoom"_a.none(), "seeks"_a, "watch"_a, WithoutGil())
      .def("check_not_input",
           [](std::string_view setting, const fs::path& output, const fs::path& input) {
             check_not_input({setting, output}, input);
           });

  nb::class_<MapPlan>(module, "Plan")
      .def("__init__",
           [](MapPlan* plan, const Recipe& recipe) {
             const nb::gil_scoped_release release;
             new (plan) MapPlan(with_times(make_plan(recipe)));
           })
      .def_prop_ro("warnings", [](const MapPlan& plan) { return plan.warnings; });

  nb::class_<Reuse>(module, "Reuse")
      .def(nb::init<const fs::path&, const MapPlan&>())
      .def_static("recipe", recipe_to_reuse)
      .def("warnings", &Reuse::warnings);

  nb::class_<HeldMap>(module, "Map")
      .def_static("render", render, "plan"_a, "request"_a, "reuse"_a.none(), "watch"_a,
                  WithoutGil())
      .def_static("load", load, "path"_a, "recipe"_a.none(), "watch"_a, WithoutGil())
      .def_static("restore", restore)
      .def("recolored", [](const HeldMap& map,
                           const Request& changes) { return map.recolored(changes.overrides); })
      .def("arrays",
           [](nb::pointer_and_handle<HeldMap> map) {
             return views_of(map.p->results(), map.h, /*writable=*/false);
           })
      .def("times",
           [](nb::pointer_and_handle<HeldMap> map) -> nb::object {
             if (map.p->times() == nullptr) return nb::none();
             return views_of(*map.p->times(), map.h, /*writable=*/false)[0];
           })
      .def("x", &HeldMap::x)
      .def("y", &HeldMap::y)
      .def("warnings", &HeldMap::warnings)
      .def("outcomes", [](const HeldMap& map) { return label_names(map.plan()); })
      .def("channels", [](const HeldMap& map) { return channel_names(map.plan()); })
      .def("drift",
           [](const HeldMap& map) {
             return std::pair(map.contents().outcomes.drifted, map.contents().outcomes.starts());
           })
      .def("recipe", [](const HeldMap& map) { return map.plan().recipe; })
      .def("labels", [](const HeldMap& map) { return labels_of(map.plan()); })
      .def("annotation", full_annotation)
      .def("save", save, WithoutGil())
      .def("pixels", pixels, "shape"_a.none(), "watch"_a)
      .def("png", png);
}

}  // namespace chaosmap::python
