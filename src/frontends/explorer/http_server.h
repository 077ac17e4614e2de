// cpp-httplib's server, with a thread and a bounded Connection for each client.
//
// Left to itself the library gives each client one of a fixed few threads for as long as it sends
// a byte now and then, and its older releases take headers of any size.
#pragma once

#include <httplib.h>

#include <future>
#include <list>
#include <string>

#include "frontends/explorer/connection.h"

namespace chaosmap::explorer {

class HttpServer final : public httplib::Server {
 public:
  /// Older releases of the library refuse descriptors from 1024 on.
  static constexpr std::size_t most_connections = 512;

  struct Client {
    const Connection& connection;
    std::string query;  ///< Still encoded. The library's requests have none.
  };

  /// For a handler: the one whose request it is answering.
  static const Client& client();

  HttpServer();

  /// Takes connections until `stop`, then ends them all. False if it could take no more.
  bool serve();

 private:
  /// The library calls this with each new socket. Its own server for TLS overrides it too.
  bool process_and_close_socket(int socket) override;

  template <class Stream>
  void answer(Stream& stream);

  Connection::Shared shared_;
  std::list<std::future<void>> threads_;
};

}  // namespace chaosmap::explorer
