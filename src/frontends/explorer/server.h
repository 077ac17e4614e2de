// The explorer over HTTP, for this machine's own browser.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "frontends/explorer/explorer.h"

namespace httplib {
struct Request;
struct Response;
}  // namespace httplib

namespace chaosmap::explorer {

class HttpServer;

class Server {
 public:
  static constexpr int usual_port = 8314;  ///< The same each time, so that bookmarks last.

  /// Is called, from any thread, for failures that are not the client's fault.
  using Complain = std::function<void(const std::string&)>;

  /// Binds 127.0.0.1 at `port`, as the user typed it: 0 for any, or nothing for the usual one if
  /// that is free. Throws InvalidSetting.
  Server(Explorer& explorer, const std::optional<std::string>& port, Complain complain);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// As in "http://127.0.0.1:8314/".
  std::string address() const;

  /// Serves until `stop`, which a signal handler may set.
  void serve(const std::atomic<bool>& stop);

 private:
  void bind(const std::optional<std::string>& port);
  void handle(const httplib::Request& request, httplib::Response& response);
  void send_when_made(Reply reply, httplib::Response& response);

  Explorer& explorer_;
  Complain complain_;
  std::unique_ptr<HttpServer> http_;
  int port_ = 0;
  std::atomic<int> slow_replies_ = 0;
};

}  // namespace chaosmap::explorer
