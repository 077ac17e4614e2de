#include "compute/cluster/message.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <stdexcept>
#include <utility>

namespace chaosmap {

// NOLINTBEGIN(misc-use-internal-linkage): the library finds these by their namespace.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ByPrecision, f32, wider)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Hello, job, description, problem, slots, threads, min_batch_size,
                                   speed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Experiment, map, epsilon, threshold, t_max, dt, precision,
                                   integrator, use_energy_bound, labels_event, transient, period,
                                   least_sali, state_size, keeps_times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Wide, hi, lo)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PlaneAxis, quantity, center, width, count, logarithmic, angle)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Axes, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Starts::Rectangle, axes, left, width, first)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SampleIndex, row, column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BatchRequest, recipe, experiment, fixed, rectangle, samples,
                                   quantities, rows, count)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Region, left, top, width, height)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Color, r, g, b, alpha)
// A palette's name gives the rest of it.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Palette, name, not_yet, never, failed, forbidden, translucent)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ColorScale, lo, hi, logarithmic, time_unit, labels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StoreHeader, width, height, single_precision, has_confirmed,
                                   stamp, format, channels, has_times)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, measured, not_yet, never, failed, forbidden, drifted,
                                   steps, lane_steps, kernel_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Share, confirmed, all)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Verification, by_time, without_event, by_rung)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Work, tally, verification)
// NOLINTEND(misc-use-internal-linkage)

namespace {

using Json = nlohmann::json;

/// The length of the fields, and then the fields.
std::string message_of(const Json& fields) {
  std::string packed;
  Json::to_msgpack(fields, packed);
  const std::uint64_t length = packed.size();
  return std::string(reinterpret_cast<const char*>(&length), sizeof(length)) + packed;
}

std::string_view take_bytes(std::string_view& message, std::size_t count) {
  if (count > message.size()) throw std::runtime_error("a message between ranks was cut short");
  return std::exchange(message, message.substr(count)).substr(0, count);
}

Json take_fields(std::string_view& message) {
  std::uint64_t length = 0;
  std::memcpy(&length, take_bytes(message, sizeof(length)).data(), sizeof(length));
  return Json::from_msgpack(take_bytes(message, length));
}

}  // namespace

BatchRequest BatchRequest::of(const Batch& batch, std::string recipe) {
  const auto& [fixed, form, count] = batch.starts;
  BatchRequest request{.recipe = std::move(recipe),
                       .experiment = batch.experiment,
                       .fixed = {fixed.begin(), fixed.end()},
                       .count = count};
  if (const auto* rectangle = std::get_if<Starts::Rectangle>(&form)) request.rectangle = *rectangle;
  if (const auto* samples = std::get_if<Starts::Samples>(&form)) {
    request.rectangle.axes = samples->axes;
    request.samples.assign(samples->indices, samples->indices + count);
  }
  if (const Starts::Table* table = batch.starts.table()) {
    request.quantities.assign(table->quantities.begin(), table->quantities.end());
    request.rows.assign(table->rows, table->rows + count * std::ssize(table->quantities));
  }
  return request;
}

Starts BatchRequest::starts() const {
  if (!samples.empty()) return {fixed, Starts::Samples{rectangle.axes, samples.data()}, count};
  if (!rows.empty()) return {fixed, Starts::Table{quantities, rows.data()}, count};
  return {fixed, rectangle, count};
}

std::string encode(const Hello& hello) { return message_of(hello); }

Hello decode_hello(std::string_view message) {
  try {
    return take_fields(message);
  } catch (const std::exception&) {
    return {};
  }
}

std::string encode(const BatchRequest& request) { return message_of({{"batch", request}}); }

std::string encode(const TileRequest& request) {
  const auto& [values, picture, store] = request.encoding;
  Json fields{{"recipe", request.recipe},
              {"region", request.region},
              {"mirrored", request.mirrored},
              {"values", values}};
  if (picture) {
    fields["picture"] = {{"palette", picture->colors.palette()},
                         {"scale", picture->colors.scale()},
                         {"samples", picture->samples},
                         {"is_png", picture->is_png}};
  }
  if (store) fields["store"] = *store;
  return message_of(fields);
}

RankRequest decode_request(std::string_view message) {
  const Json fields = take_fields(message);
  if (fields.contains("batch")) return fields.at("batch").get<BatchRequest>();

  TileRequest request{fields.at("recipe"),
                      {.values = fields.at("values")},
                      fields.at("region"),
                      fields.at("mirrored")};
  if (const auto picture = fields.find("picture"); picture != fields.end()) {
    Palette palette = parse_palette(picture->at("palette").at("name").get<std::string>());
    picture->at("palette").get_to(palette);
    const ColorMap colors(palette, picture->at("scale"));
    request.encoding.picture = {colors, picture->at("samples"), picture->at("is_png")};
  }
  if (fields.contains("store")) request.encoding.store = fields.at("store").get<StoreHeader>();
  return request;
}

std::string encode(const RankReply& reply) {
  std::vector<std::vector<std::size_t>> sizes;
  for (const RankReply::Arrays& arrays : reply.results) {
    sizes.emplace_back();
    for (const std::span array : arrays) sizes.back().push_back(array.size());
  }
  std::string message = message_of({{"outcome", reply.outcome},
                                    {"failure", reply.failure},
                                    {"work", reply.work},
                                    {"sizes", sizes}});
  for (const RankReply::Arrays& arrays : reply.results) {
    for (const std::span array : arrays) {
      message.append(reinterpret_cast<const char*>(array.data()), array.size());
    }
  }
  return message;
}

RankReply decode_reply(std::string_view message) {
  const Json fields = take_fields(message);
  RankReply reply{fields.at("outcome"), fields.at("failure"), fields.at("work")};
  for (const Json& sizes : fields.at("sizes")) {
    RankReply::Arrays& arrays = reply.results.emplace_back();
    for (const Json& size : sizes) {
      const std::string_view bytes = take_bytes(message, size);
      arrays.push_back(as_bytes(std::span(bytes)));
    }
  }
  return reply;
}

std::string receive(Transport& transport, int rank, int tag,
                    const std::function<void()>& meanwhile) {
  for (const Backoff backoff;; backoff.pause()) {
    if (auto message = transport.try_receive(rank, tag)) return std::move(*message);
    if (meanwhile) meanwhile();
  }
}

}  // namespace chaosmap
