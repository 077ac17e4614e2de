// A client's socket, with bounds on the memory and the time that the client can take.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/descriptor.h"

namespace chaosmap::explorer {

/// It carries one request and its reply.
class Connection {
 public:
  using Seconds = std::chrono::duration<double>;

  /// With the request's first line. Newer releases of cpp-httplib drop a longer line unanswered.
  static constexpr std::int64_t most_header_bytes = 32 << 10;
  static constexpr std::int64_t most_body_bytes = 16 << 20;

  /// What the connections of one server have in common.
  struct Shared {
    /// How far a client may fall behind `least_rate`, in sending or in reading. Time that the
    /// server spends on the reply does not count.
    Seconds patience{10};
    double least_rate = 16 << 10;  ///< Bytes a second.
    std::atomic<std::int64_t> room_for_bodies = 8 * most_body_bytes;
    std::atomic<bool> stopping = false;
  };

  Connection(Descriptor socket, Shared& shared);

  int socket() const { return socket_.get(); }

  /// Whether the client still waits, and the server still runs.
  bool is_open() const;

  /// Fills some of `buffer`, and returns how much. A request that breaks a bound is refused here.
  /// Then, or if the client has gone, it returns -1.
  std::ptrdiff_t read(std::span<char> buffer);

  /// Whether all of it was sent. Nothing is sent after a refusal.
  bool write(std::string_view bytes);

  /// Sends a whole reply, whose `status` is as in "408 Request Timeout".
  void refuse(std::string_view status, std::string_view message);

  /// Call once the request's body has been freed. It lets the client finish sending, because to
  /// close on unread bytes would reset the connection and could lose the reply.
  void finish();

 private:
  bool receive();
  bool admit(std::string_view bytes);
  bool wait_for(short event);
  void credit(std::ptrdiff_t bytes);

  Descriptor socket_;
  Shared& shared_;
  Seconds time_left_;
  std::string received_;   ///< The last that came from the socket.
  std::size_t taken_ = 0;  ///< How much of that has been read.
  std::string headers_;
  std::int64_t body_bytes_ = 0;
  bool has_ended_ = false;
};

}  // namespace chaosmap::explorer
