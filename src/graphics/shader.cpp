#include "graphics/shader.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/parallel.h"
#include "recipe/palette_text.h"

namespace chaosmap {
namespace {

constexpr int ramp_steps = 4096;

/// Each way. A chaotic map reads the table at random, so it is kept small enough for a core's own
/// cache, unless it must hold the edges in a picture.
int pair_steps_of(const Palette& palette) {
  return PaletteText(palette.name).form == PaletteForm::picture ? 384 : 96;
}

/// A place in a table of so many steps: the entry before it, and how far it is on to the next.
std::pair<int, float> between_entries(double position, int steps) {
  const double place = position * steps;
  const int before = std::clamp(static_cast<int>(place), 0, steps - 1);
  return {before, static_cast<float>(place - before)};
}

/// The same for a table that spans one turn. In 32 bits of fixed point, whole turns drop out.
std::pair<int, float> within_turn(double turns, int steps) {
  const double rest = std::abs(turns) < 0x1p30 ? turns : std::fmod(turns, 1);
  const auto phase = static_cast<std::uint32_t>(static_cast<std::int64_t>(rest * 0x1p32));
  const std::uint64_t place = std::uint64_t{phase} * steps;
  return {static_cast<int>(place >> 32),
          static_cast<float>(static_cast<std::uint32_t>(place)) * 0x1p-32F};
}

std::vector<Light> light_table(const ColorMap& colors, int pair_steps) {
  const Palette& palette = colors.palette();
  std::vector<Light> table;
  if (colors.shading().pair) {
    const std::size_t side = pair_steps + 1;
    table.resize(side * side);
    parallel_for(pair_steps + 1, [&](std::size_t up) {
      for (std::size_t across = 0; across < side; ++across) {
        table[up * side + across] = light_of(palette.of_pair(
            static_cast<double>(across) / pair_steps, static_cast<double>(up) / pair_steps));
      }
    });
  } else if (const int labels = colors.scale().labels; labels > 0) {
    for (int index = 0; index < labels; ++index) table.push_back(light_of(colors.of_label(index)));
  } else {
    for (int step = 0; step <= ramp_steps; ++step) {
      table.push_back(light_of(palette.color_at(static_cast<double>(step) / ramp_steps)));
    }
  }
  return table;
}

}  // namespace

Shader::Shader(ColorMap colors, Size samples, int channels)
    : colors_(std::move(colors)),
      channels_(channels),
      pair_steps_(pair_steps_of(colors_.palette())),
      table_(light_table(colors_, pair_steps_)) {
  for (std::size_t code = 0; code < without_value_.size(); ++code) {
    without_value_[code] = light_of(colors_.palette().without_value(static_cast<Status>(code)));
  }
  if (const auto& pair = colors_.shading().pair) {
    std::ranges::transform(*pair, turns_a_unit_.begin(), [](const Shading::Coordinate& shown) {
      return 1 / (shown.range.hi - shown.range.lo);
    });
  }
  if (colors_.shading().relief > 0) relief_.emplace(samples, colors_.shading().relief);
}

void Shader::add_rows(ConstValues values, std::span<const Status> status,
                      std::span<const std::uint8_t> confirmed, const RowSinkOf<Light>& take) {
  strip_.resize(status.size());
  heights_.resize(relief_ ? status.size() : 0);
  parallel_for_runs(status.size(), [&](std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      const auto [color, height] = shade(values.subspan(i * channels_, channels_), status[i]);
      strip_[i] = confirmed.empty() || confirmed[i] != 0 ? color : dimmed(color);
      if (relief_) heights_[i] = height;
    }
  });
  relief_ ? relief_->add_rows(strip_, heights_, take) : take(strip_);
}

Shader::Shade Shader::shade(ConstValues sample, Status status) const {
  if (status != Status::value || std::isnan(sample[0])) {
    return {without_value_.at(static_cast<std::size_t>(status)), NAN};
  }
  if (const auto& pair = colors_.shading().pair) return of_pair(sample, *pair);
  return colors_.scale().labels > 0 ? of_label(sample) : of_value(sample[0]);
}

Shader::Shade Shader::of_value(double value) const {
  const ColorScale& scale = colors_.scale();
  if (colors_.palette().decades > 0 && value >= scale.hi) {
    return {without_value_[static_cast<std::size_t>(Status::not_yet)], NAN};
  }
  const auto [entry, on] = between_entries(colors_.position_of(value), ramp_steps);
  return {mixed(table_[entry], table_[entry + 1], on), relief_ ? scale.share_of(value) : 0};
}

Shader::Shade Shader::of_label(ConstValues sample) const {
  const double index = std::clamp(sample[0] - 1, 0.0, colors_.scale().labels - 1.0);
  const Light color = table_[static_cast<std::size_t>(index)];
  const std::optional<ColorScale>& times = colors_.shading().times;
  if (!times || std::isnan(sample[1])) return {color, 0};
  return {colors_.shaded(color, sample[1]), times->share_of(sample[1])};
}

Shader::Shade Shader::of_pair(ConstValues sample,
                              const std::array<Shading::Coordinate, 2>& pair) const {
  const auto turns_of = [&](std::size_t i) {
    return (sample[pair[i].channel] - pair[i].range.lo) * turns_a_unit_[i];
  };
  const double across = turns_of(0);
  const double up = turns_of(1);
  if (!(std::abs(across) + std::abs(up) < 1e18))
    return {without_value_[static_cast<std::size_t>(Status::failed)], NAN};

  const auto [column, right] = within_turn(across, pair_steps_);
  const auto [row, above] = within_turn(up, pair_steps_);
  const Light* const lower = &table_[row * (pair_steps_ + 1) + column];
  const Light* const upper = lower + pair_steps_ + 1;
  // The height must not jump where either number wraps around.
  const auto hill = [](double share) { return std::cos(2 * std::numbers::pi * share) / 8; };
  return {mixed(mixed(lower[0], lower[1], right), mixed(upper[0], upper[1], right), above),
          relief_ ? hill(across) + hill(up) : 0};
}

Light Shader::dimmed(const Light& color) const {
  return light_of(colors_.palette().dimmed(to_rgb(to_color(color))));
}

}  // namespace chaosmap
