// The starts of a batch. A start is a value for each of a system's quantities, which are numbered:
// first the coordinates, then their rates, then the parameters, and last the energy.
#pragma once

#include <cstdint>
#include <iterator>
#include <span>
#include <variant>

#include "numbers/target.h"
#include "numbers/wide.h"

namespace chaosmap {

/// One side of a map: `count` samples at the centres of equal cells.
struct PlaneAxis {
  std::int32_t quantity = 0;
  Wide center, width;  ///< On a logarithmic axis, those of the quantity's natural logarithm.
  std::int32_t count = 1;
  bool logarithmic = false;
  bool angle = false;  ///< Whether the quantity is an angle.
};

/// The axes are read like a picture: x runs to the right, y upwards, and row 0 is the top.
struct Axes {
  PlaneAxis x, y;
};

struct SampleIndex {
  std::int32_t row, column;
};

/// A sequence of starts that differ in only some quantities. It owns no memory.
struct Starts {
  /// The samples in `width` columns of a map from `left` on, in reading order. The sequence skips
  /// the `first` so many of those.
  struct Rectangle {
    Axes axes;
    std::int32_t left, width;
    std::int64_t first;
  };
  /// Any samples of a map.
  struct Samples {
    Axes axes;
    const SampleIndex* indices;
  };
  /// A row for each start, with a column for each of these quantities.
  struct Table {
    std::span<const std::int32_t> quantities;
    const Wide* rows;
  };

  std::span<const Wide> fixed;  ///< A value for every quantity. The form replaces some of them.
  std::variant<Rectangle, Samples, Table> form;
  std::int64_t count;

  /// Null if the starts are samples of a map. Only then is there `axes` or `sample`.
  CHAOSMAP_INLINE const Table* table() const { return std::get_if<Table>(&form); }

  CHAOSMAP_INLINE const Axes& axes() const {
    const auto* const rectangle = std::get_if<Rectangle>(&form);
    // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): it is not a table.
    return rectangle != nullptr ? rectangle->axes : std::get_if<Samples>(&form)->axes;
  }

  CHAOSMAP_INLINE SampleIndex sample(std::int64_t index) const {
    const auto* const rectangle = std::get_if<Rectangle>(&form);
    if (rectangle == nullptr) return std::get_if<Samples>(&form)->indices[index];
    const std::int64_t position = rectangle->first + index;
    return {static_cast<std::int32_t>(position / rectangle->width),
            static_cast<std::int32_t>(position % rectangle->width) + rectangle->left};
  }

  Starts slice(std::int64_t offset, std::int64_t length) const {
    Starts part{fixed, form, length};
    if (auto* rectangle = std::get_if<Rectangle>(&part.form)) rectangle->first += offset;
    if (auto* samples = std::get_if<Samples>(&part.form)) samples->indices += offset;
    if (auto* rows = std::get_if<Table>(&part.form)) {
      rows->rows += offset * std::ssize(rows->quantities);
    }
    return part;
  }
};

}  // namespace chaosmap
