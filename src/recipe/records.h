// The rows and cells of a CSV file, through libcsv.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"

struct csv_parser;  // NOLINT(readability-identifier-naming): it is libcsv's.

namespace chaosmap::csv {

inline constexpr std::size_t max_columns = 1000;

/// Bad input that one line of a table is to blame for.
class BadLine : public BadInput {
 public:
  BadLine(int line, std::string_view cause);
};

/// A file in any usual encoding as UTF-8, with lines that end in \n; nothing if it is not text.
std::optional<std::string> plain_text(std::string_view bytes);

struct Record {
  int line = 0;                    ///< On which it begins, from 1.
  std::size_t width = 0;           ///< How many cells it has, empty ones included.
  std::vector<std::string> cells;  ///< Trimmed, up to the last that is not empty.
};

class RecordReader {
 public:
  /// The text's lines end in \n, and it must outlive the reader.
  RecordReader(std::string_view text, char separator);

  /// The next row that is not empty. Throws BadLine.
  std::optional<Record> next();

 private:
  Record next_of_any_kind();

  std::string_view rest_;
  int line_ = 0;
  std::shared_ptr<csv_parser> parser_;
};

/// One row with commas, and with quotes where any reader might need them.
std::string line_of(std::span<const std::string> cells);

}  // namespace chaosmap::csv
