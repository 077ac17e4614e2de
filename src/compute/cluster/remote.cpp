#include "compute/cluster/remote.h"

#include <fmt/format.h>

#include <exception>
#include <stdexcept>
#include <utility>
#include <vector>

#include "compute/cluster/message.h"

namespace chaosmap {
namespace {

enum class ReplyStatus : std::uint8_t { done, cancelled, failed };

/// A list's pointer travels too, but only to say that the list follows.
Letter request_for(const Batch& batch) {
  const Starts& starts = batch.starts;
  Letter letter;
  letter.put(batch.experiment).put(starts);
  const auto count = static_cast<std::size_t>(starts.count);
  if (starts.list != nullptr) letter.put_all<PhasePoint>({starts.list + starts.first, count});
  if (starts.setups != nullptr) letter.put_all<Setup>({starts.setups + starts.first, count});
  return letter;
}

template <class Item>
std::vector<Item> take_list(Reader& reader, const Item*& list, Starts& starts) {
  if (list == nullptr) return {};
  std::vector<Item> items(starts.count);
  reader.get_all<Item>(items);
  list = items.data();
  starts.first = 0;
  return items;
}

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
    transport_.send(rank_, tag_, request_for(batch).bytes());
    bool told = false;
    const std::string reply = receive(transport_, rank_, tag_, [&] {
      if (progress.cancelled && !std::exchange(told, true)) transport_.send(rank_, Tag::cancel, {});
    });

    Reader reader(reply);
    switch (reader.get<ReplyStatus>()) {
      case ReplyStatus::failed:
        throw std::runtime_error(fmt::format("on rank {}: {}", rank_, reader.get_text()));
      case ReplyStatus::cancelled: progress.cancelled = true; return {};
      case ReplyStatus::done: break;
    }
    reader.get_all(batch.values);
    reader.get_all(batch.status);
    progress.finished += static_cast<double>(batch.starts.count) * batch.worth;
    return reader.get<Tally>();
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

std::string answer(std::string_view request, Backend& backend, Progress& progress) {
  try {
    Reader reader(request);
    const auto experiment = reader.get<Experiment>();
    auto starts = reader.get<Starts>();
    const std::vector<PhasePoint> list = take_list(reader, starts.list, starts);
    const std::vector<Setup> setups = take_list(reader, starts.setups, starts);

    std::vector<double> values(starts.count);
    std::vector<Status> status(starts.count);
    const Tally tally = backend.run({experiment, starts, values, status}, progress);
    if (progress.cancelled) return Letter().put(ReplyStatus::cancelled).bytes();
    return Letter()
        .put(ReplyStatus::done)
        .put_all<double>(values)
        .put_all<Status>(status)
        .put(tally)
        .bytes();
  } catch (const std::exception& error) {
    return Letter().put(ReplyStatus::failed).put_text(error.what()).bytes();
  }
}

}  // namespace chaosmap
