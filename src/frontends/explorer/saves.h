// The pictures that are being saved. The browser downloads each by itself, so the page has to ask
// how far one has come, and to cancel it, by a name that it chose.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "backend.h"
#include "frontends/explorer/cache.h"

namespace chaosmap::explorer {

/// Any thread may use it.
class Saves {
  struct Record;

 public:
  static constexpr int most_at_once = 2;

  struct Report {
    std::string_view state = "unknown";  ///< Or "running", "done", "cancelled" or "failed".
    double share = 0;
    std::string message;
  };

  /// One save in hand. Unless it has ended otherwise, it counts as cancelled once this is gone.
  class Ticket {
   public:
    Ticket(Saves& saves, std::shared_ptr<Record> record);
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;
    ~Ticket();

    Progress& progress();
    void end(std::string_view state, std::string message = "");

   private:
    Saves& saves_;
    std::shared_ptr<Record> record_;
  };

  /// Throws BadInput if as many are in hand as may be.
  void check_room() const;

  /// `work` is where its progress ends. Throws BadInput.
  std::shared_ptr<Ticket> begin(const std::string& job, double work);

  /// For a save that was refused before it began.
  void refuse(const std::string& job, std::string message);

  /// A save that has not yet begun is cancelled as it does.
  void cancel(const std::string& job);

  Report report(const std::string& job);

 private:
  struct Record {
    Report report;
    Progress progress;
    double work = 1;
  };

  std::shared_ptr<Record> record_of(const std::string& job);

  std::mutex mutex_;  ///< Guards each record's report and work.
  std::atomic<int> in_hand_ = 0;
  Cache<Record> records_{256};
};

}  // namespace chaosmap::explorer
