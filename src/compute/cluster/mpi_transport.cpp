// The module that holds MPI. Its default error handler ends the job, so no call returns an error.

#include <mpi.h>

#include <mutex>

#include "compute/cluster/transport.h"

namespace chaosmap {
namespace {

class MpiTransport final : public Transport {
 public:
  MpiTransport() {
    MPI_Comm_rank(MPI_COMM_WORLD, &address_.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &address_.ranks);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &address_.local_rank);
    MPI_Comm_size(machine, &address_.local_ranks);
    MPI_Comm_free(&machine);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  ~MpiTransport() override { MPI_Finalize(); }

  Address address() const override { return address_; }

  // The analyser does not know that MPI_Test completes a request.
  // NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker)
  void send(int rank, int tag, std::string_view message) override {
    std::unique_lock lock(mutex_);
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(message.data(), static_cast<int>(message.size()), MPI_BYTE, rank, tag, MPI_COMM_WORLD,
              &request);
    wait_for(request, lock);
  }

  std::optional<std::string> try_receive(int rank, int tag) override {
    std::unique_lock lock(mutex_);
    int arrived = 0;
    MPI_Message handle = MPI_MESSAGE_NULL;
    MPI_Status status;
    MPI_Improbe(rank, tag, MPI_COMM_WORLD, &arrived, &handle, &status);
    if (arrived == 0) return std::nullopt;

    int length = 0;
    MPI_Get_count(&status, MPI_BYTE, &length);
    std::string message(length, '\0');
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Imrecv(message.data(), length, MPI_BYTE, &handle, &request);
    wait_for(request, lock);
    return message;
  }
  // NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

 private:
  static void wait_for(MPI_Request& request, std::unique_lock<std::mutex>& lock) {
    const Backoff backoff;
    for (int done = 0;; lock.lock()) {
      MPI_Test(&request, &done, MPI_STATUS_IGNORE);
      if (done != 0) return;
      lock.unlock();
      backoff.pause();
    }
  }

  Address address_{};
  std::mutex mutex_;  ///< One thread at a time is all that every MPI supports.
};

}  // namespace
}  // namespace chaosmap

extern "C" chaosmap::Transport* chaosmap_open_transport() {
  int provided = MPI_THREAD_SINGLE;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
  return provided >= MPI_THREAD_SERIALIZED ? new chaosmap::MpiTransport : nullptr;
}
