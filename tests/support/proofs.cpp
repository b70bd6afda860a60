#include "support/proofs.hpp"

#include <sstream>

#include "prove/query.hpp"
#include "rules/load.hpp"
#include "rules/rules_file.hpp"

namespace winproof::testing {

const Budget& no_budget() {
  static const Budget budget;
  return budget;
}

std::unique_ptr<Ruleset> named_game(const std::string& name) {
  return load_game({name, {}}).ruleset;
}

GameRules rules_from_text(const std::string& text) {
  GameRules rules;
  const std::vector<Sexpr> forms = read_sexprs(text, "test.game");
  Scope scope(*rules.terms);
  Scope inner(&scope);
  read_rules(forms, "test.game", scope, inner, rules);
  return rules;
}

std::optional<Refutation> refute(const Query& query) {
  auto result = solve_query(query, Solver::Cadical, no_budget());
  auto* refutation = std::get_if<Refutation>(&result);
  return refutation != nullptr ? std::optional(std::move(*refutation)) : std::nullopt;
}

Theorem prove(const Game& game, const Lemma& lemma, std::span<const Theorem> earlier) {
  std::vector<const Formula*> formulas;
  for (const Theorem& theorem : earlier) formulas.push_back(theorem.as<Formula>());
  const std::optional<Refutation> refutation = refute(obligation(game, lemma, formulas));
  return Calculus::prove(game, lemma, earlier, refutation.value_or(Refutation{}));
}

void add_lemma(CertificateWriter& writer, const Lemma& lemma) {
  const Query query = obligation(writer.ruleset().game(), lemma, writer.formulas());
  writer.lemma(lemma, refute(query).value_or(Refutation{}));
}

std::string unseal(const std::string& certificate) {
  std::istringstream in(certificate);
  Decoder decoder(in, no_budget());
  std::string body;
  try {
    for (;;) body += static_cast<char>(decoder.byte());
  } catch (const Rejected&) {
    return body;
  }
}

// A zstd frame of raw blocks, since setting up a compressor takes longer than checking.
std::string seal(const std::string& body) {
  constexpr std::size_t block = 1U << 14U;
  std::string bytes(certificate_header);
  bytes.append("\x28\xb5\x2f\xfd\x00\x20", 6);
  for (std::size_t at = 0; at <= body.size(); at += block) {
    const std::size_t size = std::min(block, body.size() - at);
    const std::size_t header = size << 3U | (size < block ? 1 : 0);
    for (const unsigned shift : {0U, 8U, 16U}) bytes += static_cast<char>(header >> shift);
    bytes.append(body, at, size);
  }
  return with_checksum(std::move(bytes));
}

std::string with_checksum(std::string bytes) {
  const std::uint64_t sum = checksum(checksum_start, bytes);
  for (unsigned shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(sum >> shift);
  return bytes;
}

}  // namespace winproof::testing
