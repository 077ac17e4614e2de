#include "cuda/trial_ptx.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string_view>

#include "cuda/device_arrays.cuh"
#include "cuda/ptx.h"

namespace chaosmap::ptx {
namespace {

using fmt::arg;
using gpu::Phase;
using tape::Word;

/// `first` counts words from the address in the register `row`.
std::string load(const Registers& to, std::string_view row, std::int32_t first = 0) {
  std::string code;
  for (std::int32_t i = 0; i < to.count; ++i) {
    code += fmt::format("ld.global.{} {}, [{}+{}];\n", type_of(to.word), to[i], row,
                        (first + i) * bytes_of(to.word));
  }
  return code;
}

std::string store(std::string_view row, const Registers& from) {
  std::string code;
  for (std::int32_t i = 0; i < from.count; ++i) {
    code += fmt::format("st.global.{} [{}+{}], {};\n", type_of(from.word), row,
                        i * bytes_of(from.word), from[i]);
  }
  return code;
}

/// The instruction that copies a word, rounding it to nearest if it must.
std::string_view conversion(Word to, Word from) {
  if (to == from) return to == Word::f32 ? "mov.f32" : "mov.f64";
  return to == Word::f32 ? "cvt.rn.f32.f64" : "cvt.f64.f32";
}

/// Copies as many words as `from` has. A `guard` such as "@%p " makes that conditional.
std::string copy(const Registers& to, const Registers& from, std::string_view guard = "") {
  std::string code;
  for (std::int32_t i = 0; i < from.count; ++i) {
    code += fmt::format("{}{} {}, {};\n", guard, conversion(to.word, from.word), to[i], from[i]);
  }
  return code;
}

struct Parameter {
  std::string_view type, name;
};

/// A kernel whose body finds each parameter in a register of the same name, the number of its
/// thread in %thread, and the number of threads in %threads. Unless it is told that one block to a
/// multiprocessor will do, the driver gives a kernel that must spill as few as 32 registers.
std::string kernel(std::string_view name, std::initializer_list<Parameter> parameters,
                   std::string_view body) {
  std::string list;
  std::string loads;
  for (const auto& [type, parameter] : parameters) {
    list += fmt::format("{}.param .{} {}", list.empty() ? "" : ", ", type, parameter);
    loads += fmt::format(".reg .{0} %{1};\nld.param.{0} %{1}, [{1}];\n", type, parameter);
    if (type == "u64") loads += fmt::format("cvta.to.global.u64 %{0}, %{0};\n", parameter);
  }
  return fmt::format(R"(
.visible .entry {name}({list})
.maxntid {block_threads}, 1, 1
.minnctapersm 1
{{
{loads}
.reg .s32 %thread, %threads, %block;
mov.u32 %thread, %tid.x;
mov.u32 %block, %ctaid.x;
mad.lo.s32 %thread, %block, {block_threads}, %thread;
mov.u32 %threads, %nctaid.x;
mul.lo.s32 %threads, %threads, {block_threads};
{body}
ret;
}}
)",
                     arg("name", name), arg("list", list), arg("loads", loads), arg("body", body),
                     arg("block_threads", gpu::block_threads));
}

/// Ends a thread that has no start. Any other gets the addresses of its own rows.
std::string find_rows(const RowSizes& sizes) {
  return fmt::format(R"(
.reg .s32 %index;
.reg .pred %beyond;
add.s32 %index, %first, %thread;
setp.ge.s32 %beyond, %index, %count;
@%beyond ret;
mad.wide.s32 %exchange, %index, {}, %exchange;
mad.wide.s32 %parked, %index, {}, %parked;
mad.wide.s32 %baselines, %index, {}, %baselines;
mad.wide.s32 %phases, %index, 1, %phases;
)",
                     sizes.exchange, sizes.parked, sizes.baseline);
}

std::string release_kernel(const tape::CompiledTrial& trial) {
  const Fragment release = fragment_of(trial.release, "release");
  const Registers kept{"%kept", trial.step.word, 0, trial.state_words() + trial.parameter_words()};
  const Registers baseline = release.outputs.part(kept.count, trial.baseline_words());
  const std::string body = fmt::format(
      R"({declarations}
.reg .{f} %kept<{kept_words}>;
.reg .pred %moves, %is_known;
.reg .u32 %phase, %status;
{find_rows}
{load_inputs}
{release}
{round_kept}{store_kept}{store_baseline}
setp.gt.s32 %moves, %whole_steps, 0;
selp.u32 %phase, {moving}, {stopped}, %moves;
cvt.rzi.u32.f64 %status, {status};
setp.ne.u32 %is_known, %status, 0;
selp.u32 %phase, %status, %phase, %is_known;
st.global.u8 [%phases], %phase;)",
      arg("declarations", release.declarations), arg("f", type_of(kept.word)),
      arg("kept_words", kept.count), arg("find_rows", find_rows(RowSizes(trial))),
      arg("load_inputs", load(release.inputs, "%exchange")), arg("release", release.code),
      arg("round_kept", copy(kept, release.outputs.part(0, kept.count))),
      arg("store_kept", store("%parked", kept)),
      arg("store_baseline", store("%baselines", baseline)),
      arg("status", release.outputs[kept.count + baseline.count]),
      arg("moving", fmt::underlying(Phase::moving)),
      arg("stopped", fmt::underlying(Phase::stopped)));
  return kernel("release",
                {{"u64", "exchange"},
                 {"u64", "parked"},
                 {"u64", "baselines"},
                 {"u64", "phases"},
                 {"s32", "whole_steps"},
                 {"s32", "first"},
                 {"s32", "count"}},
                body);
}

