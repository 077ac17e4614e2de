// All that chaosmap asks of MPI: messages between ranks.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "base/stopwatch.h"

namespace chaosmap {

/// Any thread may use it. Messages from one rank with one tag arrive in order. A rank that dies
/// takes the whole job with it.
class Transport {
 public:
  struct Address {
    int rank, ranks;
    int local_rank, local_ranks;  ///< Among those on this machine.
  };

  /// Waits for every rank to get here.
  virtual ~Transport() = default;

  virtual Address address() const = 0;
  virtual void send(int rank, int tag, std::string_view message) = 0;
  /// Returns nothing if no such message has begun to arrive.
  virtual std::optional<std::string> try_receive(int rank, int tag) = 0;
};

/// Sleeps between polls, for a small share of the time waited so far. MPI's own waiting spins, and
/// would take a core from the work.
class Backoff {
 public:
  void pause() const {
    const double seconds = std::clamp(waited_.seconds() / 16, 50e-6, 10e-3);
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
  }

 private:
  Stopwatch waited_;
};

/// What the module exports. It gives null if this MPI cannot be used from several threads.
using OpenTransport = Transport*();
constexpr const char* open_transport_symbol = "chaosmap_open_transport";

}  // namespace chaosmap
