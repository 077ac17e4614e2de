#include "compute/cluster/message.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

namespace chaosmap {

// NOLINTBEGIN(misc-use-internal-linkage): the library finds these by their namespace.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Hello, job, description, problem, slots, min_batch_size)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Experiment, map, epsilon, threshold, t_max, dt, precision,
                                   integrator, use_energy_bound, labels_event)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Wide, hi, lo)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlaneAxis, quantity, center, width, count, logarithmic, angle)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Axes, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Starts::Rectangle, axes, left, width, first)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, measured, not_yet, never, failed, drifted, steps,
                                   lane_steps, kernel_seconds)
// NOLINTEND(misc-use-internal-linkage)

namespace {

using Json = nlohmann::json;

/// A long array of numbers is one binary field.
template <class Item>
Json packed(std::span<const Item> items) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(items.data());
  return Json::binary({bytes, bytes + items.size_bytes()});
}

template <class Item>
std::vector<Item> unpacked(const Json& field) {
  const std::vector<std::uint8_t>& bytes = field.get_binary();
  std::vector<Item> items(bytes.size() / sizeof(Item));
  std::copy_n(bytes.data(), items.size() * sizeof(Item),
              reinterpret_cast<std::uint8_t*>(items.data()));
  return items;
}

std::string bytes_of(const Json& json) {
  std::string bytes;
  Json::to_msgpack(json, bytes);
  return bytes;
}

}  // namespace

std::string encode(const Hello& hello) { return bytes_of(hello); }

Hello decode_hello(std::string_view message) {
  try {
    return Json::from_msgpack(message);
  } catch (const Json::exception&) {
    return {};  // It is another build's, which the empty job shows.
  }
}

std::string encode(const Experiment& experiment, const Starts& starts) {
  Json json{{"experiment", experiment}, {"fixed", packed(starts.fixed)}, {"count", starts.count}};
  const auto count = static_cast<std::size_t>(starts.count);
  if (const auto* rectangle = std::get_if<Starts::Rectangle>(&starts.form)) {
    json["rectangle"] = *rectangle;
  } else if (const Starts::Table* table = starts.table()) {
    json["quantities"] = packed(table->quantities);
    json["rows"] = packed<Wide>({table->rows, count * table->quantities.size()});
  } else {
    json["axes"] = starts.axes();
    json["samples"] = packed<SampleIndex>({std::get<Starts::Samples>(starts.form).indices, count});
  }
  return bytes_of(json);
}

BatchRequest::BatchRequest(std::string_view message) {
  const Json json = Json::from_msgpack(message);
  experiment = json.at("experiment");
  starts.fixed = fixed_ = unpacked<Wide>(json.at("fixed"));
  starts.count = json.at("count");
  if (json.contains("rectangle")) {
    starts.form = json.at("rectangle").get<Starts::Rectangle>();
  } else if (json.contains("rows")) {
    quantities_ = unpacked<std::int32_t>(json.at("quantities"));
    rows_ = unpacked<Wide>(json.at("rows"));
    starts.form = Starts::Table{quantities_, rows_.data()};
  } else {
    indices_ = unpacked<SampleIndex>(json.at("samples"));
    starts.form = Starts::Samples{json.at("axes").get<Axes>(), indices_.data()};
  }
}

std::string encode(const BatchReply& reply) {
  return bytes_of({{"failure", reply.failure},
                   {"cancelled", reply.cancelled},
                   {"values", packed<double>(reply.values)},
                   {"status", packed<Status>(reply.status)},
                   {"tally", reply.tally}});
}

BatchReply decode_reply(std::string_view message) {
  const Json json = Json::from_msgpack(message);
  return {json.at("failure"), json.at("cancelled"), unpacked<double>(json.at("values")),
          unpacked<Status>(json.at("status")), json.at("tally")};
}

std::string receive(Transport& transport, int rank, int tag,
                    const std::function<void()>& meanwhile) {
  for (const Backoff backoff;; backoff.pause()) {
    if (auto message = transport.try_receive(rank, tag)) return std::move(*message);
    if (meanwhile) meanwhile();
  }
}

}  // namespace chaosmap
