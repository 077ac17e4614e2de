// Many machines on one map. The first rank leads: it assigns the tiles and writes every file, so no
// file system need be shared. The others lend it their processors.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compute/cluster/message.h"
#include "compute/processor.h"
#include "plan/map_plan.h"

namespace chaosmap {

class Cluster {
 public:
  /// Null unless this process was launched as one of several. `job` is any text that says what it
  /// was asked to do, on which all ranks must agree. Throws BadInput in a build without MPI.
  static std::unique_ptr<Cluster> join(const std::string& job);

  Cluster(std::unique_ptr<Transport> transport, const std::string& job);
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;
  /// On the leader, this tells the other ranks to stop.
  ~Cluster();

  bool leads() const { return transport_->address().rank == 0; }

  /// For the leader: its own processor, with every other rank's among its `others`. Throws if a
  /// rank has no processor, another job, or other arithmetic. It must not outlive the cluster.
  Processor gather_backends(const ProcessorOptions& options, const MapPlan& plan);

  /// For the others: computes the recipe's map for the leader until dismissed. Failures are the
  /// leader's to report.
  void serve(const Recipe& recipe, const ProcessorOptions& options, Progress& progress);

  LocalRank local_rank() const {
    return {transport_->address().local_rank, transport_->address().local_ranks};
  }

 private:
  std::unique_ptr<Transport> transport_;
  std::string job_;
  std::vector<Hello> hellos_;  ///< On the leader, one from each other rank, in order.
};

}  // namespace chaosmap
