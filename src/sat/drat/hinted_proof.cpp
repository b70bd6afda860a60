#include "sat/drat/hinted_proof.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <string>

#include "sat/drat/dimacs.hpp"

namespace winproof::drat {
namespace {

std::size_t clause_of(Hint hint) { return static_cast<std::size_t>(std::abs(hint)); }

void append_number(std::string& text, std::int32_t number) {
  std::array<char, 12> digits{};
  char* end = std::to_chars(digits.data(), &digits.back(), number).ptr;
  *end++ = ' ';
  text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void append_list(std::string& text, std::span<const std::int32_t> list, const char* ending) {
  for (const std::int32_t number : list) append_number(text, number);
  text += ending;
}

// Keeps the order, and so the pivot.
std::vector<Literal> distinct(std::span<const Literal> clause) {
  std::vector<Literal> sorted(clause.begin(), clause.end());
  std::ranges::sort(sorted);
  std::vector<bool> taken(sorted.size());
  std::vector<Literal> result;
  for (const Literal literal : clause) {
    const auto rank =
        static_cast<std::size_t>(std::ranges::lower_bound(sorted, literal) - sorted.begin());
    if (!taken[rank]) result.push_back(literal);
    taken[rank] = true;
  }
  return result;
}

void append_line(HintedProof& proof, HintedLine line, const std::vector<Hint>& new_number) {
  proof.literals.insert(proof.literals.end(), line.literals.begin(), line.literals.end());
  proof.literals.push_back(0);
  for (const Hint hint : line.hints) {
    proof.hints.push_back(hint < 0 ? -new_number[clause_of(hint)] : new_number[clause_of(hint)]);
  }
  proof.hints.push_back(0);
}

}  // namespace

std::vector<HintedLine> lines_of(const HintedProof& proof) {
  std::vector<HintedLine> lines;
  for_each_list(proof.literals, [&](auto literals) { lines.push_back({literals, {}}); });
  auto line = lines.begin();
  for_each_list(proof.hints, [&](auto hints) { line++->hints = hints; });
  return lines;
}

HintedProof trimmed(const HintedProof& proof) {
  const std::vector<HintedLine> lines = lines_of(proof);
  const std::size_t first = proof.originals + std::size_t{1};
  // At first only a mark on the clauses that are needed.
  std::vector<Hint> number(first + lines.size());
  number.back() = 1;
  for (std::size_t i = lines.size(); i-- > 0;) {
    if (number[first + i] == 0) continue;
    for (const Hint hint : lines[i].hints) number[clause_of(hint)] = 1;
  }
  HintedProof result{proof.originals, {}, {}};
  Hint last = 0;
  for (std::size_t id = 1; id < number.size(); ++id) {
    if (id < first || number[id] != 0) number[id] = ++last;
    if (id >= first && number[id] != 0) append_line(result, lines[id - first], number);
  }
  return result;
}

HintedProof without_repeats(const Cnf& cnf, const HintedProof& proof) {
  const std::vector<HintedLine> lines = lines_of(proof);
  std::vector<bool> cited(proof.originals + lines.size() + 1);
  for (const Hint hint : proof.hints) cited[clause_of(hint)] = true;

  HintedProof result{proof.originals, {}, {}};
  std::vector<Hint> number{0};
  auto last = static_cast<Hint>(proof.originals);
  for_each_list(cnf.literals, [&](std::span<const Literal> clause) {
    const auto id = static_cast<Hint>(number.size());
    number.push_back(id);
    if (!cited[clause_of(id)] || distinct(clause).size() == clause.size()) return;
    append_line(result, {distinct(clause), {&id, 1}}, number);
    number.back() = ++last;
  });
  for (const HintedLine& line : lines) {
    append_line(result, {distinct(line.literals), line.hints}, number);
    number.push_back(++last);
  }
  return result;
}

void replay(const HintedProof& proof, const std::function<void(Hint id, HintedLine)>& add,
            const std::function<void(std::span<const Hint>)>& remove) {
  const std::vector<HintedLine> lines = lines_of(proof);
  std::vector<std::uint32_t> uses(proof.originals + lines.size() + 1);
  for (const Hint hint : proof.hints) ++uses.at(clause_of(hint));

  std::vector<Hint> spent;
  Hint id = 0;
  while (clause_of(id) < proof.originals) {
    if (uses[clause_of(++id)] == 0) spent.push_back(id);
  }
  for (const HintedLine& line : lines) {
    if (!spent.empty()) remove(spent);
    spent.clear();
    add(++id, line);
    if (uses[clause_of(id)] == 0) spent.push_back(id);
    for (const Hint hint : line.hints) {
      if (--uses[clause_of(hint)] == 0) spent.push_back(std::abs(hint));
    }
  }
}

void write_lrat(const HintedProof& proof, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t piece = std::size_t{1} << 16U;
  std::string text;
  auto last = static_cast<Hint>(proof.originals);
  const auto add = [&](Hint id, HintedLine line) {
    append_number(text, last = id);
    append_list(text, line.literals, "0 ");
    append_list(text, line.hints, "0\n");
    if (text.size() < piece) return;
    write(text);
    text.clear();
  };
  replay(proof, add, [&](std::span<const Hint> ids) {
    append_number(text, last);
    text += "d ";
    append_list(text, ids, "0\n");
  });
  write(text);
}

}  // namespace winproof::drat
