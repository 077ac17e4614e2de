// What the files of chaosmap._core share. chaosmap/_core.pyi lists what they bind.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "backend.h"
#include "output/results.h"

namespace chaosmap::python {

namespace nb = nanobind;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// Shared by a thread that works and the one that waits for it.
struct Watch {
  Progress progress;
  std::atomic<std::int64_t> end = 0;
  std::string cause;  ///< Why the work is long. It may be read once there is an `end`.

  Progress& until(std::int64_t total, std::string chief_cost = "") {
    cause = std::move(chief_cost);
    end = total;
    return progress;
  }

  double share() const {
    const auto total = static_cast<double>(end);
    return total > 0 ? std::clamp(progress.finished / total, 0.0, 1.0) : 0;
  }
};

template <class Element>
using FlatArray = nb::ndarray<const Element, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class Element>
std::span<const Element> span_of(const FlatArray<Element>& array) {
  return {array.data(), array.size()};
}

/// The items as a flat NumPy array of `Element`, without a copy. It keeps `owner` alive, and is
/// read-only if `Element` is const.
template <class Element, class Item>
nb::object view_of(const std::vector<Item>& items, nb::handle owner) {
  static_assert(sizeof(Element) == sizeof(Item));
  return nb::cast(
      nb::ndarray<nb::numpy, Element>(const_cast<Item*>(items.data()), {items.size()}, owner));
}

/// The values, the status, and which are confirmed.
inline nb::tuple views_of(const HeldResults& results, nb::handle owner, bool writable) {
  const auto view = [&]<class Element>(const auto& items, Element /*type*/) {
    return writable ? view_of<Element>(items, owner) : view_of<const Element>(items, owner);
  };
  const auto of_reals = [&]<class Real>(const std::vector<Real>& all) { return view(all, Real()); };
  return nb::make_tuple(std::visit(of_reals, results.values), view(results.status, std::uint8_t()),
                        view(results.confirmed, bool()));
}

void bind_maps(const nb::module_& module);
void bind_ensembles_and_traces(const nb::module_& module);
void bind_sections(const nb::module_& module);
void bind_fractions(const nb::module_& module);
void bind_statistics(const nb::module_& module);
void bind_uncertainties(const nb::module_& module);

}  // namespace chaosmap::python
