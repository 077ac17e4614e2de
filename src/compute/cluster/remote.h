// A back end on another rank: both ends of the exchange. Each request gets exactly one reply, even
// if it fails or is cancelled, so the ranks can always part in good order.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "backend.h"
#include "compute/cluster/message.h"
#include "compute/cluster/transport.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// Sends each tile's job to one slot of a rank. All its work is for the leader's `recipe`.
std::unique_ptr<Backend> make_remote_backend(Transport& transport, int rank, int slot,
                                             const Hello& hello, const std::string& recipe);

/// Does what such a back end asks for.
class Responder {
 public:
  /// `own` is this rank's plan, which need not be resolved as the leader's is.
  Responder(MapPlan own, Backend& backend) : plan_(std::move(own)), backend_(backend) {}

  std::string answer(std::string_view request, Progress& progress);

 private:
  void follow(const std::string& recipe);
  RankReply run(const BatchRequest& request, Progress& progress);
  RankReply run(const TileRequest& request, Progress& progress);

  MapPlan plan_;
  std::string recipe_;  ///< The leader's, once `plan_` has been made from it.
  Backend& backend_;
  EncodedTile result_, mirrored_;  ///< The latest reply points into these.
};

}  // namespace chaosmap
