// A request and its reply, apart from the HTTP that carries them.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace chaosmap::explorer {

/// A query's names and values, decoded.
using Fields = std::vector<std::pair<std::string, std::string>>;

/// Whether anyone still waits for a result. Slow work asks every few milliseconds.
using Wanted = std::function<bool()>;

/// Takes the next bytes of a body. It throws Interrupted if the client has gone.
using Send = std::function<void(std::string_view)>;

struct HttpRequest {
  std::string path;
  Fields query;
  std::string_view body;
  Wanted wanted = [] { return true; };
};

struct Reply {
  int status = 200;
  std::string type = "application/json; charset=utf-8";
  std::string file_name;  ///< If it is not empty, the browser downloads the body under this name.
  std::string body;
  /// If set, the request has been checked and this sends the body, which may take long. It throws
  /// Interrupted once that is no longer wanted.
  std::function<void(const Send&, const Wanted&)> work;
};

}  // namespace chaosmap::explorer
