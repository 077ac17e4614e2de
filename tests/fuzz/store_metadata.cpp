// The input is a store's zarr.json.

#include <vector>

#include "fuzz/fuzz.h"
#include "store/metadata.h"
#include "store/store.h"
#include "support/scratch.h"

namespace chaosmap::fuzz {

void check(std::string_view input) {
  static const test::Scratch folder;
  test::write_file(folder / metadata_key, input);
  const auto store = unless_refused([] { return Store::open(folder.path()); });
  if (!store) return;

  const StoreHeader& header = store->header();
  require(Store::is_store(folder.path()) && header.width > 0 && header.height > 0);
  require(!store->read({(header.height - 1) / chunk_side, (header.width - 1) / chunk_side}));

  constexpr int longest_axis = 10'000;  // Beyond it the labels would only slow the search.
  if (header.width > longest_axis || header.height > longest_axis) return;
  const StoreLabels labels{.x = {.name = "x", .coordinates = std::vector<Wide>(header.width)},
                           .y = {.name = "y", .coordinates = std::vector<Wide>(header.height)}};
  require(parse_group(group_metadata(header, labels)).header == header);
}

}  // namespace chaosmap::fuzz
