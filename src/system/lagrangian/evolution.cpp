// The states lie on the host in blocks, each laid out as a Routine takes it. A snapshot may be only
// three steps after the last, so the CPU takes each block through all of a call's snapshots while
// it is in the cache, and nothing is done for one lane alone. Any other back end gets a trial for
// each snapshot, which takes the words of a state and hands them back.
#include "system/lagrangian/evolution.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/parallel.h"
#include "cpu/cpu_backend.h"
#include "cpu/lane_array.h"
#include "cpu/routine.h"

namespace chaosmap::lagrangian {
namespace {

/// Where a snapshot is: so many whole steps after the last, and a share of a step from there.
struct Stop {
  std::int64_t steps;
  double share;
};

/// The programs for one Stop, as a trial of an experiment whose steps have the length 1. A start's
/// quantities are the words of its state and its parameters. Its channels are the snapshot, and
/// then the state again.
class RelayKernels final : public CompiledKernels {
 public:
  RelayKernels(KernelCost cost, const tape::Program& step, const tape::Program& snapshot)
      : cost_(cost) {
    tape::CompiledTrial trial{
        .quantities = std::vector<std::int32_t>(step.inputs + step.parameters),
        .release = release_of(step.inputs + step.parameters),
        .step = step,
        .settle = with_state_after(snapshot),
        .judge = judge_of(snapshot.outputs + step.inputs)};
    std::iota(trial.quantities.begin(), trial.quantities.end(), 0);
    trial_ = std::make_shared<tape::CompiledTrial>(std::move(trial));
  }

  std::shared_ptr<const tape::CompiledTrial> trial(const Experiment& /*any*/) const override {
    return trial_;
  }
  KernelCost cost(const Experiment& /*any*/) const override { return cost_; }

 private:
  static tape::Program release_of(int words) {
    tape::Function function(Precision::f64);
    for (int i = 0; i < words; ++i) {
      function.output(function.input());
      function.input();  // A quantity's low word.
    }
    function.output(Real(static_cast<double>(Status::not_computed)));
    return function.program();
  }

  static tape::Program with_state_after(tape::Program snapshot) {
    tape::Block copies;
    for (std::int32_t i = 0; i < snapshot.inputs; ++i) {
      copies.push_back({.op = tape::Op::load, .slot = {tape::Area::inputs, i}});
      copies.push_back({.op = tape::Op::store,
                        .operands = {2 * i},
                        .slot = {tape::Area::outputs, snapshot.outputs++}});
    }
    ++snapshot.inputs;  // The last step's length, for which it has a parameter instead.
    snapshot.order.push_back(static_cast<std::int32_t>(snapshot.blocks.size()));
    snapshot.blocks.push_back(std::move(copies));
    return snapshot;
  }

  static tape::Program judge_of(int words) {
    tape::Function function(Precision::f64);
    function.output(function.input());
    function.output(Real(static_cast<double>(Status::value)));
    function.output(Real(0));
    for (int i = 1; i < words; ++i) function.output(function.input());
    function.input();  // The number of steps.
    return function.program();
  }

  KernelCost cost_;
  std::shared_ptr<const tape::CompiledTrial> trial_;
};

/// So many words for each of many starts.
template <class Word>
class LaneBlocks {
 public:
  LaneBlocks(std::int64_t blocks, int slots, int lanes)
      : lanes_(lanes),
        block_words_(std::int64_t{slots} * lanes),
        array_(static_cast<int>(blocks * slots), lanes),
        words_(array_.data()) {}

  std::span<Word> block(std::int64_t index) const {
    return {words_ + index * block_words_, static_cast<std::size_t>(block_words_)};
  }
  /// The start's first word. Its others follow `lanes` apart.
  Word* column(std::int64_t start) const { return block(start / lanes_).data() + start % lanes_; }

  /// A processor does not foresee the next block of so many arrays, and would wait for each.
  /// GCC takes a call of this to have no effect, and drops it unless it is inlined.
  [[gnu::always_inline]] void prefetch(std::int64_t index) const {
    const std::span<Word> words = block(index);
    for (std::size_t i = 0; i < words.size(); i += 64 / sizeof(Word))
      __builtin_prefetch(&words[i], 1);
  }

