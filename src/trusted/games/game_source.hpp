// Everything needed to rebuild a game. A certificate begins with it.
#pragma once

#include <map>
#include <string>

namespace winproof {

struct GameSource {
  std::string family;                          // "hex", "octal", or a file format such as "gdl"
  std::string argument;                        // what follows the colon; empty for a file
  std::string text;                            // the file's contents, if the rules come from one
  std::map<std::string, std::string> options;  // those that change the rules, such as "misere"
  std::string file_name;                       // for error messages only: no certificate holds it

  // Where an error in `text` is said to be.
  std::string where() const {
    return file_name.empty() ? "the rules in the certificate" : file_name;
  }
};

// The GAME and POSITION options of a command line: "moves", "first", "second", "to-move", "start",
// "heaps", "misere" and so on, without the dashes. A flag has the empty value.
struct GameRequest {
  std::string name;
  std::map<std::string, std::string> options;
};

}  // namespace winproof
