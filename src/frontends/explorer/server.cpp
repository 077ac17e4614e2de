#include "frontends/explorer/server.h"

#include <fmt/format.h>
#include <httplib.h>
#include <malloc.h>
#include <sys/socket.h>

#include <cerrno>
#include <future>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "frontends/explorer/describe.h"
#include "frontends/explorer/http_server.h"
#include "frontends/explorer/query.h"

namespace chaosmap::explorer {
namespace {

constexpr const char* loopback = "127.0.0.1";
constexpr int most_slow_replies = 24;

/// Once a large block has been freed, glibc serves such blocks from a heap for each thread, and
/// keeps them. With a fixed threshold it maps each, and so returns it to the system when freed.
void return_large_blocks() {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

/// Any port will do, since a tunnel may change it. A foreign name is one that a stranger's DNS has
/// pointed here.
bool is_local(std::string_view host) {
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string_view name = host.substr(0, colon);
  return (name == loopback || name == "localhost") &&
         host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
}

Reply refusal(int status, std::string_view message) {
  return {.status = status, .body = describe_refusal(message)};
}

/// The refusal, if the headers alone show that a request is bad. No body has been read yet.
std::optional<Reply> refusal_for(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  if (request.get_header_value_count("Host") != 1 || !is_local(host)) {
    return refusal(403, "the explorer answers only to 127.0.0.1 and localhost");
  }
  // An <img> on another site sends no Origin. A link from there may still open the page.
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  if ((request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) ||
      (request.path != "/" && (site == "cross-site" || site == "same-site"))) {
    return refusal(403, "the explorer answers only its own page");
  }
  const bool posts = request.path == "/api/open";
  if (posts ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    return refusal(405, posts ? "this takes POST" : "this takes GET");
  }
  // Older releases of the library do not bound these.
  for (const char* header : {"Range", "Transfer-Encoding", "Content-Encoding"}) {
    if (request.has_header(header)) return refusal(400, fmt::format("{} is not taken", header));
  }
  if (posts && !request.has_header("Content-Length")) return refusal(411, "the length is missing");
  return std::nullopt;
}

void send(Reply reply, const httplib::Request& request, httplib::Response& response) {
  response.status = reply.status;
  if (request.has_header("Range")) {
    response.set_content(reply.body, reply.type);
    return;
  }
  // The library would compress a plain body, which takes far longer than the loopback does.
  const std::size_t length = reply.body.size();
  response.set_content_provider(
      length, reply.type,
      [body = std::move(reply.body)](std::size_t offset, std::size_t count,
                                     httplib::DataSink& sink) {
        return sink.write(&body[offset], count);
      });
}

}  // namespace

Server::Server(Explorer& explorer, const std::optional<std::string>& port, Complain complain)
    : explorer_(explorer), complain_(std::move(complain)), http_(std::make_unique<HttpServer>()) {
  return_large_blocks();
  http_->set_tcp_nodelay(true);
  http_->set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});

  http_->set_pre_routing_handler(
      [this](const httplib::Request& request, httplib::Response& response) {
        if (auto objection = refusal_for(request)) {
          send(std::move(*objection), request, response);
        } else if (request.method == "POST") {
          return httplib::Server::HandlerResponse::Unhandled;  // Until its body has been read.
        } else {
          handle(request, response);
        }
        return httplib::Server::HandlerResponse::Handled;
      });
  http_->Post("/api/open", [this](const httplib::Request& request, httplib::Response& response) {
    handle(request, response);
  });
  bind(port);
}

Server::~Server() = default;

void Server::bind(const std::optional<std::string>& port) {
  const auto listener = std::make_shared<int>(-1);
  // The library's own option would let two explorers share a port, each getting some requests.
  http_->set_socket_options([listener](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    *listener = socket;
  });

  const Setting setting{.name = "port", .kind = Setting::Kind::integer, .limits = {0, 65535}};
  port_ = port ? static_cast<int>(parse_integer(canonical_value(setting, *port))) : usual_port;
  if (port_ != 0 && !http_->bind_to_port(loopback, port_)) {
    const std::string cause = std::generic_category().message(errno);
    if (port) throw InvalidSetting("port", *port, cause + "; use another, or 0 for any");
    port_ = 0;
  }
  if (port_ == 0) port_ = http_->bind_to_any_port(loopback);
  if (port_ < 0) throw std::system_error(errno, std::generic_category(), "cannot listen");
  // Its backlog is 5, and a connection past that waits a second.
  listen(*listener, SOMAXCONN);
}

std::string Server::address() const { return fmt::format("http://{}:{}/", loopback, port_); }

void Server::serve(const std::atomic<bool>& stop) {
  auto listening = std::async(std::launch::async, [&] { return http_->serve(); });
  bool is_stopping = false;
  while (listening.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    if (stop && http_->is_running() && !std::exchange(is_stopping, true)) http_->stop();
  }
  if (!listening.get()) throw std::runtime_error("the explorer can no longer take connections");
}

void Server::handle(const httplib::Request& request, httplib::Response& response) {
  Reply reply;
  try {
    const HttpServer::Client& client = HttpServer::client();
    reply = explorer_.answer({request.path, decode_query(client.query), request.body,
                              [&] { return client.connection.is_open(); }});
  } catch (const Interrupted& error) {
    reply = refusal(503, error.what());
  } catch (const std::exception& error) {
    complain_(error.what());
    reply = refusal(500, error.what());
  }
  if (!reply.work) {
    send(std::move(reply), request, response);
  } else if (++slow_replies_ > most_slow_replies) {
    --slow_replies_;
    send(refusal(503, "the explorer is busy; try again"), request, response);
  } else {
    send_when_made(std::move(reply), response);
  }
}

void Server::send_when_made(Reply reply, httplib::Response& response) {
  const auto make = [this, work = std::move(reply.work)](std::size_t, httplib::DataSink& sink) {
    try {
      const auto send_bytes = [&](std::string_view bytes) {
        // To the library, an empty piece is the end of the body.
        if (!bytes.empty() && !sink.write(bytes.data(), bytes.size())) throw Interrupted();
      };
      work(send_bytes, sink.is_writable);
      sink.done();
      return true;
    } catch (const Interrupted&) {
      return false;
    } catch (const std::exception& error) {
      complain_(error.what());
      return false;
    }
  };
  response.status = reply.status;
  if (!reply.file_name.empty()) {
    response.set_header("Content-Disposition",
                        fmt::format("attachment; filename=\"{}\"", reply.file_name));
  }
  response.set_chunked_content_provider(reply.type, make, [this](bool) { --slow_replies_; });
}

}  // namespace chaosmap::explorer
