#include "frontends/explorer/http_server.h"

#include <omp.h>

#include <memory>
#include <string>
#include <system_error>

namespace chaosmap::explorer {
namespace {

/// It has what any release of the library asks of a stream, so `override` would not suit them all.
// NOLINTBEGIN(modernize-use-override, readability-convert-member-functions-to-static)
class ConnectionStream final : public httplib::Stream {
 public:
  explicit ConnectionStream(Connection& connection) : connection_(connection) {}

  /// Reads the request's first line, and returns its query, which the library will then not see. It
  /// would refuse a line of over 8 KiB, and an edit of a system has that system's text twice.
  std::string take_query() {
    for (char byte = 0; byte != '\n' && connection_.read({&byte, 1}) == 1;) line_ += byte;
    const std::size_t mark = line_.find('?');
    const std::size_t end = line_.find(' ', mark);
    if (end == std::string::npos) return "";
    std::string query = line_.substr(mark + 1, end - mark - 1);
    line_.erase(mark, end - mark);
    return query;
  }

  ssize_t read(char* bytes, std::size_t count) {
    if (line_taken_ == line_.size()) return connection_.read({bytes, count});
    count = line_.copy(bytes, count, line_taken_);
    line_taken_ += count;
    return static_cast<ssize_t>(count);
  }
  ssize_t write(const char* bytes, std::size_t count) {
    return connection_.write({bytes, count}) ? static_cast<ssize_t>(count) : -1;
  }
  bool is_readable() const { return connection_.is_open(); }
  bool wait_readable() const { return connection_.is_open(); }
  bool is_writable() const { return connection_.is_open(); }
  bool wait_writable() const { return connection_.is_open(); }
  int socket() const { return connection_.socket(); }

  // The explorer has no use for addresses, and only the library's clients use the duration.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const {}
  time_t duration() const { return 0; }

 private:
  Connection& connection_;
  std::string line_;
  std::size_t line_taken_ = 0;
};
// NOLINTEND(modernize-use-override, readability-convert-member-functions-to-static)

thread_local const HttpServer::Client* this_client = nullptr;

}  // namespace

const HttpServer::Client& HttpServer::client() { return *this_client; }

HttpServer::HttpServer() {
  // The pool only starts the connections' threads, and its one thread alone touches their list.
  new_task_queue = [] { return new httplib::ThreadPool(1); };
}

bool HttpServer::serve() {
  const bool was_stopped = listen_after_bind();
  shared_.stopping = true;
  threads_.clear();
  return was_stopped;
}

/// One request a connection. Else the unread body of a refused one would be taken for the next.
template <class Stream>
void HttpServer::answer(Stream& stream) {
  const bool is_last = true;
  bool closed = false;
  if constexpr (requires { process_request(stream, is_last, closed, nullptr); }) {
    process_request(stream, is_last, closed, nullptr);
  } else {
    process_request(stream, "", 0, "", 0, is_last, closed, nullptr);  // Newer ones take addresses.
  }
}

bool HttpServer::process_and_close_socket(int socket) {
  threads_.remove_if([](const std::future<void>& thread) {
    return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  auto connection = std::make_shared<Connection>(Descriptor(socket), shared_);
  try {
    if (threads_.size() < most_connections) {
      threads_.push_back(std::async(std::launch::async, [this, connection]() mutable {
        const auto own = std::move(connection);  // So it closes now, and not with the future.
        omp_set_num_threads(1);                  // Only the job queue's threads have a team.
        ConnectionStream stream(*own);
        const Client client{*own, stream.take_query()};
        this_client = &client;
        answer(stream);
        this_client = nullptr;
        own->finish();
      }));
      return true;
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // The system has no thread to spare, which is one more way to be busy.
  }
  connection->refuse("503 Service Unavailable", "the explorer has too many clients; try again");
  return false;
}

}  // namespace chaosmap::explorer
