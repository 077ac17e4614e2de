#include "graphics/tiff.h"

#include <fmt/format.h>
#include <lcms2.h>
#include <tiffio.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <istream>
#include <new>
#include <stdexcept>
#include <vector>

#include "base/errors.h"

namespace chaosmap {
namespace {

using namespace std::string_view_literals;
using Tiff = std::unique_ptr<TIFF, decltype(&TIFFCleanup)>;

/// The description's first line, which tells a recipe from what another program has put there.
constexpr std::string_view recipe_heading = "# chaosmap\n";

/// Opens a TIFF on a `Client`, which can read, write and seek. None of those may throw through C.
template <class Client>
Tiff open_tiff(Client& client, const char* mode) {
  // libtiff would print its complaints. It also returns them as failures, which we report.
  [[maybe_unused]] static const auto old_handlers =
      std::pair(TIFFSetErrorHandler(nullptr), TIFFSetWarningHandler(nullptr));

  const auto read = [](thandle_t self, void* bytes, tmsize_t count) -> tmsize_t {
    return static_cast<Client*>(self)->read(static_cast<char*>(bytes), count);
  };
  const auto write = [](thandle_t self, void* bytes, tmsize_t count) -> tmsize_t {
    return static_cast<Client*>(self)->write(std::string_view(static_cast<char*>(bytes), count));
  };
  const auto seek = [](thandle_t self, toff_t offset, int whence) -> toff_t {
    Client& own = *static_cast<Client*>(self);
    if (whence != SEEK_SET) offset += whence == SEEK_END ? own.size : own.position;
    return own.position = offset;
  };
  const auto close = [](thandle_t /*self*/) { return 0; };
  const auto size = [](thandle_t self) -> toff_t { return static_cast<Client*>(self)->size; };
  return {TIFFClientOpen("", mode, &client, read, write, seek, close, size, nullptr, nullptr),
          TIFFCleanup};
}

struct TiffInput {
  tmsize_t read(char* bytes, tmsize_t count) {
    file.clear();
    file.seekg(static_cast<std::streamoff>(position)).read(bytes, count);
    position += file.gcount();
    return file.gcount();
  }
  static tmsize_t write(std::string_view /*bytes*/) { return -1; }

  std::istream& file;
  toff_t size, position = 0;
};

/// libtiff appends, except that it ends by putting its directory's place into the header.
struct TiffOutput {
  static tmsize_t read(char* /*bytes*/, tmsize_t /*count*/) { return 0; }
  tmsize_t write(std::string_view bytes) try {
    if (is_abandoned || failure) return -1;
    if (position > size) file.write(std::string(position - size, '\0'));
    const std::size_t old = position < size ? std::min(size - position, bytes.size()) : 0;
    if (old > 0) file.overwrite(position, bytes.substr(0, old));
    file.write(bytes.substr(old));
    position += bytes.size();
    size = std::max(size, position);
    return std::ssize(bytes);
  } catch (...) {
    failure = std::current_exception();
    return -1;
  }

  OutputFile& file;
  toff_t size = 0, position = 0;
  std::exception_ptr failure;
  bool is_abandoned = false;
};

std::string srgb_profile() {
  const std::unique_ptr<void, decltype(&cmsCloseProfile)> profile(cmsCreate_sRGBProfile(),
                                                                  cmsCloseProfile);
  cmsUInt32Number size = 0;
  if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) throw std::bad_alloc();
  std::string bytes(size, '\0');
  if (cmsSaveProfileToMem(profile.get(), bytes.data(), &size) == 0) throw std::bad_alloc();
  // The header has the time of its making. We say 2000-01-01, so that equal runs give equal files.
  return bytes.replace(24, 12, "\x07\xd0\0\1\0\1\0\0\0\0\0\0"sv);
}

class TiffEncoder final : public Encoder {
 public:
  TiffEncoder(OutputFile& file, Size size, int channels, int bits, std::string_view recipe)
      : output_{file} {
    const std::int64_t row_bytes = std::int64_t{size.width} * channels * bits / 8;
    const std::int64_t rows = std::clamp<std::int64_t>(usual_strip / row_bytes, 1, size.height);
    strip_bytes_ = rows * row_bytes;
    tiff_ = open_tiff(output_, row_bytes * size.height > most_for_32_bits ? "w8" : "w");
    check(tiff_ != nullptr);
    set(TIFFTAG_IMAGEWIDTH, size.width);
    set(TIFFTAG_IMAGELENGTH, size.height);
    set(TIFFTAG_SAMPLESPERPIXEL, channels);
    set(TIFFTAG_BITSPERSAMPLE, bits);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(rows));
    set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    set(TIFFTAG_ZIPQUALITY, 1);  // It runs on one thread, and higher levels gain little on a map.
    set(TIFFTAG_SOFTWARE, "chaosmap");
    if (recipe.empty()) return;
    set(TIFFTAG_IMAGEDESCRIPTION, fmt::format("{}{}", recipe_heading, recipe).c_str());
  }