/// The same loops as in `gpu::advance`. A lane with no work steps a copy of the queue's last trial,
/// because zeros would send its warp through the slow path of each division.
constexpr std::string_view advance_body = R"({declarations}
.reg .pred %busy, %happened, %pauses, %stops, %dry, %p;
.reg .s32 %position, %index, %done, %elapsed, %round_end, %allowed, %stepped, %n;
.reg .u64 %row, %done_at, %address;

mov.s32 %position, %thread;
{take}
mov.s32 %elapsed, 0;
mov.s32 %round_end, %round_steps;

$while_any_busy:
vote.sync.any.pred %p, %busy, 0xffffffff;
@!%p bra.uni $leave;
sub.s32 %allowed, %round_end, %elapsed;
sub.s32 %n, %whole_steps, %done;
@%busy min.s32 %allowed, %allowed, %n;
mov.s32 %stepped, 0;
{begin}

$step:
{accept}
{step}
{look}
add.s32 %stepped, %stepped, 1;
setp.eq.or.s32 %pauses, %stepped, %allowed, %happened;
{pause_in_doubt}
vote.sync.any.pred %pauses, %pauses, 0xffffffff;
@!%pauses bra.uni $step;

{repeat_in_doubt}
{look}
{accept_unless_happened}
add.s32 %elapsed, %elapsed, %stepped;
add.s32 %done, %done, %stepped;
@%happened sub.s32 %done, %done, 1;
setp.eq.and.s32 %stops, %done, %whole_steps, %busy;
or.pred %stops, %stops, %happened;
@!%stops bra $refilled;
{park}
mad.wide.s32 %address, %index, 1, %phases;
mov.s32 %n, {stopped};
st.global.u8 [%address], %n;
atom.global.add.s32 %position, [%taken], 1;
add.s32 %position, %position, %threads;
{take}

$refilled:
setp.ne.s32 %p, %elapsed, %round_end;
@%p bra.uni $while_any_busy;
ld.volatile.global.s32 %n, [%taken];
add.s32 %n, %n, %threads;
setp.ge.s32 %dry, %n, %queue_length;
vote.sync.any.pred %dry, %dry, 0xffffffff;
mul.lo.s32 %n, %rounds, %round_steps;
setp.eq.or.s32 %p, %round_end, %n, %dry;
add.s32 %round_end, %round_end, %round_steps;
@!%p bra.uni $while_any_busy;

$leave:
@!%busy bra $parked;
{park}
$parked:
mov.u32 %n, %laneid;
setp.eq.s32 %p, %n, 0;
cvt.u64.u32 %address, %elapsed;
@%p red.global.add.u64 [%warp_steps], %address;)";

/// Takes the step again with exact reciprocals, if any lane doubts its quick ones.
std::string repeat_in_doubt(const tape::Program& program, const Fragment& quick) {
  if (quick.doubt.empty()) return "";
  const Fragment exact = fragment_of(program, "exact");
  return fmt::format(R"({declarations}
vote.sync.any.pred %p, {doubt}, 0xffffffff;
@!%p bra.uni $certain;
{copy_inputs}{copy_parameters}
{step}
{copy_outputs}
$certain:)",
                     arg("declarations", exact.declarations), arg("doubt", quick.doubt),
                     arg("copy_inputs", copy(exact.inputs, quick.inputs)),
                     arg("copy_parameters", copy(exact.parameters, quick.parameters)),
                     arg("step", exact.code),
                     arg("copy_outputs", copy(quick.outputs, exact.outputs)));
}

