// Colours samples in linear light, unrounded, with all that a ColorMap's table cannot do.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graphics/color_map.h"
#include "graphics/relief.h"

namespace chaosmap {

class Shader {
 public:
  /// Each of the map's samples has so many `channels`, side by side.
  Shader(ColorMap colors, Size samples, int channels);

  /// Takes the next rows of samples, top first, and gives `take` those that are finished, which
  /// with the last row is all. Unless `confirmed` is empty, the samples for which it holds 0 are
  /// dimmed. Runs on OpenMP's threads.
  void add_rows(ConstValues values, std::span<const Status> status,
                std::span<const std::uint8_t> confirmed, const RowSinkOf<Light>& take);

 private:
  struct Shade {
    Light color;
    double height;  ///< For relief.
  };

  Shade shade(ConstValues sample, Status status) const;
  Shade of_value(double value) const;
  Shade of_label(ConstValues sample) const;
  Shade of_pair(ConstValues sample, const std::array<Shading::Coordinate, 2>& pair) const;
  Light dimmed(const Light& color) const;

  ColorMap colors_;
  std::size_t channels_;
  int pair_steps_;
  /// The palette at even steps, between which it is interpolated; or a colour for each label.
  std::vector<Light> table_;
  std::array<Light, ColorCells::first_of_values> without_value_;
  std::array<double, 2> turns_a_unit_{};  ///< For each number of a pair.
  std::optional<Relief> relief_;
  std::vector<Light> strip_;
  std::vector<double> heights_;
};

}  // namespace chaosmap
