#include "base/npy_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <charconv>
#include <stdexcept>
#include <system_error>

#include "base/errors.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "values are read as they are stored");

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t longest_header = std::size_t{1} << 20;

/// The text between `before` and the next `after`; empty if either is missing.
std::string_view between(std::string_view text, std::string_view before, char after) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  const std::size_t end = text.find(after);
  return end == std::string_view::npos ? "" : text.substr(0, end);
}

/// Takes a number and its comma off the front of a tuple's items. Returns 0 if there is none.
std::int64_t take_number(std::string_view& items) {
  std::int64_t number = 0;
  const char* end = std::from_chars(items.data(), items.data() + items.size(), number).ptr;
  items.remove_prefix(end - items.data());
  if (items.starts_with(',')) items.remove_prefix(1);
  return number;
}

template <class Real>
void read_as(std::istream& file, Values values) {
  std::array<Real, 4096> piece;
  while (!values.empty()) {
    const std::size_t count = std::min(values.size(), piece.size());
    if (!file.read(reinterpret_cast<char*>(piece.data()), count * sizeof(Real))) return;
    values.visit([&](auto numbers) { std::copy_n(piece.begin(), count, numbers.begin()); });
    values = values.subspan(count, values.size() - count);
  }
}

}  // namespace

NpyReader::NpyReader(const fs::path& path) : name_(quote(path.string())) {
  const std::int64_t file_size = open(path);
  parse_header(read_header());
  const std::int64_t values_present = (file_size - file_.tellg()) / (single_precision_ ? 4 : 8);
  // The product of a damaged shape could overflow.
  const std::int64_t rows = values_present / width_ / channels_;
  if (rows < height_) refuse(fmt::format("is truncated: it has {} of its {} rows", rows, height_));
  values_left_ = height_ * width_ * channels_;
}

void NpyReader::read(Values next_values) {
  if (std::ssize(next_values) > values_left_) throw std::logic_error("the array has fewer values");
  values_left_ -= std::ssize(next_values);
  (single_precision_ ? read_as<float> : read_as<double>)(file_, next_values);
  if (!file_) throw std::runtime_error("cannot read the rest of " + name_);
}

/// Returns the file's size, which a pipe does not have.
std::int64_t NpyReader::open(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) refuse("cannot be read: " + error.message());
  if (!fs::is_regular_file(status)) refuse("is not a regular file");
  file_.open(path, std::ios::binary);
  if (!file_) refuse("cannot be read: " + std::generic_category().message(errno));
  return static_cast<std::int64_t>(fs::file_size(path));
}

/// The magic string, a major and a minor version, and the length of the header that follows.
std::string NpyReader::read_header() {
  std::string start(magic.size(), '\0');
  file_.read(start.data(), std::ssize(start));
  if (start != magic) refuse("is not a .npy file; numpy.save writes those");

  const int version = static_cast<unsigned char>(read_header_bytes(2).front());
  if (version < 1 || version > 3) {
    refuse(fmt::format("is in version {} of the .npy format; only 1 to 3 are known", version));
  }
  std::size_t length = 0;
  for (int shift = 0; const unsigned char byte : read_header_bytes(version == 1 ? 2 : 4)) {
    length |= std::size_t{byte} << shift;
    shift += 8;
  }
  if (length > longest_header) refuse("has a damaged header");
  return read_header_bytes(length);
}

std::string NpyReader::read_header_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (!file_.read(bytes.data(), std::ssize(bytes))) refuse("is truncated inside its header");
  return bytes;
}

/// A Python dictionary: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
void NpyReader::parse_header(std::string header) {
  std::erase(header, ' ');
  const auto has = [&](std::string_view text) { return header.find(text) != std::string::npos; };
  if (!has("'descr':") || !has("'fortran_order':") || !has("'shape':(")) {
    refuse("has a damaged header");
  }
  const std::string_view type = between(header, "'descr':'", '\'');  // Empty for records.
  if (type != "<f4" && type != "<f8") {
    refuse(fmt::format("holds {}, not <f4 or <f8; convert it with astype(float)",
                       type.empty() ? "records" : quote(type)));
  }
  single_precision_ = type == "<f4";
  if (!has("'fortran_order':False")) {
    refuse("is in Fortran order; convert it with numpy.ascontiguousarray");
  }
  parse_shape(between(header, "'shape':(", ')'));
}

void NpyReader::parse_shape(std::string_view shape) {
  std::string_view items = shape;
  height_ = take_number(items);
  width_ = take_number(items);
  if (!items.empty()) channels_ = take_number(items);
  if (height_ < 1 || width_ < 1 || channels_ < 1 || !items.empty()) {
    refuse(fmt::format(
        "has the shape {}, but a map has two dimensions, or three for a state, none of them 0",
        quote(fmt::format("({})", shape))));
  }
}

void NpyReader::refuse(std::string_view cause) const {
  throw BadInput(fmt::format("{} {}", name_, cause));
}

}  // namespace chaosmap
