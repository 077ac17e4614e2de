// Messages between ranks. They run one build on one kind of machine, so objects travel as bytes.
#pragma once

#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

#include "compute/cluster/backoff.h"
#include "compute/cluster/transport.h"

namespace chaosmap {

/// Those of a rank's back ends count on from `first_slot`.
enum Tag : int { hello, cancel, first_slot };

class Letter {
 public:
  template <class T>
    requires std::is_trivially_copyable_v<T>
  Letter& put_all(std::span<const T> items) {
    if (!items.empty())
      bytes_.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
    return *this;
  }

  template <class T>
  Letter& put(const T& item) {
    return put_all<T>({&item, 1});
  }

  Letter& put_text(std::string_view text) { return put(text.size()).put_all<char>(text); }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Reads what a Letter holds, in the same order.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class T>
    requires std::is_trivially_copyable_v<T>
  void get_all(std::span<T> items) {
    const std::string_view bytes = take(items.size_bytes());
    if (!bytes.empty()) std::memcpy(static_cast<void*>(items.data()), bytes.data(), bytes.size());
  }

  template <class T>
  T get() {
    T item{};
    get_all<T>({&item, 1});
    return item;
  }

  std::string get_text() { return std::string(take(get<std::size_t>())); }

 private:
  std::string_view take(std::size_t length) {
    if (length > rest_.size()) throw std::runtime_error("a message between ranks is cut short");
    const std::string_view front = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return front;
  }

  std::string_view rest_;
};

/// Waits for a message, calling `meanwhile` at each poll.
template <class Meanwhile>
std::string receive(Transport& transport, int rank, int tag, const Meanwhile& meanwhile) {
  for (const Backoff backoff;; backoff.pause()) {
    if (std::optional<std::string> message = transport.try_receive(rank, tag))
      return std::move(*message);
    meanwhile();
  }
}

inline std::string receive(Transport& transport, int rank, int tag) {
  return receive(transport, rank, tag, [] {});
}

}  // namespace chaosmap
