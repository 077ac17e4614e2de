#include "cpu/x86/ordering.h"

#include <algorithm>
#include <functional>
#include <queue>

namespace chaosmap::x86 {
namespace {

/// A list scheduler. Of the instructions whose operands are computed it takes one that is the last
/// use of a value, and so needs no further register, and otherwise the earliest.
class ListScheduler {
 public:
  explicit ListScheduler(const tape::Block& block) : nodes_(block.size()) {
    for (std::int32_t i = 0; i < std::ssize(block); ++i) {
      Node& node = nodes_[i];
      for (int k = 0; k < operand_count(block[i].op); ++k) {
        const std::int32_t operand = block[i].operands[k];
        const bool is_in_memory = operand_count(block[operand].op) == 0;
        if (is_in_memory || std::ranges::count(node.operands, operand) > 0) continue;
        node.operands.push_back(operand);
        nodes_[operand].users.push_back(i);
        ++nodes_[operand].users_left;
        ++node.operands_left;
      }
      node.is_store = block[i].op == tape::Op::store;
      node.done = operand_count(block[i].op) == 0;
    }
  }

  std::vector<std::int32_t> order() && {
    for (std::int32_t i = 0; i < std::ssize(nodes_); ++i) {
      for (urgent_.push(i); !urgent_.empty();) {
        const std::int32_t next = urgent_.top();
        urgent_.pop();
        if (!nodes_[next].done) take(next);
      }
    }
    return std::move(order_);
  }

 private:
  struct Node {
    std::vector<std::int32_t> operands, users;
    int operands_left = 0, users_left = 0;
    bool is_store = false, done = false;
  };

  void take(std::int32_t position) {
    Node& node = nodes_[position];
    node.done = true;
    order_.push_back(position);
    for (const std::int32_t operand : node.operands) {
      if (--nodes_[operand].users_left != 1) continue;
      for (const std::int32_t user : nodes_[operand].users) consider(user);
    }
    for (const std::int32_t user : node.users) {
      --nodes_[user].operands_left;
      consider(user);
    }
  }

  void consider(std::int32_t position) {
    const Node& node = nodes_[position];
    if (node.done || node.operands_left > 0) return;
    const auto is_last_use = [&](std::int32_t operand) { return nodes_[operand].users_left == 1; };
    if (node.is_store || std::ranges::any_of(node.operands, is_last_use)) urgent_.push(position);
  }

  std::vector<Node> nodes_;
  std::priority_queue<std::int32_t, std::vector<std::int32_t>, std::greater<>> urgent_;
  std::vector<std::int32_t> order_;
};

}  // namespace

std::vector<std::int32_t> order_for_registers(const tape::Block& block) {
  return ListScheduler(block).order();
}

}  // namespace chaosmap::x86
