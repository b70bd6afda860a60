// What a command says when it ends: a verdict, with text for people and keys for programs.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "trusted/check/finding.hpp"
#include "trusted/check/json.hpp"
#include "trusted/games/ruleset.hpp"
#include "trusted/language/script.hpp"
#include "trusted/text/unused.hpp"

namespace winproof {

enum class Verdict : std::uint8_t { Verified, Refuted, Rejected, Error, Unknown };

std::string verdict_name(Verdict verdict);
int exit_status(Verdict verdict);

struct Answer {
  Verdict verdict = Verdict::Verified;
  bool certified = false;  // only where the kernel accepted the evidence
  Json keys = Json::object();
  std::string text = {};
  bool status_line = false;      // end the text with `s VERIFIED` or `s NOT VERIFIED`
  std::string certificate = {};  // one that the command made, and the checker accepted
  double check_seconds = 0;      // the part of a run that went on checking its own certificate

  // Adds "Label:  body" to the text, with later lines of the body indented to match.
  void say(std::string_view label, std::string_view body);
  // Sets the key `message`, and says it under the verdict's name.
  void explain(const std::string& message);
  Json json() const&;
  Json json() &&;
};

// Whether the keys hold the rows of a table.
enum class Rows : std::uint8_t { Listed, Counted };

// The game, the statement and its values; and if the kernel proved it, what it rests on. `names`
// has the words, and `source` is that of the certificate.
Answer finding_answer(const Ruleset& names, const Finding& finding, const GameSource& source,
                      Rows rows = Rows::Listed);
inline Answer finding_answer(const Ruleset& ruleset, const Finding& finding) {
  return finding_answer(ruleset, finding, ruleset.source());
}

// The game's title, the digest of its file, and what was not used of that.
void describe_game(Answer& answer, const Ruleset& ruleset, const GameSource& source);
// Says "Unused:", and adds to the keys `unused_lines` and `unused_columns`, unless all was used.
void report_unused(Answer& answer, const Unused& unused);
// Says which script files were read, and sets the key `scripts`.
void report_scripts(Answer& answer, const ScriptSummary& script);

// The verdict and message for an exception of any type.
Answer failed_answer(const std::exception& error);

}  // namespace winproof