 private:
  int lanes_;
  std::int64_t block_words_;
  LaneArray<Word> array_;
  Word* words_;
};

template <class Word>
class EvolutionIn final : public Evolution {
 public:
  EvolutionIn(const Model& model, const Experiment& experiment, const Shown& shown,
              const Starts& starts, Backend& backend)
      : experiment_(experiment),
        shown_(shown),
        starts_(starts),
        backend_(backend),
        cpu_(dynamic_cast<const CpuBackend*>(&backend)),
        isa_(cpu_ != nullptr ? cpu_->isa() : instruction_sets().front().isa),
        programs_(record_snapshots(model.motion, experiment, shown)),
        step_(make_routine(programs_.trial.step, isa_)),
        lanes_(step_->lanes()),
        blocks_((starts.count + lanes_ - 1) / lanes_),
        checked_(routines_of(programs_.checked)),
        unchecked_(routines_of(programs_.unchecked)),
        relays_{{model.cost(experiment), programs_.trial.step, programs_.checked.on_step},
                {model.cost(experiment), programs_.trial.step, programs_.checked.within_step}},
        states_(blocks_, state_words(), lanes_),
        parameters_(blocks_, parameter_words(), lanes_),
        has_errors_(blocks_) {}

  std::int64_t advance(std::span<const double> times, Progress& progress,
                       std::int64_t weight) override {
    if (is_forbidden_.empty()) release(progress);
    const std::int64_t steps_before = steps_;
    const std::vector<Stop> stops = stops_at(times);
    while (snapshots_.size() < stops.size()) {
      snapshots_.emplace_back(blocks_, snapshot_words(), lanes_);
    }
    // The shares of the weight add up to exactly that.
    const auto count = [&](std::int64_t from, std::int64_t to) {
      const auto up_to = [&](std::int64_t block) {
        return Progress::rounded(static_cast<double>(weight) *
                                 (static_cast<double>(block) / static_cast<double>(blocks_)));
      };
      progress.finished += up_to(to) - up_to(from);
    };
    const auto run = [&](std::int64_t from, std::int64_t to) {
      cpu_ != nullptr ? step_blocks(from, to, stops, progress) : relay(from, to, stops, progress);
      count(from, to);
    };
    if (cpu_ != nullptr) {
      for_runs_of_blocks(progress, run);
    } else {
      const std::int64_t each = relayed_words / (state_words() + parameter_words()) / lanes_ + 1;
      for (std::int64_t at = 0; at < blocks_; at += each) run(at, std::min(at + each, blocks_));
    }
    return (steps_ - steps_before) * starts_.count;
  }

  Tally read(std::size_t snapshot, std::int64_t first, std::span<double> values,
             std::span<Status> status) const override {
    Tally tally;
    for (std::int64_t i = 0; i < std::ssize(status); ++i) {
      const Word* word = snapshots_[snapshot].column(first + i);
      bool is_finite = true;
      for (const std::int32_t channel : shown_.channels) {
        values[i * experiment_.channels() + channel] = *word;
        is_finite = is_finite && std::isfinite(*word);
        word += lanes_;
      }
      status[i] = is_finite && *word < failure_threshold ? Status::value : Status::failed;
      if (is_forbidden_[first + i] != 0) status[i] = Status::forbidden;
      const bool has_drifted = status[i] != Status::forbidden && !(*word < drift_threshold);
      tally += Tally::of({.value = 0, .status = status[i], .drifted = has_drifted});
    }
    return tally;
  }

 private:
  using Routines = SnapshotPair<std::unique_ptr<const Routine>>;

  /// The memory in which one thread runs the routines.
  struct Areas {
    LaneArray<Word> one, other, parameters, scratch, shares;
  };

  /// The most that another back end is handed at once.
  static constexpr std::int64_t relayed_words = 1 << 23;
  /// The CPU listens for Ctrl-C after so many steps of a block.
  static constexpr std::int64_t steps_between_checks = 256;

  int state_words() const { return programs_.trial.state_words(); }
  int parameter_words() const { return programs_.trial.parameter_words(); }
  int snapshot_words() const { return programs_.checked.on_step.outputs; }

  Routines routines_of(const SnapshotPair<tape::Program>& programs) const {
    return {make_routine(programs.on_step, isa_, lanes_),
            make_routine(programs.within_step, isa_, lanes_)};
  }

  int scratch_words() const {
    int words = step_->scratch_words();
    for (const Routines* pair : {&checked_, &unchecked_}) {
      words = std::max({words, pair->on_step->scratch_words(), pair->within_step->scratch_words()});
    }
    return words;
  }

  /// Counts their steps as taken.
  std::vector<Stop> stops_at(std::span<const double> times) {
    std::vector<Stop> stops;
    for (const double t : times) {
      const double place = t / Schedule::step_of(experiment_);
      // The slack is that of a Schedule.
      const double whole = shown_.roughly ? std::round(place) : std::floor(place * (1 + 1e-14));
      stops.push_back({.steps = static_cast<std::int64_t>(whole) - steps_,
                       .share = std::abs(place - whole) > place * 1e-14 ? place - whole : 0});
      steps_ += stops.back().steps;
    }
    return stops;
  }

