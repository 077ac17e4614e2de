#include "output/held_map.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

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
                                           plan_.verifies(), plan_.experiment.channels());
  std::int64_t filled = 0;
  const Drift drift = source.read(progress, [&](const Band& band) {
    if (plan_.has_single_values()) check_singles(band);
    if (band.confirmed.empty()) results_->confirmed.clear();  // A .npy file does not say.
    results_->put(filled, band);
    contents_.count(band);
    filled += std::ssize(band.status);
  });
  contents_.outcomes = with_drift(contents_.outcomes, drift);
  warnings_ = warnings_of(source, contents_);
}

HeldMap HeldMap::recolored(const Recipe& changes) const {
  for (const Setting& setting : changes.settings()) {
    if (!changes.has(setting.name) || setting.decides == Setting::Decides::picture) continue;
    throw InvalidSetting(setting.name, changes.text(setting.name),
                         "is more than a change of colours; render the map again with it");
  }
  HeldMap map = *this;
  map.plan_ = chaosmap::recolored(plan_, changes);
  resolve_colors(map.plan_);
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
                          [&](Tile& tile) {
                            results_->get(std::int64_t{tile.region.top} * plan_.width(), tile);
                          });
            return Drift{contents_.outcomes.drifted, contents_.outcomes.starts()};
          }};
}

}  // namespace chaosmap
