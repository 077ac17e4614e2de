#include "compute/cluster/remote.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <stdexcept>
#include <variant>
#include <vector>

#include "recipe/toml.h"

namespace chaosmap {
namespace {

void copy_arrays(const RankReply::Arrays& from, const std::vector<std::span<std::byte>>& to) {
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (from.at(i).size() != to[i].size())
      throw std::runtime_error("a rank's reply has the wrong size");
    std::ranges::copy(from[i], to[i].begin());
  }
}

class RemoteBackend final : public TileBackend {
 public:
  RemoteBackend(Transport& transport, int rank, int slot, Hello hello, std::string recipe)
      : transport_(transport),
        rank_(rank),
        tag_(first_slot + slot),
        hello_(std::move(hello)),
        recipe_(std::move(recipe)) {}

  Tally run(const Batch& batch, Progress& progress) override {
    const RankReply reply = exchange(encode(BatchRequest::of(batch, recipe_)), progress);
    if (progress.cancelled) return {};

    std::vector<double> values(batch.values.size());
    copy_arrays(reply.results.at(0),
                {as_writable_bytes(std::span(values)), as_writable_bytes(batch.status)});
    for (std::size_t i = 0; i < values.size(); ++i) batch.values.set(i, values[i]);
    progress.finished += static_cast<double>(batch.starts.count) * batch.weight;
    return reply.work.tally;
  }

  Work run_tile(const TileJob& job, Progress& progress) override {
    const auto& [plan, encoding, region, result, mirrored] = job;
    const RankReply reply =
        exchange(encode(TileRequest{recipe_, encoding, region, mirrored != nullptr}), progress);
    if (progress.cancelled) return {};

    fill(result, reply.results.at(0), job);
    if (mirrored != nullptr) fill(*mirrored, reply.results.at(1), job);
    progress.finished += static_cast<double>(region.samples() * plan.sample_weight()) * plan.weight;
    return reply.work;
  }

  std::string description() const override { return hello_.description; }
  std::int64_t min_batch_size() const override { return hello_.min_batch_size; }
  int encoding_threads() const override { return hello_.threads; }

 private:
  static void fill(EncodedTile& tile, const RankReply::Arrays& arrays, const TileJob& job) {
    std::vector<std::size_t> sizes(arrays.size());
    std::ranges::transform(arrays, sizes.begin(), &std::span<const std::byte>::size);
    copy_arrays(arrays, tile.make_room(job.plan, job.encoding, job.region, sizes));
  }

  /// The reply lasts until the next exchange.
  RankReply exchange(const std::string& request, Progress& progress) {
    transport_.send(rank_, tag_, request);
    bool told = false;
    message_ = receive(transport_, rank_, tag_, [&] {
      if (progress.cancelled && !std::exchange(told, true)) transport_.send(rank_, Tag::cancel, {});
    });

    RankReply reply = decode_reply(message_);
    if (reply.outcome == RankReply::Outcome::failed) {
      throw std::runtime_error(fmt::format("on rank {}: {}", rank_, reply.failure));
    }
    if (reply.outcome == RankReply::Outcome::cancelled) progress.cancelled = true;
    return reply;
  }

  Transport& transport_;
  int rank_, tag_;
  Hello hello_;
  std::string recipe_;
  std::string message_;
};

}  // namespace

std::unique_ptr<Backend> make_remote_backend(Transport& transport, int rank, int slot,
                                             const Hello& hello, const std::string& recipe) {
  return std::make_unique<RemoteBackend>(transport, rank, slot, hello, recipe);
}

std::string Responder::answer(std::string_view request, Progress& progress) {
  try {
    const RankReply reply = std::visit([&](const auto& asked) { return run(asked, progress); },
                                       decode_request(request));
    return encode(progress.cancelled ? RankReply{RankReply::Outcome::cancelled} : reply);
  } catch (const std::exception& error) {
    return encode(RankReply{RankReply::Outcome::failed, error.what()});
  }
}

void Responder::follow(const std::string& recipe) {
  if (recipe == recipe_) return;
  plan_ = make_plan(parse_recipe(recipe, "rank 0's recipe", plan_.recipe.schema()));
  recipe_ = recipe;
}

RankReply Responder::run(const BatchRequest& request, Progress& progress) {
  follow(request.recipe);
  Tile& tile = result_.tile;
  tile.reset({0, 0, static_cast<std::int32_t>(request.count), 1}, false, false,
             request.experiment.channels());
  const Starts starts = request.starts();
  const Tally tally = backend_.run(
      {plan_.system->kernels(), request.experiment, starts, tile.values(), tile.status}, progress);
  return {.work = {tally}, .results = {{tile.values().bytes(), as_bytes(std::span(tile.status))}}};
}

RankReply Responder::run(const TileRequest& request, Progress& progress) {
  follow(request.recipe);
  // The recipe says that a picture needs times, but not that a store does.
  const bool needs_times = request.encoding.store || plan_.recipe.flag("shade");
  plan_ = with_times(std::move(plan_), needs_times);
  const TileJob job{plan_, request.encoding, request.region, result_,
                    request.mirrored ? &mirrored_ : nullptr};
  BusyTime busy;
  RankReply reply{.work = run_tile(job, backend_, busy, progress)};
  reply.results.push_back(result_.arrays());
  if (request.mirrored) reply.results.push_back(mirrored_.arrays());
  return reply;
}

}  // namespace chaosmap