  void for_runs_of_blocks(const Progress& progress, const auto& job) const {
    const std::int64_t each = std::clamp<std::int64_t>(blocks_ / 256, 1, 64);
    parallel_for((blocks_ + each - 1) / each, [&](std::int64_t run) {
      if (!progress.cancelled) job(run * each, std::min((run + 1) * each, blocks_));
    });
    if (progress.cancelled) throw Interrupted();
  }

  /// Lanes past the last start get copies of it, so that they hold nothing that is slow to step.
  void release(const Progress& progress) {
    const tape::CompiledTrial& trial = programs_.trial;
    const std::unique_ptr<const Routine> routine = make_routine(trial.release, isa_, 1);
    const int lanes = routine->lanes();
    is_forbidden_.resize(blocks_ * lanes_);
    for_runs_of_blocks(progress, [&](std::int64_t from, std::int64_t to) {
      LaneArray<double> inputs(trial.release.inputs, lanes);
      LaneArray<double> outputs(trial.release.outputs, lanes);
      LaneArray<double> scratch(routine->scratch_words(), lanes);
      for (std::int64_t first = from * lanes_; first < to * lanes_; first += lanes) {
        for (int lane = 0; lane < lanes; ++lane) {
          const std::int64_t start = std::min(first + lane, starts_.count - 1);
          for (int slot = 0; const std::int32_t quantity : trial.quantities) {
            const Wide value = physics::read_quantity(starts_, start, quantity);
            inputs(slot++, lane) = value.hi;
            inputs(slot++, lane) = value.lo;
          }
        }
        routine->run(inputs.data(), nullptr, outputs.data(), scratch.data());
        for (int lane = 0; lane < lanes && first + lane < to * lanes_; ++lane) {
          keep_released(outputs, lane, first + lane);
        }
      }
    });
  }

  void keep_released(LaneArray<double>& outputs, int lane, std::int64_t start) {
    const auto copy = [&](int from, int count, Word* to) {
      for (int i = 0; i < count; ++i, to += lanes_)
        *to = static_cast<Word>(outputs(from + i, lane));
    };
    Word* const parameters = parameters_.column(start);
    copy(0, state_words(), states_.column(start));
    copy(state_words(), parameter_words(), parameters);
    copy(state_words() + parameter_words(), programs_.share_word - programs_.energy_word,
         parameters + std::int64_t{programs_.energy_word} * lanes_);
    const double status = outputs(programs_.trial.release.outputs - 1, lane);
    is_forbidden_[start] = status == static_cast<double>(Status::forbidden) ? 1 : 0;
  }

  /// To check every snapshot would add a tenth to the work. Errors do not go away again, so while
  /// a block's last snapshot has none to speak of, the others keep the small ones that they have.
  void step_blocks(std::int64_t from, std::int64_t to, std::span<const Stop> stops,
                   const Progress& progress) {
    Areas areas{{programs_.trial.step.outputs, lanes_},
                {programs_.trial.step.outputs, lanes_},
                {parameter_words(), lanes_},
                {scratch_words(), lanes_},
                {static_cast<int>(stops.size()), lanes_}};
    for (int i = 0; const Stop& stop : stops) {
      std::fill_n(&areas.shares(i++, 0), lanes_, static_cast<Word>(stop.share));
    }
    for (std::int64_t block = from; block < to; ++block) {
      const Word* end = step_block(block, stops, areas, progress);
      const std::span<Word> errors = snapshots_[stops.size() - 1].block(block).last(lanes_);
      const auto is_small = [](Word error) {
        return error < static_cast<Word>(failure_threshold / 10);
      };
      if (has_errors_[block] == 0 && !std::ranges::all_of(errors, is_small)) {
        has_errors_[block] = 1;
        end = step_block(block, stops, areas, progress);
      }
      const std::span<Word> state = states_.block(block);
      std::copy_n(end, state.size(), state.data());
    }
  }