std::string advance_kernel(const tape::CompiledTrial& trial) {
  // Quick reciprocals need a second copy of the step. For a long one they would save little, and
  // the driver would take seconds more to compile it.
  std::size_t instructions = 0;
  for (const tape::Block& block : trial.step.blocks) instructions += block.size();
  const Fragment step = fragment_of(trial.step, "step",
                                    instructions < 3000 ? Reciprocals::quick : Reciprocals::exact);
  const Registers& state = step.inputs;
  const Registers next = step.outputs.part(0, state.count);
  const std::string take = fmt::format(R"(setp.lt.s32 %busy, %position, %queue_length;
@!%busy sub.s32 %position, %queue_length, 1;
mad.wide.s32 %address, %position, 4, %queue;
ld.global.s32 %index, [%address];
mad.wide.s32 %row, %index, {}, %parked;
mad.wide.s32 %done_at, %index, 4, %steps;
ld.global.s32 %done, [%done_at];
{}{})",
                                       RowSizes(trial).parked, load(state, "%row"),
                                       load(step.parameters, "%row", state.count));
  const std::string look =
      fmt::format("setp.leu.and.{} %happened, {}, {}, %busy;", type_of(state.word),
                  step.outputs[state.count], literal(state.word, 0));
  const std::string pause_in_doubt =
      step.doubt.empty() ? "" : fmt::format("or.pred %pauses, %pauses, {};", step.doubt);
  const std::string body =
      fmt::format(advance_body, arg("declarations", step.declarations), arg("take", take),
                  arg("step", step.code), arg("look", look), arg("pause_in_doubt", pause_in_doubt),
                  arg("repeat_in_doubt", repeat_in_doubt(trial.step, step)),
                  arg("begin", copy(next, state)), arg("accept", copy(state, next)),
                  arg("accept_unless_happened", copy(state, next, "@!%happened ")),
                  arg("park", store("%row", state) + "st.global.s32 [%done_at], %done;"),
                  arg("stopped", fmt::underlying(Phase::stopped)));
  return kernel("advance",
                {{"u64", "parked"},
                 {"u64", "steps"},
                 {"u64", "phases"},
                 {"u64", "queue"},
                 {"u64", "taken"},
                 {"u64", "warp_steps"},
                 {"s32", "whole_steps"},
                 {"s32", "queue_length"},
                 {"s32", "round_steps"},
                 {"s32", "rounds"}},
                body);
}

std::string judge_kernel(const tape::CompiledTrial& trial) {
  const Fragment settle = fragment_of(trial.settle, "settle");
  const Fragment judge = fragment_of(trial.judge, "judge");
  const Registers state = settle.inputs.part(0, trial.state_words());
  const std::string body = fmt::format(
      R"({settle_declarations}{judge_declarations}
.reg .pred %p;
.reg .s32 %phase, %done;
.reg .f64 %length;
{find_rows}
ld.global.u8 %phase, [%phases];
setp.ne.s32 %p, %phase, {stopped};
@%p ret;
mad.wide.s32 %steps, %index, 4, %steps;
ld.global.s32 %done, [%steps];
setp.lt.s32 %p, %done, %whole_steps;
selp.f64 %length, {one}, %last_step, %p;
{round} {length}, %length;
{load_state}{load_parameters}
{settle}
{widen_ending}
cvt.rn.f64.s32 {steps_before}, %done;
{load_baseline}
{judge}
{store_outputs})",
      arg("settle_declarations", settle.declarations),
      arg("judge_declarations", judge.declarations), arg("find_rows", find_rows(RowSizes(trial))),
      arg("stopped", fmt::underlying(Phase::stopped)), arg("one", literal(Word::f64, 1)),
      arg("round", conversion(state.word, Word::f64)), arg("length", settle.inputs[state.count]),
      arg("load_state", load(state, "%parked")),
      arg("load_parameters", load(settle.parameters, "%parked", state.count)),
      arg("settle", settle.code), arg("widen_ending", copy(judge.inputs, settle.outputs)),
      arg("steps_before", judge.inputs[settle.outputs.count]),
      arg("load_baseline", load(judge.parameters, "%baselines")), arg("judge", judge.code),
      arg("store_outputs", store("%exchange", judge.outputs)));
  return kernel("judge",
                {{"u64", "exchange"},
                 {"u64", "parked"},
                 {"u64", "baselines"},
                 {"u64", "phases"},
                 {"u64", "steps"},
                 {"f64", "last_step"},
                 {"s32", "whole_steps"},
                 {"s32", "first"},
                 {"s32", "count"}},
                body);
}

}  // namespace

RowSizes::RowSizes(const tape::CompiledTrial& trial)
    : parked(std::int64_t{bytes_of(trial.step.word)} *
             (trial.state_words() + trial.parameter_words())),
      baseline(std::int64_t{bytes_of(Word::f64)} * trial.baseline_words()),
      exchange(std::int64_t{bytes_of(Word::f64)} *
               std::max(trial.release.inputs, trial.judge.outputs)) {}

std::string module_of(const tape::CompiledTrial& trial, int major) {
  // Any driver since CUDA 9 knows this version, and compiles for its own GPU from an older target.
  // From sm_70 on, a warp's threads are scheduled apart, and code for the targets before that is
  // compiled so as to hide it.
  const std::string header =
      fmt::format(".version 6.0\n.target sm_{}\n.address_size 64\n", major < 7 ? 50 : 70);
  return header + release_kernel(trial) + advance_kernel(trial) + judge_kernel(trial);
}

}  // namespace chaosmap::ptx
