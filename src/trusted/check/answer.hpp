// What a command says when it ends: a verdict, with text for people and keys for programs.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "trusted/check/finding.hpp"
#include "trusted/check/json.hpp"
#include "trusted/games/ruleset.hpp"

namespace winproof {

enum class Verdict : std::uint8_t { Verified, Refuted, Rejected, Error, Unknown };

std::string verdict_name(Verdict verdict);
int exit_status(Verdict verdict);

struct Answer {
  Verdict verdict = Verdict::Verified;
  bool certified = false;  // only where the kernel accepted the evidence
  Json keys = Json::object();
  std::string text = {};
  bool status_line = false;  // end the text with `s VERIFIED` or `s NOT VERIFIED`
  double check_seconds = 0;  // the part of a run that went on checking its own certificate

  // Adds "Label:  body" to the text, with later lines of the body indented to match.
  void say(std::string_view label, std::string_view body);
  // Sets the key `message`, and says it under the verdict's name.
  void explain(const std::string& message);
  Json json() const;
};

// The game, the statement and the outcome.
Answer finding_answer(const Ruleset& ruleset, const Finding& finding);
// The same for a finding of the checker, with what it rests on.
Answer certified_answer(const Ruleset& ruleset, const Finding& finding);

// The verdict and message for an exception of any type.
Answer failed_answer(const std::exception& error);

}  // namespace winproof
