#include "frontends/explorer/describe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "frontends/explorer/json.h"
#include "output/style.h"

namespace chaosmap::explorer {
namespace {

/// With the digits that tell it from others on the colour scale.
std::string number_text(double value, const ColorScale& scale) {
  const double fineness = std::abs(value) / (scale.hi - scale.lo);
  const double digits = fineness > 1 ? std::min(4 + std::log10(fineness), 16.0) : 4;
  return fmt::format("{:.{}g}", value, static_cast<int>(digits));
}

std::string value_text(const TiledView& view, const Tile& sample) {
  const MapPlan& plan = view.plan;
  const ColorMap& colors = view.resolved->colors;
  const ConstValues values = sample.values();
  const Status status = sample.status.front();
  for (const KeyEntry& entry :
       annotation_of(plan, colors, Contents::of_every_kind().outcomes).key) {
    if (entry.status != status || (status == Status::value && entry.value != values[0])) continue;
    if (status != Status::value) return entry.label;
    return fmt::format("{}, after {:.4g} s", entry.label, values[time_channel]);
  }
  std::vector<std::string> parts = channel_names(plan);
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i] += fmt::format(" = {:.4g}", values[i]);
  if (!parts.empty()) return fmt::to_string(fmt::join(parts, ", "));
  const std::string number = number_text(values[0], colors.scale());
  const std::string_view unit = traits_of(plan.experiment.map).unit;
  return unit == "1" ? number : fmt::format("{} {}", number, unit);
}

}  // namespace

std::string describe_start(const TiledView& view, const Tile& sample) {
  const auto along = [](const PlaneAxis& axis, int index) {
    return coordinate_text(axis, (index + 0.5) / axis.count, 0.01);
  };
  const Plane& plane = view.plan.plane;
  return text_of({{"x", along(plane.x, sample.region.left)},
                  {"y", along(plane.y, plane.y.count - 1 - sample.region.top)},
                  {"value", value_text(view, sample)}});
}

std::string describe_address(const Fields& address) { return text_of({{"address", address}}); }

std::string describe_found(const Fields& address, std::string_view kind, const Subwindow& frame) {
  return text_of({{"address", address},
                  {"kind", kind},
                  {"frame", {frame.x.lo, frame.x.hi, frame.y.lo, frame.y.hi}}});
}

std::string describe_progress(const Saves::Report& report) {
  return text_of({{"state", report.state}, {"share", report.share}, {"message", report.message}});
}

std::string describe_figures(const TileProvider::Figures& figures, std::int64_t other_jobs) {
  return text_of({{"tilesComputed", figures.tiles_computed},
                  {"tilesCancelled", figures.tiles_cancelled},
                  {"jobs", figures.jobs + other_jobs},
                  {"cacheBytes", figures.cache_bytes}});
}

std::string describe_refusal(std::string_view message, std::string_view setting,
                             std::optional<Fault> fault) {
  Json refusal{{"message", message}, {"setting", setting}};
  if (fault)
    refusal.update({{"line", fault->line}, {"column", fault->column}, {"length", fault->length}});
  return text_of(refusal);
}

}  // namespace chaosmap::explorer
