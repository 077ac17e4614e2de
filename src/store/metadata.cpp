#include "store/metadata.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>

#include "store/codec.h"

namespace chaosmap {
namespace {

using Json = nlohmann::json;

constexpr const char* format_attribute = "chaosmap_store_format";
constexpr const char* stamp_attribute = "chaosmap_stamp";

/// This limit is far beyond any map, and leaves room to round a side up to whole chunks in 32 bits.
constexpr int max_side = 1 << 30;

struct Array {
  std::string name;
  Json metadata;
  std::vector<double> coordinates;  ///< Empty for the arrays of the map itself.
};

Json extension(const char* name, const char* setting, const Json& value) {
  return {{"name", name}, {"configuration", {{setting, value}}}};
}

/// How an array is cut into files and encoded.
Json storage(const std::vector<int>& chunk_shape) {
  return {{"chunk_grid", extension("regular", "chunk_shape", chunk_shape)},
          {"chunk_key_encoding", extension("default", "separator", "/")},
          // The level is zlib's nearest to ours, and only advises other writers.
          {"codecs", Json::array({extension("bytes", "endian", "little"),
                                  extension("gzip", "level", 1), Json{{"name", "crc32c"}}})}};
}

Json array_node(const std::vector<std::string>& dimensions, const std::vector<int>& shape,
                const std::vector<int>& chunk_shape) {
  Json node = storage(chunk_shape);
  node["zarr_format"] = 3;
  node["node_type"] = "array";
  node["dimension_names"] = dimensions;
  node["shape"] = shape;
  return node;
}

Json with_elements(Json node, const char* type, const Json& fill, const std::string& long_name,
                   const std::string& units = "") {
  node["data_type"] = type;
  node["fill_value"] = fill;
  if (!long_name.empty()) node["attributes"]["long_name"] = long_name;
  if (!units.empty()) node["attributes"]["units"] = units;
  return node;
}

Json status_node(const Json& map, const StoreHeader& header) {
  using enum Status;
  Json node = with_elements(map, "uint8", not_computed, "how the integration ended");
  node["attributes"]["flag_values"] = {not_computed, value, not_yet, never, failed};
  node["attributes"]["flag_meanings"] = "not_computed value not_yet never failed";
  if (last_status(header) == forbidden) {
    node["attributes"]["flag_values"].push_back(forbidden);
    node["attributes"]["flag_meanings"] = "not_computed value not_yet never failed forbidden";
  }
  return node;
}

std::vector<int> chunk_shape_for(std::int32_t channels) {
  if (channels == 1) return {chunk_side, chunk_side};
  return {chunk_side, chunk_side, channels};
}

const char* type_of_values(const StoreHeader& header) {
  return header.single_precision ? "float32" : "float64";
}

Json values_node(Json map, const StoreHeader& header, const StoreLabels& labels) {
  if (header.value_channels() > 1) {
    map.update(storage(chunk_shape_for(header.channels)));
    map["dimension_names"].push_back(labels.channel_dimension);
    map["shape"].push_back(header.channels);
    map["attributes"]["channels"] = labels.channels;
  }
  return with_elements(std::move(map), type_of_values(header), "NaN", labels.long_name,
                       labels.units);
}

std::string dimension_of(const StoreAxis& axis) {
  std::string name = axis.name;
  std::ranges::replace(name, '-', '_');
  return name;
}

std::vector<double> words_of(const StoreAxis& axis, double Wide::* word) {
  std::vector<double> words(axis.coordinates.size());
  std::ranges::transform(axis.coordinates, words.begin(), word);
  return words;
}

/// Coordinates are stored as the nearest doubles, and their remainders if any is not zero.
std::vector<Array> coordinate_arrays(const StoreAxis& axis, int length) {
  if (std::ssize(axis.coordinates) != length) throw std::logic_error("an axis of the wrong length");
  const std::string name = dimension_of(axis);
  const Json metadata =
      with_elements(array_node({name}, {length}, {length}), "float64", "NaN", "", axis.units);
  std::vector<Array> arrays = {{name, metadata, words_of(axis, &Wide::hi)}};
  if (std::ranges::any_of(axis.coordinates, [](Wide number) { return number.lo != 0; })) {
    arrays.push_back({name + "_rest", metadata, words_of(axis, &Wide::lo)});
  }
  return arrays;
}

std::vector<Array> arrays_of(const StoreHeader& header, const StoreLabels& labels) {
  const std::vector<Array> y = coordinate_arrays(labels.y, header.height);
  const std::vector<Array> x = coordinate_arrays(labels.x, header.width);
  Json map =
      array_node({y[0].name, x[0].name}, {header.height, header.width}, {chunk_side, chunk_side});

  std::vector<Array> arrays;
  std::vector<std::string> rests;
  for (const auto& axis : {y, x}) {
    arrays.insert(arrays.end(), axis.begin(), axis.end());
    if (axis.size() > 1) rests.push_back(axis[1].name);
  }
  // By the CF conventions, this makes them coordinates, which follow a selection in xarray.
  if (!rests.empty()) map["attributes"]["coordinates"] = fmt::to_string(fmt::join(rests, " "));

  arrays.push_back({values_array, values_node(map, header, labels)});
  if (header.has_times) {
    arrays.push_back(
        {times_array, with_elements(map, type_of_values(header), "NaN", "time taken", "s")});
  }
  arrays.push_back({status_array, status_node(map, header)});
  if (header.has_confirmed) {
    arrays.push_back(
        {confirmed_array, with_elements(map, "bool", false, "a finer integration agrees")});
  }
  return arrays;
}

bool is_whole_number(const Json& number, std::int64_t most) {
  return number.is_number_integer() && number >= 1 && number <= most;
}

/// Another program that saves a store again keeps our attributes, but maybe not our layout.
bool is_stored_our_way(const Json& values, std::int32_t channels) {
  const Json::object_t ours = storage(chunk_shape_for(channels));
  return std::ranges::all_of(
      ours, [&](const auto& member) { return values.at(member.first) == member.second; });
}

std::optional<StoreHeader> header_of(const Json& group, int format) try {
  const Json& arrays = group.at("consolidated_metadata").at("metadata");
  const Json& values = arrays.at(values_array);
  const Json& shape = values.at("shape");
  const Json& type = values.at("data_type");
  const bool has_channels =
      format > 1 && shape.size() == 3 && is_whole_number(shape.at(2), max_channels);
  const std::int32_t channels = has_channels ? shape.at(2).get<std::int32_t>() : 1;
  const bool sound =
      is_stored_our_way(values, channels) && (type == "float32" || type == "float64") &&
      shape.size() == chunk_shape_for(channels).size() && is_whole_number(shape.at(0), max_side) &&
      is_whole_number(shape.at(1), max_side);
  if (!sound) return std::nullopt;
  const bool has_times = format > 1 && channels == 1 && arrays.contains(times_array);
  return StoreHeader{.recipe = group.at("attributes").at("recipe").get<std::string>(),
                     .arithmetic = group.at("attributes").at("arithmetic").get<std::string>(),
                     .width = shape.at(1).get<std::int32_t>(),
                     .height = shape.at(0).get<std::int32_t>(),
                     .single_precision = type == "float32",
                     .has_confirmed = arrays.contains(confirmed_array),
                     .stamp = group.at("attributes").value(stamp_attribute, ""),
                     .format = format,
                     .channels = has_times ? 2 : channels,
                     .has_times = has_times};
} catch (const Json::exception&) {  // A member is missing, or of another type.
  return std::nullopt;
}

std::string text_of(const Json& document) { return document.dump(2) + '\n'; }

}  // namespace

std::string group_metadata(const StoreHeader& header, const StoreLabels& labels) {
  Json copies;
  for (const Array& array : arrays_of(header, labels)) copies[array.name] = array.metadata;
  Json attributes = {{format_attribute, header.format},
                     {"recipe", header.recipe},
                     {"arithmetic", header.arithmetic}};
  if (!header.stamp.empty()) attributes[stamp_attribute] = header.stamp;
  return text_of({{"zarr_format", 3},
                  {"node_type", "group"},
                  {"attributes", attributes},
                  {"consolidated_metadata",
                   {{"kind", "inline"}, {"must_understand", false}, {"metadata", copies}}}});
}

std::vector<StoreFile> array_files(const StoreHeader& header, const StoreLabels& labels) {
  std::vector<StoreFile> files;
  for (const auto& [name, metadata, coordinates] : arrays_of(header, labels)) {
    if (!coordinates.empty()) {
      files.push_back({name + "/c/0", encode_chunk(std::as_bytes(std::span(coordinates)))});
    }
    files.push_back({fmt::format("{}/{}", name, metadata_key), text_of(metadata)});
  }
  return files;
}

Group parse_group(std::string_view metadata) {
  const Json group = Json::parse(metadata, nullptr, /*allow_exceptions=*/false);
  if (!group.is_object()) return {Group::Kind::damaged};
  const auto attributes = group.find("attributes");
  if (attributes == group.end() || !attributes->contains(format_attribute)) {
    return {Group::Kind::foreign};
  }
  const Json& format = attributes->at(format_attribute);
  if (!is_whole_number(format, std::numeric_limits<int>::max())) return {Group::Kind::damaged};
  return {Group::Kind::ours, format.get<int>(),
          format <= store_format ? header_of(group, format.get<int>()) : std::nullopt};
}

std::string drift_record(const Drift& drift, const StoreHeader& header) {
  return text_of(
      {{stamp_attribute, header.stamp}, {"drifted", drift.drifted}, {"samples", drift.samples}});
}

std::optional<Drift> parse_drift(std::string_view record, const StoreHeader& header) try {
  const Json found = Json::parse(record);
  const Json& drifted = found.at("drifted");
  const Json& samples = found.at("samples");
  const bool sound = found.at(stamp_attribute) == header.stamp &&
                     is_whole_number(samples, std::int64_t{header.width} * header.height) &&
                     is_whole_number(drifted, samples.get<std::int64_t>());
  if (!sound) return std::nullopt;
  return Drift{drifted.get<std::int64_t>(), samples.get<std::int64_t>()};
} catch (const Json::exception&) {
  return std::nullopt;
}

}  // namespace chaosmap
