#include "frontends/explorer/connection.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/stopwatch.h"
#include "frontends/explorer/describe.h"

namespace chaosmap::explorer {

Connection::Connection(Descriptor socket, Shared& shared)
    : socket_(std::move(socket)), shared_(shared), time_left_(shared.patience) {}

bool Connection::is_open() const {
  pollfd hung_up{.fd = socket(), .events = POLLRDHUP};
  return !has_ended_ && !shared_.stopping && poll(&hung_up, 1, 0) <= 0;
}

std::ptrdiff_t Connection::read(std::span<char> buffer) {
  if (has_ended_) return -1;
  if (taken_ == received_.size() && !receive()) {
    // A browser opens spare connections, and would take a refusal on one for its next reply.
    if (time_left_ <= Seconds(0) && !headers_.empty()) {
      refuse("408 Request Timeout", "the request came too slowly; send it again");
    }
    has_ended_ = true;
    return -1;
  }
  const std::size_t count = received_.copy(buffer.data(), buffer.size(), taken_);
  taken_ += count;
  return admit({buffer.data(), count}) ? static_cast<std::ptrdiff_t>(count) : -1;
}

bool Connection::write(std::string_view bytes) {
  while (!has_ended_ && !bytes.empty()) {
    const ssize_t count = ::send(socket(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count >= 0) {
      bytes.remove_prefix(count);
      credit(count);
    } else if (errno != EAGAIN || !wait_for(POLLOUT)) {
      has_ended_ = true;
    }
  }
  return !has_ended_;
}

void Connection::refuse(std::string_view status, std::string_view message) {
  const std::string body = describe_refusal(message);
  write(
      fmt::format("HTTP/1.1 {}\r\nConnection: close\r\nContent-Type: application/json\r\n"
                  "Content-Length: {}\r\n\r\n{}",
                  status, body.size(), body));
  has_ended_ = true;
}

void Connection::finish() {
  shared_.room_for_bodies += std::exchange(body_bytes_, 0);
  shutdown(socket(), SHUT_WR);
  for (std::int64_t dropped = 0; dropped <= 2 * most_body_bytes && receive();) {
    dropped += std::ssize(received_);
  }
}

/// Replaces what was received by the next bytes. False if none will come.
bool Connection::receive() {
  received_.resize(16 << 10);
  ssize_t count = 0;
  while ((count = recv(socket(), received_.data(), received_.size(), MSG_DONTWAIT)) < 0) {
    if (errno != EAGAIN || !wait_for(POLLIN)) break;
  }
  received_.resize(std::max<ssize_t>(count, 0));
  taken_ = 0;
  credit(std::ssize(received_));
  return count > 0;
}

/// Counts bytes of the request against its bounds, and refuses it if they are too many.
bool Connection::admit(std::string_view bytes) {
  for (; !bytes.empty() && !headers_.ends_with("\r\n\r\n"); bytes.remove_prefix(1)) {
    headers_ += bytes.front();
  }
  body_bytes_ += std::ssize(bytes);
  const std::int64_t room = shared_.room_for_bodies -= std::ssize(bytes);

  if (std::ssize(headers_) >= most_header_bytes) {
    refuse("431 Request Header Fields Too Large",
           fmt::format("the headers must be under {} KiB in all", most_header_bytes >> 10));
  } else if (body_bytes_ > most_body_bytes) {
    refuse("413 Content Too Large",
           fmt::format("the body is over {} MiB; send only its start", most_body_bytes >> 20));
  } else if (!bytes.empty() && room < 0) {
    refuse("503 Service Unavailable", "the explorer is reading other files; try again");
  }
  return !has_ended_;
}

/// Waits a short while, so that a stop is soon noticed. False if it may wait no more.
bool Connection::wait_for(short event) {
  if (time_left_ <= Seconds(0) || shared_.stopping) return false;
  const Stopwatch stopwatch;
  pollfd ready{.fd = socket(), .events = event};
  poll(&ready, 1, 100);
  time_left_ -= Seconds(stopwatch.seconds());
  return true;
}

void Connection::credit(std::ptrdiff_t bytes) {
  const Seconds earned(static_cast<double>(bytes) / shared_.least_rate);
  time_left_ = std::min(time_left_ + earned, shared_.patience);
}

}  // namespace chaosmap::explorer
