// Command lines, for both programs. Commands declare their options as data.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "trusted/check/finding.hpp"
#include "trusted/games/game_source.hpp"

namespace winproof {

struct Option {
  enum Role : std::uint8_t { Plain, Output };

  std::string name;   // without dashes
  std::string value;  // such as FILE; empty for a flag
  std::string help;
  Role role = Plain;  // an Output names a file that the command writes, or - for standard output
};
using OptionList = std::vector<Option>;

OptionList operator+(OptionList a, const OptionList& b);

struct Usage {
  std::string name;      // of the command; empty for a program without commands
  std::string operands;  // such as "SCRIPT GAME"
  std::size_t least_operands = 0;
  std::size_t most_operands = 0;
  std::string summary;
  std::string example;
  OptionList options;  // besides common_options()
};

// --json, --threads, --timeout, --memory, --progress and --version.
const OptionList& common_options();
// Everything that goes into a GameRequest.
const OptionList& position_options();

// Accessors throw BadInput for a malformed value.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::string> options;

  bool has(const std::string& name) const { return options.contains(name); }
  std::optional<std::string> get(const std::string& name) const;
  std::optional<std::uint64_t> number(const std::string& name) const;
  std::optional<double> seconds(const std::string& name) const;
  // In lower case. The first choice is the default.
  std::string choice(const std::string& name, const std::vector<std::string>& choices) const;
  std::optional<Outcome> expect() const;
  GameRequest game(const std::string& name) const;
};

}  // namespace winproof
