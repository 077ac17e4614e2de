// Cuts recorded functions into blocks at their calls. No function calls itself, so each has slots
// of its own for its inputs, its outputs and the values that outlive a block.

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "tape/recorder.h"

namespace chaosmap::tape {

class Recorder::Linker {
 public:
  Linker(const Recorder& outermost, std::int32_t parameters)
      : program_{.word = outermost.word_,
                 .inputs = outermost.inputs_,
                 .parameters = parameters,
                 .outputs = static_cast<std::int32_t>(outermost.outputs_.size())} {
    program_.order = link(outermost, {Area::inputs}, {Area::outputs}).order;
  }

  Program finish() && { return std::move(program_); }

 private:
  struct Linked {
    Slot inputs, outputs;  ///< The first of each.
    std::vector<std::int32_t> order;
  };

  static Slot after(Slot first, std::int32_t offset) { return {first.area, first.index + offset}; }

  Slot allocate(std::size_t count) {
    const std::int32_t first = program_.scratch;
    program_.scratch += static_cast<std::int32_t>(count);
    return {Area::scratch, first};
  }

  /// For each node, the last block that uses it, or -1.
  static std::vector<std::int32_t> last_uses(const Recorder& function) {
    const std::vector<bool> needed = function.needed_nodes();
    std::vector<std::int32_t> last(function.nodes_.size(), -1);
    std::int32_t block = 0;
    for (std::int32_t i = 0; i <= std::ssize(last); ++i) {
      for (; block < std::ssize(function.calls_) && function.calls_[block].position == i; ++block) {
        for (const std::int32_t node : function.calls_[block].arguments) last[node] = block;
      }
      if (i == std::ssize(last) || !needed[i]) continue;
      const Node& node = function.nodes_[i];
      for (int k = 0; k < operand_count(node.op); ++k) last[node.operands[k]] = block;
    }
    for (const std::int32_t node : function.outputs_) last[node] = block;
    return last;
  }

  /// One function's blocks, as they are written.
  struct Writer {
    const Recorder& function;
    std::vector<std::int32_t> last_use = last_uses(function);
    /// How a later block comes by each node: from a constant or a load.
    std::vector<Instruction> source = function.nodes_;
    std::map<std::int32_t, std::int32_t> positions;  ///< Of the nodes that this block has.
    Block block;

    std::int32_t append(std::int32_t node, const Instruction& instruction) {
      block.push_back(instruction);
      return positions[node] = static_cast<std::int32_t>(block.size()) - 1;
    }
    std::int32_t position_of(std::int32_t node) {
      const auto found = positions.find(node);
      return found != positions.end() ? found->second : append(node, source[node]);
    }
    void store(std::int32_t node, Slot slot) {
      const std::int32_t position = position_of(node);
      block.push_back({.op = Op::store, .operands = {position}, .slot = slot});
    }
  };

  /// `results` is where the latest call left its outputs.
  void write_node(Writer& writer, std::int32_t number, std::int32_t block, Slot inputs,
                  Slot results) {
    Instruction node = writer.function.nodes_[number];
    if (node.op == Op::load) {
      if (node.slot.area == Area::parameters) {
        program_.parameters = std::max(program_.parameters, node.slot.index + 1);
        return;
      }
      const bool is_input = node.slot.area == Area::inputs;
      writer.source[number] = {.op = Op::load,
                               .slot = after(is_input ? inputs : results, node.slot.index)};
      if (is_input) return;
    } else if (node.op == Op::constant) {
      return;
    } else {
      for (int k = 0; k < operand_count(node.op); ++k) {
        node.operands[k] = writer.position_of(node.operands[k]);
      }
      writer.append(number, node);
    }
    if (writer.last_use[number] == block) return;
    const Slot kept = allocate(1);
    writer.store(number, kept);
    writer.source[number] = {.op = Op::load, .slot = kept};
  }

  // NOLINTNEXTLINE(misc-no-recursion): calls nest only as deep as our own code nests them.
  Linked link(const Recorder& function, Slot inputs, Slot outputs) {
    Linked linked{inputs, outputs, {}};
    Writer writer{function};
    const auto end_block = [&](const std::vector<std::int32_t>& nodes, Slot first) {
      for (std::int32_t i = 0; i < std::ssize(nodes); ++i) writer.store(nodes[i], after(first, i));
      linked.order.push_back(static_cast<std::int32_t>(program_.blocks.size()));
      program_.blocks.push_back(std::exchange(writer.block, {}));
      writer.positions.clear();
    };

    Slot results;
    std::int32_t next = 0;
    for (std::int32_t block = 0;; ++block) {
      const bool is_last = block == std::ssize(function.calls_);
      const auto end = is_last ? std::ssize(function.nodes_) : function.calls_[block].position;
      for (; next < end; ++next) {
        if (writer.last_use[next] >= 0) write_node(writer, next, block, inputs, results);
      }
      if (is_last) break;

      const Call& call = function.calls_[block];
      const Recorder* const callee = call.function.get();
      if (!callees_.contains(callee)) {
        const Slot its_inputs = allocate(callee->inputs_);
        callees_[callee] = link(*callee, its_inputs, allocate(callee->outputs_.size()));
      }
      const Linked& called = callees_[callee];
      end_block(call.arguments, called.inputs);
      linked.order.insert(linked.order.end(), called.order.begin(), called.order.end());
      results = called.outputs;
    }
    end_block(function.outputs_, outputs);
    return linked;
  }

  Program program_;
  std::map<const Recorder*, Linked> callees_;
};

Program Recorder::program(std::int32_t parameters) const {
  return Linker(*this, parameters).finish();
}

}  // namespace chaosmap::tape
