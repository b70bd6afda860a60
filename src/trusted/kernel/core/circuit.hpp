// Circuits of AND and XOR gates with negated wires. Constants fold and equal gates are shared.
// Operands are never reordered, so a circuit does not depend on the order in which it was built.
#pragma once

#include <cstdint>
#include <vector>

#include "trusted/kernel/core/limits.hpp"

namespace winproof {

// Twice the number of a gate, plus one if negated.
enum class Wire : std::uint32_t { False = 0, True = 1 };
using Wires = std::vector<Wire>;

inline Wire operator!(Wire wire) { return Wire{static_cast<std::uint32_t>(wire) ^ 1U}; }
inline std::uint32_t gate_of(Wire wire) { return static_cast<std::uint32_t>(wire) / 2; }
inline bool is_negated(Wire wire) { return (static_cast<std::uint32_t>(wire) & 1U) != 0; }

struct Gate {
  enum class Kind : std::uint8_t { False, Input, And, Xor };
  Kind kind = Kind::False;
  Wire left = Wire::False;
  Wire right = Wire::False;

  bool operator==(const Gate&) const = default;
};

class Circuit {
 public:
  Wire input();
  Wire both(Wire a, Wire b);
  Wire differ(Wire a, Wire b);
  Wire either(Wire a, Wire b) { return !both(!a, !b); }
  Wire choose(Wire test, Wire a, Wire b);

  // Folded gates cost time but no space, so the limit on gates alone does not bound the work.
  void spend(std::uint64_t steps) { limits::blasting.check(work_ += steps); }

  // Gate 0 is the constant false.
  const std::vector<Gate>& gates() const { return gates_; }

  // The gates that `roots` depend on, after gate 0: operands first, left before right.
  std::vector<std::uint32_t> cone(const Wires& roots) const;

 private:
  Wire add(Gate gate);
  Wire share(Gate gate);
  Wire& slot_of(Gate gate);

  std::vector<Gate> gates_{Gate{}};
  Wires shared_;  // a hash table of the AND and XOR gates, in which False marks an empty slot
  std::uint64_t work_ = 0;
};

}  // namespace winproof
