#include "frontends/explorer/saves.h"

#include <fmt/format.h>

#include <utility>

#include "base/errors.h"

namespace chaosmap::explorer {

Saves::Ticket::Ticket(Saves& saves, std::shared_ptr<Record> record)
    : saves_(saves), record_(std::move(record)) {
  ++saves_.in_hand_;
}

Saves::Ticket::~Ticket() { end("cancelled"); }

Progress& Saves::Ticket::progress() { return record_->progress; }

void Saves::Ticket::end(std::string_view state, std::string message) {
  const std::scoped_lock lock(saves_.mutex_);
  if (record_->report.state != "running") return;
  record_->report = {.state = state, .message = std::move(message)};
  --saves_.in_hand_;
}

void Saves::check_room() const {
  if (in_hand_ < most_at_once) return;
  throw BadInput(
      fmt::format("{} pictures are being saved already; wait for one, or cancel it", most_at_once));
}

std::shared_ptr<Saves::Record> Saves::record_of(const std::string& job) {
  constexpr std::size_t longest_name = 64;
  if (job.size() > longest_name)
    throw InvalidSetting("job", job, fmt::format("may have at most {} bytes", longest_name));
  std::shared_ptr<Record> record = records_.find(job);
  if (!record) records_.put(job, record = std::make_shared<Record>());
  return record;
}

std::shared_ptr<Saves::Ticket> Saves::begin(const std::string& job, double work) {
  const std::scoped_lock lock(mutex_);
  check_room();
  // A browser may ask for a download again, and that is a new save.
  if (record_of(job)->report.state != "unknown") records_.put(job, std::make_shared<Record>());
  const std::shared_ptr<Record> record = record_of(job);
  record->report.state = "running";
  record->work = work;
  return std::make_shared<Ticket>(*this, record);
}

void Saves::refuse(const std::string& job, std::string message) {
  const std::scoped_lock lock(mutex_);
  Report& report = record_of(job)->report;
  if (report.state != "running") report = {.state = "failed", .message = std::move(message)};
}

void Saves::cancel(const std::string& job) {
  const std::scoped_lock lock(mutex_);
  record_of(job)->progress.cancelled = true;
}

Saves::Report Saves::report(const std::string& job) {
  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<Record> record = records_.find(job);
  if (!record) return {};
  Report report = record->report;
  report.share = record->progress.finished / record->work;
  if (record->progress.cancelled && report.state != "done") report.state = "cancelled";
  return report;
}

}  // namespace chaosmap::explorer
