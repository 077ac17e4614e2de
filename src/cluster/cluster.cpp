#include "cluster/cluster.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "cluster/launcher.h"
#include "cluster/message.h"
#include "cluster/remote.h"
#include "engine/store_header.h"
#include "support/digest.h"
#include "support/errors.h"

namespace chaosmap {

std::unique_ptr<Cluster> Cluster::join(const std::string& job) {
  std::unique_ptr<Post> post = post_if_launched();
  return post ? std::make_unique<Cluster>(std::move(post), job) : nullptr;
}

Cluster::Cluster(std::unique_ptr<Post> post, const std::string& job)
    : post_(std::move(post)),
      job_(digest_of(fmt::format("{} {} {}", job, sizeof(Experiment), sizeof(Starts)))) {
  if (!leads()) return;
  for (int rank = 1; rank < post_->address().ranks; ++rank) {
    const std::string message = receive(*post_, rank, Tag::hello);
    Reader reader(message);
    hellos_.push_back({reader.get_text(), reader.get_text(), reader.get_text(), reader.get<int>(),
                       reader.get<std::int64_t>()});
  }
}

Cluster::~Cluster() {
  for (int rank = 1; rank <= std::ssize(hellos_); ++rank) {
    for (int slot = 0; slot < hellos_[rank - 1].slots; ++slot)
      post_->send(rank, first_slot + slot, {});
  }
}

Processor Cluster::muster(const ProcessorOptions& options, const Plan& plan) {
  Processor processor = choose_processor(options, seat());
  const std::string arithmetic = arithmetic_of(plan, *processor.backend);
  std::map<std::string, int> kinds{{processor.description, 1}};
  for (int rank = 1; rank <= std::ssize(hellos_); ++rank) {
    const auto& [job, description, problem, slots, appetite] = hellos_[rank - 1];
    if (!problem.empty()) throw std::runtime_error(fmt::format("on rank {}: {}", rank, problem));
    if (job != job_) {
      throw BadInput(fmt::format(
          "rank {} has another command or build than rank 0; all ranks work on one map", rank));
    }
    for (int slot = 0; slot < slots; ++slot) {
      processor.others.push_back(make_remote_backend(*post_, rank, slot, description, appetite));
    }
    if (arithmetic_of(plan, *processor.others.back()) != arithmetic) {
      throw BadInput(fmt::format(
          "the arithmetic of rank {} differs from rank 0's; run the same build on all", rank));
    }
    ++kinds[description];
  }

  std::vector<std::string> parts;
  parts.reserve(kinds.size());
  for (const auto& [description, count] : kinds) {
    parts.push_back(fmt::format("{} on {}", count, description));
  }
  processor.description = fmt::format("{} ranks: {}", hellos_.size() + 1, fmt::join(parts, ", "));
  return processor;
}

void Cluster::serve(const ProcessorOptions& options, Progress& progress) {
  Processor processor;
  std::vector<Backend*> crew;
  Hello hello{.job = job_};
  try {
    processor = choose_processor(options, seat());
    crew = processor.crew();
    hello.description = processor.description;
    // With a second batch waiting, a back end need not idle while the leader stores its first.
    hello.slots = std::max(static_cast<int>(crew.size()), 2);
    hello.appetite = processor.backend->appetite();
  } catch (const std::exception& error) {
    hello.problem = error.what();
  }
  Letter letter;
  letter.put_text(hello.job).put_text(hello.description).put_text(hello.problem);
  post_->send(0, Tag::hello, letter.put(hello.slots).put(hello.appetite).bytes());

  std::vector<std::mutex> turns(crew.size());
  std::atomic<int> open_slots = hello.slots;
  const auto attend = [&](int slot) {
    const std::size_t which = slot % crew.size();
    for (std::string request; !(request = receive(*post_, 0, first_slot + slot)).empty();) {
      std::unique_lock turn(turns[which]);
      const std::string reply = answer(request, *crew[which], progress);
      turn.unlock();
      post_->send(0, first_slot + slot, reply);
    }
    --open_slots;
  };
  std::vector<std::jthread> attendants;
  attendants.reserve(hello.slots);
  for (int slot = 0; slot < hello.slots; ++slot) attendants.emplace_back(attend, slot);

  for (const Backoff backoff; open_slots > 0; backoff.pause()) {
    while (post_->try_receive(0, Tag::cancel)) progress.cancelled = true;
  }
}

}  // namespace chaosmap
