#include "validate/gtp_engine.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr std::size_t transcript_lines = 40;
// A short limit on moves should not fail a program that is slow to start.
constexpr double least_command_seconds = 5;

std::string gtp_colour(Player player) { return player == Player::First ? "black" : "white"; }

}  // namespace

GtpEngine::GtpEngine(const std::string& command, double move_seconds, const Budget& budget)
    : process_(split_command(command), budget), move_seconds_(move_seconds), budget_(budget) {}

void GtpEngine::record(std::string line) {
  transcript_.push_back(std::move(line));
  if (transcript_.size() > transcript_lines) transcript_.pop_front();
}

double GtpEngine::seconds_for(const std::string& command) const {
  return command.starts_with("genmove") ? move_seconds_
                                        : std::max(move_seconds_, least_command_seconds);
}

void GtpEngine::give_up(const std::string& command) {
  const std::string ending = process_.ending();
  throw EngineFailure(
      ending.empty()
          ? fmt::format("the engine hung: no answer to {} within {:g} s (see --move-timeout)",
                        in_quotes(command), seconds_for(command))
          : fmt::format("the engine {} before it answered {}", ending, in_quotes(command)));
}

std::string GtpEngine::next_line(const std::string& command,
                                 ChildProcess::Clock::time_point deadline) {
  const std::optional<std::string> line = process_.read_line(deadline);
  if (!line) give_up(command);
  std::string text(trim(*line));
  if (!text.empty()) record("< " + printable(text));
  return text;
}

std::optional<std::string> GtpEngine::try_ask(const std::string& command) {
  budget_.poll();
  const auto deadline =
      ChildProcess::Clock::now() + std::chrono::duration_cast<ChildProcess::Clock::duration>(
                                       std::chrono::duration<double>(seconds_for(command)));
  record("> " + printable(command));
  if (!process_.write(command + "\n", deadline)) give_up(command);
  // Programs print banners and diagnostics before a response, which ends with a blank line.
  std::string first;
  while (!first.starts_with('=') && !first.starts_with('?')) first = next_line(command, deadline);
  std::string response(trim(std::string_view(first).substr(1)));
  for (std::string line; !(line = next_line(command, deadline)).empty();) {
    if (response.empty()) response = line;
  }
  return first[0] == '=' ? std::optional(response) : std::nullopt;
}

std::string GtpEngine::ask(const std::string& command) {
  if (std::optional<std::string> response = try_ask(command)) return *std::move(response);
  throw EngineFailure("the engine refused the command " + in_quotes(command));
}

std::string GtpEngine::choose(const std::vector<EngineMove>& history, Player player) {
  if (!board_ || std::ranges::mismatch(*board_, history).in1 != board_->end()) {
    ask("clear_board");
    board_.emplace();
  }
  for (const EngineMove& move : std::span(history).subspan(board_->size())) {
    ask("play " + gtp_colour(move.player) + " " + move.name);
    board_->push_back(move);
  }
  ++questions_;
  std::string answer = ask("genmove " + gtp_colour(player));
  board_->push_back({player, answer});
  return answer;
}

void GtpEngine::quit() {
  process_.write("quit\n", ChildProcess::Clock::now());
  process_.finish();
}

std::vector<std::string> GtpEngine::transcript() const {
  std::vector<std::string> lines(transcript_.begin(), transcript_.end());
  for (const std::string& line : split_words(process_.errors(), "\r\n"))
    lines.push_back("! " + printable(line));
  return lines;
}

}  // namespace winproof
