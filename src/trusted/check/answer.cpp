#include "trusted/check/answer.hpp"

#include <fmt/core.h>

#include <array>
#include <new>

#include "trusted/check/bases.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

template <typename Value>
Json detail_json(const Value& value) {
  return value;
}

Json detail_json(const std::vector<std::uint64_t>& numbers) { return Json::packed(numbers); }

}  // namespace

std::string verdict_name(Verdict verdict) {
  constexpr std::array names{"verified", "refuted", "rejected", "error", "unknown"};
  return names.at(static_cast<std::size_t>(verdict));
}

int exit_status(Verdict verdict) {
  constexpr std::array statuses{0, 1, 1, 2, 3};
  return statuses.at(static_cast<std::size_t>(verdict));
}

void Answer::say(std::string_view label, std::string_view body) {
  std::string margin = std::string(label) + ":";
  for (const std::string_view line : split_lines(body)) {
    text += fmt::format("{:<12} {}\n", margin, line);
    margin.clear();
  }
}

void Answer::explain(const std::string& message) {
  keys["message"] = message;
  std::string label = verdict_name(verdict);
  label[0] = static_cast<char>(label[0] - 'a' + 'A');
  say(label, message);
}

Json Answer::json() const {
  Json object{{"verdict", verdict_name(verdict)}, {"certified", certified}};
  object.update(keys);
  return object;
}

Answer finding_answer(const Ruleset& ruleset, const Finding& finding) {
  Answer answer;
  answer.keys["game"] = ruleset.title();
  answer.keys["statement"] = finding.statement;
  answer.say("Game", ruleset.title());
  if (finding.position && *finding.position != ruleset.game().rules().start) {
    answer.say("Position", ruleset.draw(*finding.position));
  }
  answer.say("Statement", finding.statement);
  if (finding.outcome) {
    answer.keys["outcome"] = outcome_name(*finding.outcome);
    answer.say("Outcome", outcome_name(*finding.outcome) + " for the player to move");
  }
  for (const auto& [key, detail] : finding.details) {
    std::visit([&, &name = key](const auto& value) { answer.keys[name] = detail_json(value); },
               detail);
  }
  return answer;
}

Answer certified_answer(const Ruleset& ruleset, const Finding& finding) {
  Answer answer = finding_answer(ruleset, finding);
  answer.certified = true;
  const std::vector<std::string> rests_on = rests_on_texts(ruleset, finding.rests_on);
  answer.keys["rests_on"] = rests_on;
  std::string list;
  for (const std::string& entry : rests_on) list += "- " + entry + "\n";
  answer.say("Rests on", list);
  return answer;
}

Answer failed_answer(const std::exception& error) {
  Answer answer{.verdict = Verdict::Error};
  std::string message = error.what();
  if (dynamic_cast<const Rejected*>(&error) != nullptr) {
    answer.verdict = Verdict::Rejected;
  } else if (dynamic_cast<const LimitReached*>(&error) != nullptr) {
    answer.verdict = Verdict::Unknown;
  } else if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    answer.verdict = Verdict::Unknown;
    message = "limit reached: out of memory";
  } else if (dynamic_cast<const BadInput*>(&error) == nullptr) {
    message = "internal error: " + printable(message);
  }
  answer.explain(message);
  return answer;
}

}  // namespace winproof
