// A Boolean is an i1. Any other term fills whole words, and its spare bits are always 0.
#include "search/compiled/llvm_ir.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "search/compiled/bit_patterns.hpp"

namespace winproof::compiled {
namespace {

constexpr std::size_t widest = 1024;
constexpr std::size_t deepest = 1000;
constexpr std::size_t most_terms = 200'000;

struct Value {
  std::string name;
  std::size_t bits = 64;
  bool moving = false;  // it depends on the move
};

std::size_t bits_to_hold(std::size_t width) { return width == 1 ? 1 : 64 * words_for(width); }

Bits ones(std::size_t width) {
  Bits value(width);
  for (std::size_t i = 0; i < width; ++i) value.set(i);
  return value;
}

class FunctionWriter {
 public:
  FunctionWriter(const RowTerms& row, std::size_t lanes) : row_(row), lanes_(lanes) {}

  Listing run() {
    read_position();
    read_moves();
    const std::size_t row_words = row_.row_words();
    std::size_t column = 0;
    for (const std::vector<Term>& group : row_.groups) {
      for (const std::vector<Piece>& word : pieces_by_word(group)) {
        write_column(gather(word, 64), column++, row_words);
      }
    }
    constexpr auto frame = R"({0}
define void @{1}(i64* noalias %position, i32* noalias %moves, i64 %count, i64* noalias %rows) nounwind {{
entry:
{2}  br label %loop
loop:
  %first = phi i64 [0, %entry], [%next, %loop]
  %offset = mul i64 %first, {3}
  %row = getelementptr i64, i64* %rows, i64 %offset
{4}  %next = add i64 %first, {5}
  %more = icmp ult i64 %next, %count
  br i1 %more, label %loop, label %end
end:
  ret void
}}
)";
    return {fmt::format(frame, fmt::join(declarations_, "\n"), function_name, code_[0], row_words,
                        code_[1], lanes_),
            lanes_, operations_};
  }

 private:
  bool is_vector(bool moving) const { return moving && lanes_ > 1; }

  std::string type(std::size_t bits, bool moving) const {
    return is_vector(moving) ? fmt::format("<{} x i{}>", lanes_, bits) : fmt::format("i{}", bits);
  }
  std::string typed(const Value& v) const { return type(v.bits, v.moving) + " " + v.name; }

  Value emit(std::size_t bits, bool moving, const std::string& instruction) {
    const std::string name = fmt::format("%v{}", ++names_);
    code_[moving ? 1 : 0] += fmt::format("  {} = {}\n", name, instruction);
    if (moving) operations_ += words_for(bits);
    return {name, bits, moving};
  }

  static Value constant(const Bits& value, std::size_t bits) {
    std::string digits;
    for (const Word word : value.words()) digits.insert(0, fmt::format("{:016x}", word));
    return {bits == 1 ? (value[0] ? "true" : "false") : "u0x" + digits, bits};
  }
  static Value number(std::size_t value, std::size_t bits) { return {std::to_string(value), bits}; }

  Value broadcast(const Value& v, bool moving) {
    if (v.moving || !is_vector(moving)) return {v.name, v.bits, v.moving || moving};
    const std::string vector = type(v.bits, true);
    if (v.name[0] != '%') {
      return {fmt::format("<{}>", fmt::join(std::vector(lanes_, typed(v)), ", ")), v.bits, true};
    }
    const Value one =
        emit(v.bits, false, fmt::format("insertelement {} undef, {}, i32 0", vector, typed(v)));
    const Value all = emit(v.bits, false,
                           fmt::format("shufflevector {0} {1}, {0} undef, {2} zeroinitializer",
                                       vector, one.name, type(32, true)));
    return {all.name, v.bits, true};
  }

  Value binary(std::string_view opcode, const Value& a, const Value& b) {
    const bool moving = a.moving || b.moving;
    const std::string left = typed(broadcast(a, moving));
    return emit(opcode.starts_with("icmp") ? 1 : a.bits, moving,
                fmt::format("{} {}, {}", opcode, left, broadcast(b, moving).name));
  }