  /// Takes the block's snapshots, and returns where in the areas its last state is.
  const Word* step_block(std::int64_t block, std::span<const Stop> stops, Areas& areas,
                         const Progress& progress) const {
    Word* now = areas.one.data();
    Word* next = areas.other.data();
    Word* const parameters = areas.parameters.data();
    std::ranges::copy(states_.block(block), now);
    std::ranges::copy(parameters_.block(block), parameters);
    for (auto snapshot = snapshots_.begin(); const Stop& stop : stops) {
      const std::ptrdiff_t index = &stop - stops.data();
      std::copy_n(&areas.shares(index, 0), lanes_, &areas.parameters(programs_.share_word, 0));
      if (block + 1 < blocks_) {
        snapshot->prefetch(block + 1);
        if (index == 0) states_.prefetch(block + 1);
        if (index == std::ssize(stops) / 2) parameters_.prefetch(block + 1);
      }
      for (std::int64_t left = stop.steps; left > 0; left -= steps_between_checks) {
        if (progress.cancelled.load(std::memory_order_relaxed)) return now;
        const std::int64_t count = std::min(left, steps_between_checks);
        step_->repeat(now, parameters, next, areas.scratch.data(), count, 0);
        if (count % 2 == 1) std::swap(now, next);
      }
      const Routines& routines =
          has_errors_[block] != 0 || &stop == &stops.back() ? checked_ : unchecked_;
      routines.at(stop.share)
          ->run(now, parameters, (snapshot++)->block(block).data(), areas.scratch.data());
    }
    return now;
  }

  void relay(std::int64_t from, std::int64_t to, std::span<const Stop> stops,
             Progress& progress) const {
    const std::int64_t first = from * lanes_;
    const std::int64_t count = std::min(to * lanes_, starts_.count) - first;
    Experiment experiment{.map = MapKind::state,
                          .dt = 1,
                          .precision = experiment_.precision,
                          .integrator = experiment_.integrator,
                          .state_size = snapshot_words() + state_words()};
    std::vector<double> values(count * experiment.channels());
    std::vector<Status> status(count);
    for (auto snapshot = snapshots_.begin(); const auto& [steps, share] : stops) {
      experiment.t_max = static_cast<double>(steps + 1);
      const StartTable table = table_of(first, count, share);
      backend_.run({relays_.at(share), experiment, table.starts(), values, status, 0}, progress);
      if (progress.cancelled) throw Interrupted();

      auto value = values.begin();
      const auto take = [&](int words, Word* word) {
        for (int i = 0; i < words; ++i, word += lanes_) *word = static_cast<Word>(*value++);
      };
      for (std::int64_t start = first; start < first + count; ++start) {
        take(snapshot_words(), snapshot->column(start));
        take(state_words(), states_.column(start));
      }
      ++snapshot;
    }
  }

  StartTable table_of(std::int64_t first, std::int64_t count, double share) const {
    const std::vector<std::int32_t>& quantities = relays_.on_step.trial(experiment_)->quantities;
    StartTable table{.fixed = Start(quantities.size()), .quantities = quantities, .count = count};
    table.rows.reserve(count * quantities.size());
    const auto add = [&](int words, const Word* word) {
      for (int i = 0; i < words; ++i, word += lanes_) table.rows.push_back({*word});
    };
    for (std::int64_t start = first; start < first + count; ++start) {
      add(state_words(), states_.column(start));
      add(parameter_words(), parameters_.column(start));
      table.rows.end()[programs_.share_word - parameter_words()] = {share};
    }
    return table;
  }

  Experiment experiment_;
  Shown shown_;
  Starts starts_;
  Backend& backend_;
  const CpuBackend* cpu_;  ///< The back end, if it is one.
  Isa isa_;
  SnapshotPrograms programs_;
  std::unique_ptr<const Routine> step_;
  int lanes_;
  std::int64_t blocks_;
  Routines checked_, unchecked_;
  SnapshotPair<RelayKernels> relays_;

  LaneBlocks<Word> states_, parameters_;
  std::vector<std::uint8_t> has_errors_;  ///< For each block.
  std::deque<LaneBlocks<Word>> snapshots_;
  std::vector<std::uint8_t> is_forbidden_;  ///< It is empty until the starts are released.
  std::int64_t steps_ = 0;                  ///< The whole steps that every start has taken.
};

}  // namespace

Evolution::Memory memory_of_evolution(const Model& model, const Experiment& experiment,
                                      const Shown& shown) {
  const tape::Program program = record_snapshots(model.motion, experiment, shown).checked.on_step;
  const std::int64_t word = program.word == tape::Word::f32 ? 4 : 8;
  return {.state = word * (program.inputs + program.parameters) + 1,
          .snapshot = word * program.outputs};
}

std::unique_ptr<Evolution> make_evolution(const Model& model, const Experiment& experiment,
                                          const Shown& shown, const Starts& starts,
                                          Backend& backend) {
  if (experiment.precision == Precision::f32) {
    return std::make_unique<EvolutionIn<float>>(model, experiment, shown, starts, backend);
  }
  return std::make_unique<EvolutionIn<double>>(model, experiment, shown, starts, backend);
}

}  // namespace chaosmap::lagrangian
