#include "recipe/records.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

#include "base/unicode.h"
#include "recipe/text.h"

namespace chaosmap::csv {
namespace {

/// What libcsv's callbacks fill. They cannot throw.
struct OpenRecord {
  Record record;
  bool has_ended = false, is_too_wide = false;
};

void add_cell(void* bytes, std::size_t size, void* target) {
  OpenRecord& open = *static_cast<OpenRecord*>(target);
  const std::string_view cell = trim({static_cast<const char*>(bytes), size});
  ++open.record.width;
  if (cell.empty()) return;
  open.is_too_wide = open.record.width > max_columns;
  if (open.is_too_wide) return;
  open.record.cells.resize(open.record.width);
  open.record.cells.back() = cell;
}

void end_record(int /*terminator*/, void* target) {
  static_cast<OpenRecord*>(target)->has_ended = true;
}

void free_parser(csv_parser* parser) {
  csv_free(parser);
  delete parser;
}

}  // namespace

BadLine::BadLine(int line, std::string_view cause)
    : BadInput(fmt::format("line {}: {}", line, cause)) {}

std::optional<std::string> plain_text(std::string_view bytes) {
  std::string text = replace_all(decode_text(bytes), "\ufeff", "");
  text = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  // Ctrl-Z ended a file in DOS, and some editors filled the last block with it.
  const std::size_t end = text.find('\x1a');
  if (end != std::string::npos && text.find_first_not_of("\x1a\n", end) == std::string::npos)
    text.resize(end);
  const auto is_control = [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; };
  if (std::ranges::any_of(text, is_control)) return {};
  return text;
}

RecordReader::RecordReader(std::string_view text, char separator)
    : rest_(text), parser_(new csv_parser(), free_parser) {
  // If it were lenient, a stray quotation mark could join rows in silence.
  csv_init(parser_.get(), CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), separator);
  csv_set_blk_size(parser_.get(), 1 << 16);
}

std::optional<Record> RecordReader::next() {
  while (!rest_.empty()) {
    if (Record record = next_of_any_kind(); !record.cells.empty()) return record;
  }
  return {};
}

/// libcsv does not count lines, so it is given one at a time.
Record RecordReader::next_of_any_kind() {
  OpenRecord open{{.line = line_ + 1}};
  while (!open.has_ended && !rest_.empty()) {
    const std::size_t size = std::min(rest_.find('\n'), rest_.size() - 1) + 1;
    if (csv_parse(parser_.get(), rest_.data(), size, add_cell, end_record, &open) != size) {
      throw BadLine(open.record.line,
                    "a quotation mark is out of place; put the whole cell in quotes, and double "
                    "those inside it");
    }
    rest_.remove_prefix(size);
    ++line_;
  }
  if (!open.has_ended && csv_fini(parser_.get(), add_cell, end_record, &open) != 0) {
    throw BadLine(open.record.line, "a quotation mark is never closed");
  }
  if (open.is_too_wide) {
    throw BadLine(open.record.line,
                  fmt::format("it has more than {} columns, which is the limit", max_columns));
  }
  return open.record;
}

std::string line_of(std::span<const std::string> cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    // Some spreadsheets split any file at semicolons or tabs.
    if (cell.find_first_of(",;\t\n\"") == std::string::npos) {
      line += cell;
      continue;
    }
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    line += quoted;
  }
  return line + '\n';
}

}  // namespace chaosmap::csv