  Value select(const Value& test, const Value& a, const Value& b) {
    const bool moving = test.moving || a.moving || b.moving;
    const auto operand = [&](const Value& v) { return typed(broadcast(v, moving)); };
    return emit(a.bits, moving,
                fmt::format("select {}, {}, {}", operand(test), operand(a), operand(b)));
  }

  Value resized(const Value& v, std::size_t bits) {
    if (v.bits == bits) return v;
    return emit(bits, v.moving,
                fmt::format("{} {} to {}", v.bits < bits ? "zext" : "trunc", typed(v),
                            type(bits, v.moving)));
  }

  Value masked(const Value& v, std::size_t width) {
    return width == v.bits ? v : binary("and", v, constant(ones(width), v.bits));
  }

  Value load_word(std::size_t index) {
    const Value address =
        emit(64, false, fmt::format("getelementptr i64, i64* %position, i64 {}", index));
    return emit(64, false, "load i64, i64* " + address.name);
  }

  void read_position() {
    std::size_t low = 0;
    for (const Term field : row_.fields) {
      const std::size_t bits = 64 * words_for(field->width);
      Value total = number(0, bits);
      for (std::size_t word = low / 64; 64 * word < low + field->width; ++word) {
        const Value part = resized(load_word(word), bits);
        total = binary("or", total,
                       64 * word <= low ? binary("lshr", part, number(low - 64 * word, bits))
                                        : binary("shl", part, number(64 * word - low, bits)));
      }
      values_[field] = resized(masked(total, field->width), bits_to_hold(field->width));
      low += field->width;
    }
  }

  void read_moves() {
    const std::string moves = type(32, true);
    const Value first = emit(64, true, "getelementptr i32, i32* %moves, i64 %first");
    const Value address = emit(64, true, fmt::format("bitcast i32* {} to {}*", first.name, moves));
    const Value loaded =
        emit(32, true, fmt::format("load {0}, {0}* {1}, align 4", moves, address.name));
    values_[row_.move] = resized(loaded, bits_to_hold(row_.move->width));
  }

  void write_column(const Value& word, std::size_t column, std::size_t row_words) {
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      const Value part =
          is_vector(word.moving)
              ? emit(64, true, fmt::format("extractelement {}, i32 {}", typed(word), lane))
              : word;
      const Value address = emit(
          64, true, fmt::format("getelementptr i64, i64* %row, i64 {}", lane * row_words + column));
      code_[1] += fmt::format("  store i64 {}, i64* {}\n", part.name, address.name);
    }
  }

  // Pieces that come from one term and move equally far share a shift and a mask.
  Value gather(const std::vector<Piece>& pieces, std::size_t bits) {
    Value total = number(0, bits);
    for (const auto& [source, distance, mask] : shifts_of(pieces, bits)) {
      Value part = value(source);
      if (part.bits == 1 && bits > 1) {
        part = select(part, constant(mask, bits), number(0, bits));
      } else {
        const auto size = static_cast<std::size_t>(std::abs(distance));
        if (distance < 0) part = binary("lshr", part, number(size, part.bits));
        part = resized(part, bits);
        if (distance > 0) part = binary("shl", part, number(size, bits));
        part = binary("and", part, constant(mask, bits));
      }
      total = total.name == "0" ? part : binary("or", total, part);
    }
    return total;
  }

  Value population(const BitCount& count, std::size_t bits) {
    const Value source = value(count.source);
    const Value chosen = binary("and", source, constant(count.mask, source.bits));
    const std::string kind = type(chosen.bits, chosen.moving);
    const std::string name =
        fmt::format("@llvm.ctpop.{}i{}", is_vector(chosen.moving) ? fmt::format("v{}", lanes_) : "",
                    chosen.bits);
    declarations_.insert(fmt::format("declare {0} {1}({0})", kind, name));
    return resized(
        emit(chosen.bits, chosen.moving, fmt::format("call {} {}({})", kind, name, typed(chosen))),
        bits);
  }

