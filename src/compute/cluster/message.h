// The messages between ranks. Each is named fields in MessagePack, so that no pointer or padding
// travels, and then its long arrays as they lie in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "compute/cluster/transport.h"
#include "compute/encoding.h"
#include "compute/speed.h"

namespace chaosmap {

/// It rises whenever a message changes.
constexpr int protocol_version = 4;

/// The tags of a rank's back ends count on from `first_slot`.
enum Tag : int { hello, cancel, first_slot };

/// What a rank tells the leader of itself.
struct Hello {
  std::string job, description;
  std::string problem;  ///< Why it cannot work, if it cannot.
  int slots = 0, threads = 0;
  std::int64_t min_batch_size = 0;
  Speed speed;
};

/// Asks for the values of any of a map's starts in any experiment, as a check of a rank's
/// arithmetic does.
struct BatchRequest {
  std::string recipe;  ///< With each `auto` as the leader resolved it.
  Experiment experiment;
  std::vector<Wide> fixed;
  /// The starts are this rectangle, or else these samples on its axes, or else this table.
  Starts::Rectangle rectangle{};
  std::vector<SampleIndex> samples;
  std::vector<std::int32_t> quantities;
  std::vector<Wide> rows;
  std::int64_t count = 0;

  static BatchRequest of(const Batch& batch, std::string recipe);
  Starts starts() const;
};

/// Asks for a tile's whole job.
struct TileRequest {
  std::string recipe;
  Encoding encoding;
  Region region{};
  bool mirrored = false;
};

using RankRequest = std::variant<BatchRequest, TileRequest>;

struct RankReply {
  enum class Outcome { done, cancelled, failed } outcome = Outcome::done;
  std::string failure;
  Work work;

  /// The arrays of the batch, or those of the tile and then of any mirror image.
  using Arrays = std::vector<std::span<const std::byte>>;
  std::vector<Arrays> results;
};

std::string encode(const Hello& hello);
std::string encode(const BatchRequest& request);
std::string encode(const TileRequest& request);
std::string encode(const RankReply& reply);

/// A hello that cannot be read, as from another build, comes back with an empty `job`.
Hello decode_hello(std::string_view message);
RankRequest decode_request(std::string_view message);
/// Its results point into the message.
RankReply decode_reply(std::string_view message);

/// Waits for a message, calling any `meanwhile` at each poll.
std::string receive(Transport& transport, int rank, int tag,
                    const std::function<void()>& meanwhile = {});

}  // namespace chaosmap
