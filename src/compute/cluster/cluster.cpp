#include "compute/cluster/cluster.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <omp.h>

#include <algorithm>
#include <exception>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <utility>

#include "base/digest.h"
#include "base/errors.h"
#include "compute/cluster/launcher.h"
#include "compute/cluster/remote.h"
#include "compute/quickest.h"
#include "compute/store_header.h"
#include "recipe/toml.h"

namespace chaosmap {

std::unique_ptr<Cluster> Cluster::join(const std::string& job) {
  std::unique_ptr<Transport> transport = transport_if_launched();
  return transport ? std::make_unique<Cluster>(std::move(transport), job) : nullptr;
}

Cluster::Cluster(std::unique_ptr<Transport> transport, const std::string& job)
    : transport_(std::move(transport)),
      job_(digest_of(fmt::format("{} {}", job, protocol_version))) {
  if (!leads()) return;
  for (int rank = 1; rank < transport_->address().ranks; ++rank) {
    hellos_.push_back(decode_hello(receive(*transport_, rank, Tag::hello)));
  }
}

Cluster::~Cluster() {
  for (int rank = 1; rank <= std::ssize(hellos_); ++rank) {
    for (int slot = 0; slot < hellos_[rank - 1].slots; ++slot)
      transport_->send(rank, first_slot + slot, {});
  }
}

Processor Cluster::gather_backends(const ProcessorOptions& options, const MapPlan& plan) {
  Processor processor = quickest_processor(options, {}, {}, local_rank());
  const std::string arithmetic = arithmetic_of(plan, *processor.backend);
  const std::string recipe = format_recipe(plan.recipe);
  std::map<std::string, int> kinds{{processor.description(), 1}};
  for (int rank = 1; rank <= std::ssize(hellos_); ++rank) {
    const Hello& hello = hellos_[rank - 1];
    const auto& [job, description, problem, slots, threads, min_batch_size, speed] = hello;
    if (!problem.empty()) throw std::runtime_error(fmt::format("on rank {}: {}", rank, problem));
    if (job != job_) {
      throw BadInput(fmt::format(
          "rank {} has another command or build than rank 0; all ranks work on one map", rank));
    }
    for (int slot = 0; slot < slots; ++slot) {
      processor.others.push_back(make_remote_backend(*transport_, rank, slot, hello, recipe));
    }
    if (arithmetic_of(plan, *processor.others.back()) != arithmetic) {
      throw BadInput(fmt::format(
          "the arithmetic of rank {} differs from rank 0's; run the same build on all", rank));
    }
    ++kinds[description];
    processor.speed = processor.speed + speed;
  }

  std::vector<std::string> parts;
  parts.reserve(kinds.size());
  for (const auto& [description, count] : kinds) {
    parts.push_back(fmt::format("{} on {}", count, description));
  }
  processor.label = fmt::format("{} ranks: {}", hellos_.size() + 1, fmt::join(parts, ", "));
  return processor;
}

void Cluster::serve(const Recipe& recipe, const ProcessorOptions& options, Progress& progress) {
  Processor processor;
  std::vector<Responder> responders;
  Hello hello{.job = job_};
  try {
    const MapPlan plan = draft_plan(recipe);
    processor = quickest_processor(options, {}, {}, local_rank());
    omp_set_num_threads(processor.threads);
    for (Backend* backend : processor.backends()) responders.emplace_back(plan, *backend);
    hello.description = processor.description();
    hello.speed = processor.speed;
    // With a second batch waiting, a back end need not idle while the leader stores its first.
    hello.slots = std::max(static_cast<int>(responders.size()), 2);
    hello.threads = processor.threads;
    hello.min_batch_size = processor.backend->min_batch_size();
  } catch (const std::exception& error) {
    hello.problem = error.what();
  }
  transport_->send(0, Tag::hello, encode(hello));

  std::vector<std::mutex> turns(responders.size());
  std::atomic<int> open_slots = hello.slots;
  const auto serve_slot = [&](int slot) {
    omp_set_num_threads(processor.threads);
    const std::size_t which = slot % responders.size();
    for (std::string request; !(request = receive(*transport_, 0, first_slot + slot)).empty();) {
      std::unique_lock turn(turns[which]);
      const std::string reply = responders[which].answer(request, progress);
      turn.unlock();
      transport_->send(0, first_slot + slot, reply);
    }
    --open_slots;
  };
  std::vector<std::jthread> threads;
  threads.reserve(hello.slots);
  for (int slot = 0; slot < hello.slots; ++slot) threads.emplace_back(serve_slot, slot);

  for (const Backoff backoff; open_slots > 0; backoff.pause()) {
    while (transport_->try_receive(0, Tag::cancel)) progress.cancelled = true;
  }
}

}  // namespace chaosmap
