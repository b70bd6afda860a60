// Shorthands for making proofs and certificates, honest or not.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "emit/certificate_writer.hpp"
#include "support/sealing.hpp"
#include "trusted/check/certificate.hpp"
#include "trusted/check/finding_text.hpp"

namespace winproof::testing {

const Budget& no_budget();

inline std::string text_of(const Checked& checked) {
  return finding_text(*checked.names, checked.finding);
}
inline Json keys_of(const Checked& checked) {
  return finding_keys(*checked.names, checked.finding);
}

// The start of a game that the command line can name.
std::unique_ptr<Ruleset> named_game(const std::string& name);

// From the text of a rules file, which errors call "test.game".
GameRules rules_from_text(const std::string& text);

// Null if the facts are satisfiable.
std::optional<Refutation> refute(const Query& query);

// Proves the lemma with the SAT solver, and hands whatever comes of that to the kernel.
Theorem prove(const Game& game, const Lemma& lemma, std::span<const Theorem> earlier = {});
// The same, into a certificate.
void add_lemma(CertificateWriter& writer, const Lemma& lemma);

}  // namespace winproof::testing
