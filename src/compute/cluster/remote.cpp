#include "compute/cluster/remote.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <stdexcept>
#include <utility>

#include "compute/cluster/message.h"

namespace chaosmap {
namespace {

class RemoteBackend final : public Backend {
 public:
  RemoteBackend(Transport& transport, int rank, int slot, std::string description,
                std::int64_t min_batch_size)
      : transport_(transport),
        rank_(rank),
        tag_(first_slot + slot),
        description_(std::move(description)),
        min_batch_size_(min_batch_size) {}

  Tally run(const Batch& batch, Progress& progress) override {
    transport_.send(rank_, tag_, encode(batch.experiment, batch.starts));
    bool told = false;
    const std::string message = receive(transport_, rank_, tag_, [&] {
      if (progress.cancelled && !std::exchange(told, true)) transport_.send(rank_, Tag::cancel, {});
    });

    const BatchReply reply = decode_reply(message);
    if (!reply.failure.empty())
      throw std::runtime_error(fmt::format("on rank {}: {}", rank_, reply.failure));
    if (reply.cancelled) {
      progress.cancelled = true;
      return {};
    }
    std::ranges::copy(reply.values, batch.values.begin());
    std::ranges::copy(reply.status, batch.status.begin());
    progress.finished += static_cast<double>(batch.starts.count) * batch.worth;
    return reply.tally;
  }

  std::string description() const override { return description_; }
  std::int64_t min_batch_size() const override { return min_batch_size_; }

 private:
  Transport& transport_;
  int rank_, tag_;
  std::string description_;
  std::int64_t min_batch_size_;
};

}  // namespace

std::unique_ptr<Backend> make_remote_backend(Transport& transport, int rank, int slot,
                                             std::string description, std::int64_t min_batch_size) {
  return std::make_unique<RemoteBackend>(transport, rank, slot, std::move(description),
                                         min_batch_size);
}

std::string answer(std::string_view request, const SystemKernels& kernels, Backend& backend,
                   Progress& progress) {
  try {
    const BatchRequest asked(request);
    BatchReply reply;
    reply.values.resize(asked.starts.count);
    reply.status.resize(asked.starts.count);
    reply.tally = backend.run({kernels, asked.experiment, asked.starts, reply.values, reply.status},
                              progress);
    return encode(progress.cancelled ? BatchReply{.cancelled = true} : reply);
  } catch (const std::exception& error) {
    return encode(BatchReply{.failure = error.what()});
  }
}

}  // namespace chaosmap
