#include "frontends/explorer/connection.h"

#include <gmock/gmock.h>
#include <sys/socket.h>

#include <array>
#include <string>
#include <thread>

namespace chaosmap::explorer {
namespace {

using testing::StartsWith;

/// Both ends of a connection.
class Call {
 public:
  explicit Call(Connection::Shared& shared) : server(open(), shared) {}

  void say(std::string_view bytes) const {
    send(client_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  /// What the server has sent so far.
  std::string heard() const {
    std::string bytes(4096, '\0');
    bytes.resize(std::max<ssize_t>(recv(client_.get(), bytes.data(), 4096, MSG_DONTWAIT), 0));
    return bytes;
  }

  /// Says these, and returns whether the server took them.
  bool passes(std::string bytes) {
    say(bytes);
    return server.read(bytes) == std::ssize(bytes);
  }

 private:
  Descriptor open() {
    std::array ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    client_ = Descriptor(ends[0]);
    return Descriptor(ends[1]);
  }

  Descriptor client_;

 public:
  Connection server;
};

constexpr Connection::Seconds little_patience{0.05};

TEST(Connection, RefusesARequestThatTricklesInForEver) {
  Connection::Shared shared{.patience = little_patience};
  Call call(shared);
  call.say("GET /");
  const std::jthread client([&](const std::stop_token& done) {
    for (; !done.stop_requested(); std::this_thread::sleep_for(little_patience / 5)) call.say("a");
  });
  for (std::array<char, 1> byte{}; call.server.read(byte) > 0;) continue;
  EXPECT_THAT(call.heard(), StartsWith("HTTP/1.1 408"));
  EXPECT_FALSE(call.server.write("HTTP/1.1 400"));
}

TEST(Connection, DropsAClientThatNeverSpokeWithoutAWord) {
  Connection::Shared shared{.patience = little_patience};
  Call call(shared);
  std::array<char, 1> byte{};
  EXPECT_EQ(call.server.read(byte), -1);
  EXPECT_EQ(call.heard(), "");
}

TEST(Connection, GivesUpOnAClientThatDoesNotRead) {
  Connection::Shared shared{.patience = little_patience};
  Call call(shared);
  EXPECT_FALSE(call.server.write(std::string(16 << 20, 'a')));
  EXPECT_FALSE(call.server.is_open());
}

TEST(Connection, BodiesShareTheirRoomAndHeadersNeedNone) {
  Connection::Shared shared{.patience = little_patience, .room_for_bodies = 10};
  const std::string headers = "POST / HTTP/1.1\r\n\r\n";
  Call first(shared);
  Call second(shared);
  EXPECT_TRUE(first.passes(headers + "123456"));
  EXPECT_FALSE(second.passes(headers + "123456"));
  EXPECT_THAT(second.heard(), StartsWith("HTTP/1.1 503"));
  EXPECT_TRUE(Call(shared).passes(headers));
  first.server.finish();
  second.server.finish();
  EXPECT_EQ(shared.room_for_bodies, 10);
}

TEST(Connection, WaitsNoLongerOnceTheServerStops) {
  Connection::Shared shared{.patience = std::chrono::hours(24), .stopping = true};
  Call call(shared);
  std::array<char, 1> byte{};
  EXPECT_FALSE(call.server.is_open());
  EXPECT_EQ(call.server.read(byte), -1);
}

}  // namespace
}  // namespace chaosmap::explorer
