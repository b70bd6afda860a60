#include "trusted/kernel/core/blast.hpp"

#include <utility>

namespace winproof {
namespace {

template <typename F>
Wires each_bit(std::size_t width, F wire_at) {
  Wires wires(width);
  for (std::size_t i = 0; i < width; ++i) wires[i] = wire_at(i);
  return wires;
}

Wires negated(const Wires& a) {
  return each_bit(a.size(), [&](std::size_t i) { return !a[i]; });
}

Wires chosen(Circuit& c, Wire test, const Wires& a, const Wires& b) {
  return each_bit(a.size(), [&](std::size_t i) { return c.choose(test, a[i], b[i]); });
}

Wires sum(Circuit& c, const Wires& a, const Wires& b, Wire carry) {
  return each_bit(a.size(), [&](std::size_t i) {
    const Wire half = c.differ(a[i], b[i]);
    const Wire digit = c.differ(half, carry);
    carry = c.either(c.both(a[i], b[i]), c.both(half, carry));
    return digit;
  });
}

Wire same(Circuit& c, const Wires& a, const Wires& b) {
  Wire all = Wire::True;
  for (std::size_t i = 0; i < a.size(); ++i) all = c.both(all, !c.differ(a[i], b[i]));
  return all;
}

Wire below(Circuit& c, const Wires& a, const Wires& b) {
  Wire so_far = Wire::False;
  for (std::size_t i = 0; i < a.size(); ++i) {
    so_far = c.either(c.both(!a[i], b[i]), c.both(c.either(!a[i], b[i]), so_far));
  }
  return so_far;
}

Wires product(Circuit& c, const Wires& a, const Wires& b) {
  Wires total(a.size(), Wire::False);
  for (std::size_t row = 0; row < b.size(); ++row) {
    const Wires part = each_bit(a.size(), [&](std::size_t i) {
      return i < row ? Wire::False : c.both(a[i - row], b[row]);
    });
    total = sum(c, total, part, Wire::False);
  }
  return total;
}

// Long division, giving the quotient and the remainder. The remainder is at most the part of `a`
// read so far, so doubling it never overflows.
std::pair<Wires, Wires> division(Circuit& c, const Wires& a, const Wires& b) {
  Wires quotient(a.size());
  Wires rest(a.size(), Wire::False);
  for (std::size_t i = a.size(); i-- > 0;) {
    rest.pop_back();
    rest.insert(rest.begin(), a[i]);
    quotient[i] = !below(c, rest, b);
    rest = chosen(c, quotient[i], sum(c, rest, negated(b), Wire::True), rest);
  }
  return {quotient, rest};
}

Wires shifted(Circuit& c, Op op, Wires a, const Wires& amount) {
  std::size_t distance = 1;
  for (const Wire digit : amount) {
    const Wires moved = each_bit(a.size(), [&](std::size_t i) {
      if (op == Op::ShiftLeft) return i >= distance ? a[i - distance] : Wire::False;
      return i + distance < a.size() ? a[i + distance] : Wire::False;
    });
    a = chosen(c, digit, moved, a);
    if (distance < a.size()) distance *= 2;
  }
  return a;
}

// Floods the graph from its source. A round extends every path by an edge or more.
Wire joined(Circuit& c, const Graph& graph, Wires owned) {
  owned.resize(graph.vertices, Wire::True);
  Wires reached(graph.vertices, Wire::False);
  reached[graph.source()] = Wire::True;
  for (Graph::Vertex round = 1; round < graph.vertices; ++round) {
    c.spend(graph.vertices + graph.edges.size());
    const Wires before = reached;
    for (const auto& [u, v] : graph.edges) {
      reached[v] = c.either(reached[v], c.both(reached[u], owned[v]));
      reached[u] = c.either(reached[u], c.both(reached[v], owned[u]));
    }
    if (reached == before) break;
  }
  return reached[graph.target()];
}

std::uint64_t cost(const TermNode& node) {
  const std::uint64_t width = node.args.empty() ? node.width : node.args.back()->width;
  const bool quadratic = node.op >= Op::Multiply && node.op <= Op::ShiftRight;
  if (node.op == Op::Extract) return node.width;
  return quadratic ? node.width * width : node.width + width;
}

}  // namespace

void Blaster::bind(Term term, Wires wires) {
  require(wires.size() == term->width, "a value has the wrong width");
  wires_[term] = std::move(wires);
}

void Blaster::bind(Term term, const Bits& value) {
  bind(term, each_bit(value.width(), [&](std::size_t i) { return Wire{value[i]}; }));
}

const Wires& Blaster::blast(Term term) {
  std::vector<Term> stack{term};
  while (!stack.empty()) {
    const Term top = stack.back();
    const std::size_t height = stack.size();
    if (!wires_.contains(top)) {
      for (const Term arg : top->args) {
        if (!wires_.contains(arg)) stack.push_back(arg);
      }
      if (stack.size() > height) continue;
      circuit_.spend(cost(*top));
      wires_.emplace(top, blast_node(*top));
    }
    stack.pop_back();
  }
  return wires_.at(term);
}

Wires Blaster::blast_node(const TermNode& node) {
  Circuit& c = circuit_;
  if (mode_ == Mode::Query && (node.is_free() || node.is_atom())) {
    return each_bit(node.width, [&](std::size_t) { return c.input(); });
  }
  const Wires none;
  const Wires& a = node.args.empty() ? none : wires_.at(node.args[0]);
  const Wires& b = node.args.size() < 2 ? none : wires_.at(node.args[1]);
  const auto bits = [&](auto wire_at) { return each_bit(node.width, wire_at); };
  switch (node.op) {
    case Op::Constant: return bits([&](std::size_t i) { return Wire{node.value[i]}; });
    case Op::Not: return negated(a);
    case Op::And: return bits([&](std::size_t i) { return c.both(a[i], b[i]); });
    case Op::Or: return bits([&](std::size_t i) { return c.either(a[i], b[i]); });
    case Op::Xor: return bits([&](std::size_t i) { return c.differ(a[i], b[i]); });
    case Op::Add: return sum(c, a, b, Wire::False);
    case Op::Subtract: return sum(c, a, negated(b), Wire::True);
    case Op::Multiply: return product(c, a, b);
    case Op::Divide: return division(c, a, b).first;
    case Op::Remainder: return division(c, a, b).second;
    case Op::ShiftLeft:
    case Op::ShiftRight: return shifted(c, node.op, a, b);
    case Op::Equal: return {same(c, a, b)};
    case Op::Less: return {below(c, a, b)};
    case Op::Ite: return chosen(c, a[0], b, wires_.at(node.args[2]));
    case Op::Concat:
      return bits([&](std::size_t i) { return i < b.size() ? b[i] : a[i - b.size()]; });
    case Op::Extract: return bits([&](std::size_t i) { return a[node.index + i]; });
    case Op::Connected: return {joined(c, *node.graph, a)};
    case Op::Variable:
    case Op::Witness:
    case Op::Win: break;
  }
  throw Rejected("a term has no value: it holds an unbound variable or a Win atom");
}

Bits Blaster::value(Term term) {
  const Wires& wires = blast(term);
  Bits bits(wires.size());
  for (std::size_t i = 0; i < wires.size(); ++i) bits.set(i, wires[i] == Wire::True);
  return bits;
}

Bits evaluate(Term term, std::span<const Term> variables, std::span<const Bits> values) {
  require(variables.size() == values.size(), "wrong number of values");
  Circuit circuit;
  Blaster blaster(circuit, Blaster::Mode::Evaluate);
  for (std::size_t i = 0; i < variables.size(); ++i) blaster.bind(variables[i], values[i]);
  return blaster.value(term);
}

}  // namespace winproof
