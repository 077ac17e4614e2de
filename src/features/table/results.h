// A table of starts with their results, as CSV.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "features/table/table.h"
#include "output/results.h"

namespace chaosmap::table {

/// The table's own headings, and then the results'. `channels` is empty for a map of one value.
std::string header_of(const Table& table, std::span<const std::string> channels, bool verified);

std::string row_of(const Table& table, const HeldResults& results, std::size_t row);

/// Whether the line, without its end, is one that `header_of` could have made for this table.
bool is_results_header(std::string_view line, const Table& table);

}  // namespace chaosmap::table
