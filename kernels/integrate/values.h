// Values stay in the type that they were computed in, so an f32 map moves half the bytes.
#pragma once

#include <cmath>
#include <cstddef>
#include <limits>
#include <ranges>
#include <span>
#include <type_traits>

#include "numbers/target.h"

namespace chaosmap {

/// A view of floats or of doubles, whose items read as doubles. `Byte` is const if they are.
template <class Byte>
class ValuesView {
  template <class Real>
  using Item = std::conditional_t<std::is_const_v<Byte>, const Real, Real>;

 public:
  ValuesView() = default;

  ValuesView(std::span<Byte> bytes, bool single)
      : bytes_(bytes.data()), size_(bytes.size() / item_size(single)), single_(single) {}

  template <std::ranges::contiguous_range Range>
    requires std::is_floating_point_v<std::ranges::range_value_t<Range>>
  // NOLINTNEXTLINE(*-explicit-constructor,*-missing-std-forward): it converts as a span does.
  ValuesView(Range&& range)
      : bytes_(reinterpret_cast<Byte*>(std::ranges::data(range))),
        size_(std::ranges::size(range)),
        single_(std::is_same_v<std::ranges::range_value_t<Range>, float>) {}

  // NOLINTNEXTLINE(*-explicit-constructor): any view can be read.
  operator ValuesView<const Byte>() const
    requires(!std::is_const_v<Byte>)
  {
    return {bytes(), single_};
  }

  static constexpr std::size_t item_size(bool single) {
    return single ? sizeof(float) : sizeof(double);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool is_single() const { return single_; }
  std::span<Byte> bytes() const { return {bytes_, size_ * item_size(single_)}; }

  CHAOSMAP_INLINE double operator[](std::size_t index) const {
    return single_ ? items<float>()[index] : items<double>()[index];
  }

  /// Among floats, the value is rounded to one.
  CHAOSMAP_INLINE void set(std::size_t index, double value) const {
    if (single_) {
      // A GPU's conversion would give another NaN than a CPU's.
      items<float>()[index] =
          std::isnan(value) ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(value);
    } else {
      items<double>()[index] = value;
    }
  }

  ValuesView subspan(std::size_t first, std::size_t count) const {
    return {bytes().subspan(first * item_size(single_), count * item_size(single_)), single_};
  }

  /// Calls `use` with a span of the real type, for loops that must be fast.
  decltype(auto) visit(const auto& use) const {
    if (single_) return use(std::span(items<float>(), size_));
    return use(std::span(items<double>(), size_));
  }

 private:
  template <class Real>
  CHAOSMAP_INLINE Item<Real>* items() const {
    return reinterpret_cast<Item<Real>*>(bytes_);
  }

  Byte* bytes_ = nullptr;
  std::size_t size_ = 0;
  bool single_ = false;
};

using Values = ValuesView<std::byte>;
using ConstValues = ValuesView<const std::byte>;

}  // namespace chaosmap
