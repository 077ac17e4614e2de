// The messages between ranks, as MessagePack. Each has named fields, so that no pointer or padding
// travels.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "backend.h"
#include "compute/cluster/transport.h"

namespace chaosmap {

/// Increase this whenever a message changes.
constexpr int protocol_version = 1;

/// The tags of a rank's back ends count on from `first_slot`.
enum Tag : int { hello, cancel, first_slot };

/// What a rank tells the leader of itself.
struct Hello {
  std::string job, description;
  std::string problem;  ///< Why it cannot work, if it cannot.
  int slots = 0;
  std::int64_t min_batch_size = 0;
};

/// A batch without its system, which each rank makes from its own recipe. It owns what its
/// `starts` point to, and so cannot be copied.
struct BatchRequest {
  explicit BatchRequest(std::string_view message);
  BatchRequest(const BatchRequest&) = delete;
  BatchRequest& operator=(const BatchRequest&) = delete;

  Experiment experiment;
  Starts starts{};

 private:
  std::vector<Wide> fixed_, rows_;
  std::vector<std::int32_t> quantities_;
  std::vector<SampleIndex> indices_;
};

struct BatchReply {
  std::string failure;  ///< What was thrown, if anything was.
  bool cancelled = false;
  std::vector<double> values;
  std::vector<Status> status;
  Tally tally;
};

std::string encode(const Hello& hello);
std::string encode(const Experiment& experiment, const Starts& starts);
std::string encode(const BatchReply& reply);

Hello decode_hello(std::string_view message);
BatchReply decode_reply(std::string_view message);

/// Waits for a message, calling any `meanwhile` at each poll.
std::string receive(Transport& transport, int rank, int tag,
                    const std::function<void()>& meanwhile = {});

}  // namespace chaosmap