  /// Otherwise libtiff would complete an unfinished file as it lets go of it.
  ~TiffEncoder() override { output_.is_abandoned = true; }

  void set(std::uint32_t tag, auto... values) {
    check(TIFFSetField(tiff_.get(), tag, values...) == 1);
  }

  void add_rows(Pixels rows) override {
    while (!rows.empty()) {
      const Pixels part = rows.first(std::min(rows.size(), strip_bytes_ - strip_.size()));
      strip_.insert(strip_.end(), part.begin(), part.end());
      rows = rows.subspan(part.size());
      if (strip_.size() == strip_bytes_) write_strip();
    }
  }

  void finish(const std::atomic<bool>& /*cancelled*/) override {
    if (!strip_.empty()) write_strip();
    check(TIFFWriteDirectory(tiff_.get()) == 1);
  }

 private:
  static constexpr std::int64_t usual_strip = 1 << 18;
  /// Bytes of pixels. It leaves room for the tags, and for noise, which deflate makes a bit longer.
  static constexpr std::int64_t most_for_32_bits = 4'200'000'000;

  void write_strip() {
    check(TIFFWriteEncodedStrip(tiff_.get(), strips_++, strip_.data(), std::ssize(strip_)) >= 0);
    strip_.clear();
  }

  void check(bool succeeded) const {
    if (output_.failure) std::rethrow_exception(output_.failure);
    if (succeeded) return;
    throw std::runtime_error("libtiff cannot encode " + quote(output_.file.path().string()));
  }

  TiffOutput output_;
  Tiff tiff_{nullptr, TIFFCleanup};
  std::size_t strip_bytes_;
  std::vector<std::byte> strip_;
  std::uint32_t strips_ = 0;
};

}  // namespace

void check_tiff_output(const OutputFile& file, std::string_view setting) {
  if (file.can_overwrite()) return;
  throw InvalidSetting(setting, file.path().string(),
                       "is a pipe or a device, and a TIFF is not written in order; name a file");
}

std::unique_ptr<Encoder> tiff_encoder(OutputFile& file, const PictureHeader& header) {
  const auto& [size, format, recipe, dpi] = header;
  auto tiff = std::make_unique<TiffEncoder>(file, size, format.channels(), format.bits, recipe);
  tiff->set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  tiff->set(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
  if (format.alpha) tiff->set(TIFFTAG_EXTRASAMPLES, 1, &alpha);
  const std::string profile = srgb_profile();
  tiff->set(TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(profile.size()), profile.data());
  if (dpi) {
    tiff->set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    tiff->set(TIFFTAG_XRESOLUTION, *dpi);
    tiff->set(TIFFTAG_YRESOLUTION, *dpi);
  }
  return tiff;
}

/// There is no predictor, since many readers lack the one for floats.
std::unique_ptr<Encoder> float_tiff_encoder(OutputFile& file, Size size, int channels,
                                            std::string_view recipe) {
  auto tiff = std::make_unique<TiffEncoder>(file, size, channels, 32, recipe);
  tiff->set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  tiff->set(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  const std::vector<std::uint16_t> others(channels - 1, EXTRASAMPLE_UNSPECIFIED);
  if (channels > 1) tiff->set(TIFFTAG_EXTRASAMPLES, channels - 1, others.data());
  return tiff;
}

bool is_tiff(std::string_view first_bytes) {
  const std::string_view magic = first_bytes.substr(0, 4);
  return magic == "II*\0"sv || magic == "II+\0"sv || magic == "MM\0*"sv || magic == "MM\0+"sv;
}

std::optional<TiffFacts> inspect_tiff(std::istream& file) {
  file.clear();
  const std::streamoff size = file.seekg(0, std::ios::end).tellg();
  if (size < 0) return std::nullopt;
  TiffInput input{file, static_cast<toff_t>(size)};
  const Tiff tiff = open_tiff(input, "rmO");  // No mapping, and no list of the strips.
  if (!tiff) return std::nullopt;

  const char* description = "";
  std::uint16_t numbers = SAMPLEFORMAT_UINT;
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, &description);
  TIFFGetField(tiff.get(), TIFFTAG_SAMPLEFORMAT, &numbers);
  const std::string_view text = description;
  return TiffFacts{
      std::string(text.starts_with(recipe_heading) ? text.substr(recipe_heading.size()) : ""),
      numbers == SAMPLEFORMAT_IEEEFP};
}

}  // namespace chaosmap
