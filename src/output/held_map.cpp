#include "output/held_map.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "compute/drift.h"
#include "output/style.h"

namespace chaosmap {
namespace {

void check_singles(const Band& band) {
  const auto is_single = [](double value) {
    return !std::isfinite(value) ||
           (std::abs(value) <= FLT_MAX && static_cast<float>(value) == value);
  };
  if (band.values.is_single()) return;
  if (band.values.visit([&](auto values) { return std::ranges::all_of(values, is_single); }))
    return;
  throw BadInput(
      "the values have more digits than the recipe's f32 gives; give the one that made them");
}

}  // namespace

HeldMap::HeldMap(const BandSource& source, Progress& progress) : plan_(source.plan) {
  resolve_colors(plan_);
  results_ = std::make_shared<HeldResults>(plan_.samples(), plan_.has_single_values(),
                                           plan_.verifies(), plan_.experiment.own_channels());
  if (plan_.experiment.has_times()) {
    times_ = std::make_shared<HeldResults>(plan_.samples(), plan_.has_single_values(), false);
  }
  std::int64_t filled = 0;
  const Drift drift = source.read(progress, [&](const Band& band) {
    if (plan_.has_single_values()) check_singles(band);
    if (band.confirmed.empty()) results_->confirmed.clear();  // A .npy file does not say.
    put(filled, band);
    contents_.count(band);
    filled += std::ssize(band.status);
  });
  contents_.outcomes = with_drift(contents_.outcomes, drift);
  warnings_ = warnings_of(source, contents_);
}

/// Labels and times are kept apart, so that a caller can use either array without a copy.
void HeldMap::put(std::int64_t first, const Band& band) {
  if (!times_) {
    results_->put(first, band);
    return;
  }
  const std::vector<double> labels = first_channel(band);
  const std::vector<double> times = channel_of(band, time_channel);
  results_->put(first, band.with_values(labels));
  times_->put(first, band.with_values(times));
}

void HeldMap::get(Tile& tile) const {
  const std::int64_t first = std::int64_t{tile.region.top} * plan_.width();
  if (!times_) {
    results_->get(first, tile);
    return;
  }
  Tile labels(tile.region, !tile.confirmed.empty());
  Tile times(tile.region, false);
  results_->get(first, labels);
  times_->get(first, times);
  for (std::size_t i = 0; i < labels.status.size(); ++i) {
    tile.values().set(2 * i, labels.values()[i]);
    tile.values().set(2 * i + time_channel, times.values()[i]);
  }
  tile.status = std::move(labels.status);
  tile.confirmed = std::move(labels.confirmed);
}

HeldMap HeldMap::recolored(const Recipe& changes) const {
  for (const Setting& setting : changes.settings()) {
    if (!changes.has(setting.name) || setting.decides == Setting::Decides::picture) continue;
    throw InvalidSetting(setting.name, changes.text(setting.name),
                         "is more than a change of colours; render the map again with it");
  }
  HeldMap map = *this;
  map.plan_ = chaosmap::recolored(plan_, changes);
  if (resolve_colors(map.plan_).shading().times) require_times(plan_);
  return map;
}

std::vector<double> HeldMap::x() const {
  std::vector<double> centers(plan_.width());
  for (std::int32_t column = 0; column < plan_.width(); ++column) {
    centers[column] = plan_.system->sample_center(plan_.experiment, plan_.plane, {0, column}).x;
  }
  return centers;
}

std::vector<double> HeldMap::y() const {
  std::vector<double> centers(plan_.height());
  for (std::int32_t row = 0; row < plan_.height(); ++row) {
    centers[row] = plan_.system->sample_center(plan_.experiment, plan_.plane, {row, 0}).y;
  }
  return centers;
}

BandSource HeldMap::source() const {
  return {plan_, [this](Progress& progress, const TakeBand& take) {
            read_in_bands(plan_, chunk_side, !results_->confirmed.empty(), progress, take,
                          [&](Tile& tile) { get(tile); });
            return Drift{contents_.outcomes.drifted, contents_.outcomes.starts()};
          }};
}

}  // namespace chaosmap
