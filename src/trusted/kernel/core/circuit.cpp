#include "trusted/kernel/core/circuit.hpp"

#include <bit>

namespace winproof {

Wire Circuit::add(Gate gate) {
  limits::gates.check(gates_.size());
  gates_.push_back(gate);
  return Wire{static_cast<std::uint32_t>(2 * (gates_.size() - 1))};
}

// The slot that holds the gate, or the empty one where it belongs.
Wire& Circuit::slot_of(Gate gate) {
  const std::uint64_t key =
      static_cast<std::uint64_t>(gate.left) << 32U | static_cast<std::uint64_t>(gate.right);
  for (std::uint64_t hash = key * 0x9e3779b97f4a7c15U >> 36U;; ++hash) {
    Wire& slot = shared_[hash & (shared_.size() - 1)];
    if (slot == Wire::False || gates_[gate_of(slot)] == gate) return slot;
  }
}

Wire Circuit::share(Gate gate) {
  if (shared_.size() < 2 * gates_.size()) {
    shared_.assign(std::bit_ceil(4 * gates_.size()), Wire::False);
    for (std::uint32_t number = 0; number < gates_.size(); ++number) {
      if (gates_[number].kind >= Gate::Kind::And) slot_of(gates_[number]) = Wire{2 * number};
    }
  }
  Wire& slot = slot_of(gate);
  if (slot == Wire::False) slot = add(gate);
  return slot;
}

Wire Circuit::input() { return add({.kind = Gate::Kind::Input}); }

Wire Circuit::both(Wire a, Wire b) {
  if (a == Wire::False || b == Wire::False || a == !b) return Wire::False;
  if (a == Wire::True || a == b) return b;
  if (b == Wire::True) return a;
  return share({Gate::Kind::And, a, b});
}

Wire Circuit::differ(Wire a, Wire b) {
  if (is_negated(a)) return !differ(!a, b);
  if (is_negated(b)) return !differ(a, !b);
  if (a == b) return Wire::False;
  if (a == Wire::False) return b;
  if (b == Wire::False) return a;
  return share({Gate::Kind::Xor, a, b});
}

Wire Circuit::choose(Wire test, Wire a, Wire b) {
  return a == b ? a : either(both(test, a), both(!test, b));
}

std::vector<std::uint32_t> Circuit::cone(const Wires& roots) const {
  std::vector<std::uint32_t> order{0};
  std::vector<bool> done(gates_.size());
  done[0] = true;
  std::vector<std::uint32_t> stack;
  for (const Wire root : roots) {
    if (!done[gate_of(root)]) stack.push_back(gate_of(root));
    while (!stack.empty()) {
      const Gate& gate = gates_[stack.back()];
      if (!done[gate_of(gate.left)]) {
        stack.push_back(gate_of(gate.left));
      } else if (!done[gate_of(gate.right)]) {
        stack.push_back(gate_of(gate.right));
      } else {
        done[stack.back()] = true;
        order.push_back(stack.back());
        stack.pop_back();
      }
    }
  }
  return order;
}

}  // namespace winproof
