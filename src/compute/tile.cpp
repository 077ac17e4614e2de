#include "compute/tile.h"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "base/parallel.h"
#include "system/lagrangian/model.h"

namespace chaosmap {
namespace {

/// As std::ranges::count, but short sums let the compiler count a vector of bytes at a time.
template <class Byte>
std::int64_t count_of(std::span<const Byte> bytes, Byte wanted) {
  constexpr std::size_t block = 128;
  std::int64_t total = 0;
  for (; bytes.size() >= block; bytes = bytes.subspan(block)) {
    std::uint8_t sum = 0;
    for (std::size_t i = 0; i < block; ++i) sum += bytes[i] == wanted ? 1 : 0;
    total += sum;
  }
  return total + std::ranges::count(bytes, wanted);
}

}  // namespace

std::vector<std::string> channel_names(const Plan& plan) {
  if (plan.experiment.own_channels() == 1) return {};
  const std::shared_ptr<const lagrangian::Model> model = plan.system->model();
  const SystemTable& table = model->definition->table;
  std::vector<std::string> names = table.coordinates;
  for (const std::string& coordinate : table.coordinates) {
    const std::string rate = coordinate + "_dot";
    // A built-in system has names of its own for its rates.
    const auto own = std::ranges::find(table.let, rate, &SystemTable::Entry::formula);
    const bool has_own = plan.recipe.schema()->table() == nullptr && own != table.let.end();
    names.push_back(has_own ? own->name : rate);
  }
  return names;
}

std::vector<double> channel_of(const Band& band, int channel) {
  std::vector<double> each(band.status.size());
  for (std::size_t i = 0; i < each.size(); ++i) each[i] = band.values[i * band.channels + channel];
  return each;
}

bool may_forbid(const Plan& plan) {
  const Recipe& recipe = plan.recipe;
  const Setting* const energy = recipe.schema()->lookup("energy");
  return energy != nullptr && (recipe.has("energy") || recipe.on_axis("x").name == energy->name ||
                               recipe.on_axis("y").name == energy->name);
}

void Tile::reset(const Region& where, bool verified, bool as_floats, int values_each) {
  single = as_floats;
  channels = values_each;
  region = where;
  value_bytes.resize(region.samples() * channels * Values::item_size(single));
  status.resize(region.samples());
  confirmed.resize(verified ? region.samples() : 0);
}

void Tile::copy_from(const Band& other, const Region& from) {
  if (other.channels != channels) throw std::logic_error("a band with other channels");
  const std::int32_t left = std::max(region.left, from.left);
  const std::int32_t length = std::min(region.left + region.width, from.left + from.width) - left;
  const std::int32_t bottom = std::min(region.top + region.height, from.top + from.height);
  if (length <= 0) return;
  for (std::int32_t row = std::max(region.top, from.top); row < bottom; ++row) {
    const auto offset = [&](const Region& in) {
      return std::int64_t{row - in.top} * in.width + (left - in.left);
    };
    const auto copy = [&](const auto& source, auto&& target, std::int64_t each) {
      std::copy_n(source.begin() + offset(from) * each, length * each,
                  target.begin() + offset(region) * each);
    };
    other.values.visit(
        [&](auto source) { values().visit([&](auto target) { copy(source, target, channels); }); });
    copy(other.status, status, 1);
    if (!confirmed.empty()) copy(other.confirmed, confirmed, 1);
  }
}

void Tile::reflect(const Tile& other, std::int32_t map_width, std::int32_t map_height) {
  if (other.channels != 1) throw std::logic_error("no map of several channels has a mirror");
  reset(other.region.reflected(map_width, map_height), !other.confirmed.empty(), other.single);
  parallel_for_runs(status.size(), [&](std::size_t first, std::size_t count) {
    const auto reverse = [&](const auto& source, auto&& target) {
      std::reverse_copy(source.begin() + first, source.begin() + first + count,
                        target.end() - first - count);
    };
    other.values().visit(
        [&](auto source) { values().visit([&](auto target) { reverse(source, target); }); });
    reverse(other.status, status);
    if (!confirmed.empty()) reverse(other.confirmed, confirmed);
  });
}

void Contents::count(const Band& band) {
  if (band.contents != nullptr) {
    *this += *band.contents;
    return;
  }
  *this += parallel_sum_of_runs(band.status.size(), [&](std::size_t first, std::size_t length) {
    const std::span status = band.status.subspan(first, length);
    Contents run;
    run.outcomes.measured = count_of(status, Status::value);
    run.outcomes.not_yet = count_of(status, Status::not_yet);
    run.outcomes.never = count_of(status, Status::never);
    run.outcomes.failed = count_of(status, Status::failed);
    run.outcomes.forbidden = count_of(status, Status::forbidden);
    run.not_computed = count_of(status, Status::not_computed);
    if (!band.confirmed.empty()) {
      run.unconfirmed = count_of(band.confirmed.subspan(first, length), std::uint8_t{0});
    }
    return run;
  });
}

Contents& Contents::operator+=(const Contents& other) {
  outcomes += other.outcomes;
  not_computed += other.not_computed;
  unconfirmed += other.unconfirmed;
  return *this;
}

Work& Work::operator+=(const Work& other) {
  tally += other.tally;
  verification += other.verification;
  return *this;
}

Work compute_tile(const Plan& plan, const Starts& starts, Tile& tile, Backend& backend,
                  Progress& progress) {
  tile.reset(tile.region, !tile.confirmed.empty(), tile.single, plan.experiment.channels());
  const Batch batch{plan.system->kernels(), plan.experiment, starts,
                    tile.values(),          tile.status,     plan.weight};

  Work work{.tally = backend.run(batch, progress)};
  if (plan.verifies() && !progress.cancelled) {
    work.verification = verify(plan.ladder, batch, tile.confirmed, work.tally, backend, progress);
  }
  return work;
}

Work compute_samples(const MapPlan& plan, const Region& region,
                     std::span<const std::int64_t> places, Tile& row, Backend& backend,
                     Progress& progress) {
  std::vector<SampleIndex> indices(places.size());
  std::ranges::transform(places, indices.begin(), [&](std::int64_t place) {
    return SampleIndex{region.top + static_cast<std::int32_t>(place / region.width),
                       region.left + static_cast<std::int32_t>(place % region.width)};
  });
  const auto count = static_cast<std::int32_t>(places.size());
  row.reset({0, 0, count, 1}, plan.verifies(), plan.has_single_values());
  if (count == 0) return {};
  const Starts starts{plan.plane.fixed, Starts::Samples{plan.plane, indices.data()}, count};
  return compute_tile(plan, starts, row, backend, progress);
}

}  // namespace chaosmap
