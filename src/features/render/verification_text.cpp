#include "features/render/verification_text.h"

#include <fmt/format.h>

#include <cmath>

#include "plan/precision.h"

namespace chaosmap {
namespace {

/// Rounded down, so that 100% means all.
std::string percent(const Share& share, int decimals = 2) {
  const double scale = std::pow(10, decimals);
  const double exact = 100 * scale * static_cast<double>(share.confirmed);
  return fmt::format("{:.{}f}%", std::floor(exact / static_cast<double>(share.all)) / scale,
                     decimals);
}

std::vector<std::string> findings(const MapPlan& plan, const Verification& verification) {
  const Ladder& ladder = plan.ladder;
  std::vector<std::string> lines{fmt::format("verified  {} confirmed{} by {}",
                                             percent(verification.by_rung.front()), ladder.within(),
                                             method_of(ladder.rungs.front()))};
  const auto add_share = [&](const std::string& when, const Share& share) {
    if (share.all == 0) return;
    lines.push_back(fmt::format("          {:<22}{:>8} of {}", when, percent(share), share.all));
  };
  const bool has_times = holds_times(plan.experiment.map);
  const double period = plan.experiment.t_max / Verification::periods;
  for (int i = 0; i < Verification::periods; ++i) {
    add_share(has_times ? fmt::format("{:.3g} to {:.3g} s", i * period, (i + 1) * period)
                        : fmt::format("if t-max were {:.3g} s", earlier_t_max(plan.experiment, i)),
              verification.by_time[i]);
  }
  add_share("no event", verification.without_event);
  if (!ladder.refines) return lines;

  const std::int64_t left = verification.unconfirmed();
  lines.push_back(fmt::format("refined   {} confirmed, and {} left unconfirmed",
                              percent({verification.samples() - left, verification.samples()}, 4),
                              left));
  for (std::size_t i = 1; i < ladder.rungs.size() && verification.by_rung[i].all > 0; ++i) {
    lines.push_back(fmt::format("          {} of {} by {}", verification.by_rung[i].confirmed,
                                verification.by_rung[i].all, method_of(ladder.rungs[i])));
  }
  return lines;
}

}  // namespace

std::vector<std::string> verification_text(const MapPlan& plan, const Verification& verification,
                                           std::int64_t unconfirmed) {
  std::vector<std::string> lines;
  if (verification.samples() > 0) lines = findings(plan, verification);
  if (plan.verifies() && verification.samples() < plan.samples()) {
    lines.push_back(
        fmt::format("in all    {} confirmed and {} not, with the {} samples that this run "
                    "had no need to compute",
                    percent({plan.samples() - unconfirmed, plan.samples()}, 4), unconfirmed,
                    plan.samples() - verification.samples()));
  }
  return lines;
}

}  // namespace chaosmap