  // LLVM leaves a shift by the width or more undefined. With AVX-512, it cannot shift Booleans.
  Value shift(std::string_view opcode, Term term) {
    const Value shifted = resized(value(term->args[0]), 64 * words_for(term->width));
    const Value given = value(term->args[1]);
    const Value amount = resized(given, std::max<std::size_t>(given.bits, 64));
    const Value within = binary("icmp ult", amount, number(term->width, amount.bits));
    const Value moved = masked(binary(opcode, shifted, resized(amount, shifted.bits)), term->width);
    return resized(select(within, moved, number(0, shifted.bits)), bits_to_hold(term->width));
  }

  // And so it does a division by 0.
  Value division(std::string_view opcode, Term term, const Value& by_zero) {
    const Value dividend = value(term->args[0]);
    const Value divisor = value(term->args[1]);
    const Value zero = binary("icmp eq", divisor, number(0, divisor.bits));
    const Value result = binary(opcode, dividend, select(zero, number(1, divisor.bits), divisor));
    return select(zero, by_zero, result);
  }

  Value lowered(Term term) {
    const std::size_t bits = bits_to_hold(term->width);
    const auto arg = [&](std::size_t i) { return value(term->args[i]); };
    const auto apply = [&](std::string_view opcode) {
      const Value left = arg(0);
      return binary(opcode, left, arg(1));
    };
    switch (term->op) {
      case Op::Constant: return constant(term->value, bits);
      case Op::Not: return binary("xor", arg(0), constant(ones(term->width), bits));
      case Op::And: return apply("and");
      case Op::Or: return apply("or");
      case Op::Xor: return apply("xor");
      case Op::Add:
        if (const std::optional<BitCount> count = as_bit_count(term))
          return population(*count, bits);
        return masked(apply("add"), term->width);
      case Op::Subtract: return masked(apply("sub"), term->width);
      case Op::Multiply: return masked(apply("mul"), term->width);
      case Op::Divide: return division("udiv", term, constant(ones(term->width), bits));
      case Op::Remainder: return division("urem", term, arg(0));
      case Op::ShiftLeft: return shift("shl", term);
      case Op::ShiftRight: return shift("lshr", term);
      case Op::Equal: return apply("icmp eq");
      case Op::Less: return apply("icmp ult");
      case Op::Ite: return select(arg(0), arg(1), arg(2));
      default: return gather(pieces_of(term), bits);
    }
  }

  Value value(Term term) {
    if (const auto known = values_.find(term); known != values_.end()) return known->second;
    Value result = lowered(term);
    return values_[term] = std::move(result);
  }

  const RowTerms& row_;
  std::size_t lanes_;
  TermMap<Value> values_;
  std::array<std::string, 2> code_;  // before the loop, and in it
  std::set<std::string> declarations_;
  std::size_t names_ = 0;
  std::size_t operations_ = 0;
};

}  // namespace

std::size_t RowTerms::row_words() const {
  std::size_t words = 0;
  for (const std::vector<Term>& group : groups) {
    std::size_t width = 0;
    for (const Term term : group) width += term->width;
    words += words_for(width);
  }
  return words;
}

std::optional<Listing> llvm_listing(const RowTerms& row) {
  std::vector<Term> roots = row.fields;
  for (const std::vector<Term>& group : row.groups)
    roots.insert(roots.end(), group.begin(), group.end());
  const std::vector<Term> terms = subterms(roots);
  if (terms.size() > most_terms) return std::nullopt;
  TermMap<std::size_t> depths;
  bool narrow = true;
  for (const Term term : terms) {
    std::size_t depth = 0;
    for (const Term arg : term->args) depth = std::max(depth, depths[arg] + 1);
    depths[term] = depth;
    // A wide division would call a library, which the compiled code cannot reach.
    const bool divides = term->op == Op::Divide || term->op == Op::Remainder;
    if (term->is_atom() || depth > deepest || term->width > (divides ? 64 : widest))
      return std::nullopt;
    narrow = narrow && term->width <= 64;
  }
  const bool vectors = narrow && depths.contains(row.move);
  return FunctionWriter(row, vectors ? slack + 1 : 1).run();
}

}  // namespace winproof::compiled
