// TIFF files, through libtiff: pictures, and a map's values as floats. Both carry the recipe.
#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/output_file.h"
#include "graphics/encoder.h"

namespace chaosmap {

/// Throws InvalidSetting, blaming `setting`, unless a TIFF can be written there.
void check_tiff_output(const OutputFile& file, std::string_view setting);

// These two write deflated strips, in a BigTIFF if the file could pass 4 GiB.

std::unique_ptr<Encoder> tiff_encoder(OutputFile& file, const PictureHeader& header);

/// Each of its pixels is so many 32-bit floats.
std::unique_ptr<Encoder> float_tiff_encoder(OutputFile& file, Size size, int channels,
                                            std::string_view recipe);

/// Whether a file that starts with these bytes, 4 or more, is a TIFF.
bool is_tiff(std::string_view first_bytes);

struct TiffFacts {
  std::string recipe;  ///< Empty if it has none.
  bool has_floats;
};

/// Seeks to the file's start. Returns nothing if it cannot, or if that is no whole TIFF.
std::optional<TiffFacts> inspect_tiff(std::istream& file);

}  // namespace chaosmap
