#include "output/held_map.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "compute/drift.h"
#include "compute/store_header.h"
#include "features/render/recolor.h"
#include "features/render/render.h"
#include "output/style.h"

namespace chaosmap {
namespace {

std::shared_ptr<HeldResults> room_for(const MapPlan& plan) {
  return std::make_shared<HeldResults>(plan.samples(), plan.has_single_values(), plan.verifies());
}

void check_singles(const Band& band) {
  const auto is_single = [](double value) {
    return !std::isfinite(value) ||
           (std::abs(value) <= FLT_MAX && static_cast<float>(value) == value);
  };
  if (std::ranges::all_of(band.values, is_single)) return;
  throw BadInput(
      "the values have more digits than the recipe's f32 gives; give the one that made them");
}

std::vector<double> centers_of(const GridAxis& axis) {
  std::vector<double> centers(axis.count);
  for (std::int32_t i = 0; i < axis.count; ++i) centers[i] = axis.at(i);
  return centers;
}

std::vector<double> centers_of(const StoreAxis& axis) {
  std::vector<double> centers(axis.coordinates.size());
  std::ranges::transform(axis.coordinates, centers.begin(), &Wide::hi);
  return centers;
}

}  // namespace

HeldMap::HeldMap(MapPlan plan, const Processor& processor, Progress& progress)
    : plan_(std::move(plan)), colors_(resolve_colors(plan_)), results_(room_for(plan_)) {
  std::int64_t filled = 0;
  const Computed computed = compute(plan_, processor.backends(), progress, [&](const Band& band) {
    results_->put(filled, band);
    contents_.count(band);
    filled += std::ssize(band.values);
  });
  contents_.outcomes.drifted = computed.tally.drifted;
  warnings_ = accuracy_warnings(plan_, computed.tally);
}

HeldMap::HeldMap(Source& source, Progress& progress)
    : plan_(source.plan()), colors_(resolve_colors(plan_)), results_(room_for(plan_)) {
  std::int64_t filled = 0;
  source.read(progress, [&](const Band& band) {
    if (plan_.has_single_values()) check_singles(band);
    if (band.confirmed.empty()) results_->confirmed.clear();  // A .npy file does not say.
    results_->put(filled, band);
    contents_.count(band);
    filled += std::ssize(band.values);
    progress.finished = static_cast<double>(filled);
  });
  contents_.outcomes = with_drift(contents_.outcomes, source.drift());
  warnings_ = source.warnings(contents_);
}

HeldMap HeldMap::recolored(const Recipe& changes) const {
  for (const Setting& setting : all_settings()) {
    if (!changes.has(setting.name) || (can_recolor(setting) && setting.name != "size")) continue;
    throw InvalidSetting(setting.name, changes.text(setting.name),
                         "is more than a change of colours; render the map again with it");
  }
  HeldMap map = *this;
  map.plan_ = chaosmap::recolored(plan_, changes);
  map.colors_ = resolve_colors(map.plan_);
  return map;
}

std::vector<double> HeldMap::x() const {
  return plan_.plain ? centers_of(plan_.grid.x) : centers_of(labels_of(plan_).x);
}

std::vector<double> HeldMap::y() const {
  if (!plan_.plain) return centers_of(labels_of(plan_).y);
  const std::vector<double> upwards = centers_of(plan_.grid.y);
  return {upwards.rbegin(), upwards.rend()};
}

void HeldMap::replay(Progress& progress, const std::function<void(const Tile&)>& take) const {
  const std::int32_t width = plan_.grid.x.count;
  const std::int32_t height = plan_.grid.y.count;
  Tile tile;
  for (std::int32_t top = 0; top < height; top += chunk_side) {
    if (progress.cancelled) throw Interrupted();
    tile.reset({0, top, width, std::min(chunk_side, height - top)}, !results_->confirmed.empty());
    results_->get(std::int64_t{top} * width, tile);
    take(tile);
    progress.finished += static_cast<double>(tile.region.samples());
  }
}

}  // namespace chaosmap
