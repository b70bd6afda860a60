// The bytes of a file or a pipe, unpacked if they are gzip, bzip2, xz or Zstandard.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "trusted/kernel/core/error.hpp"

namespace winproof {

// The file can be read, but does not hold what it should. For a proof, that is a rejection.
struct Damaged : BadInput {
  using BadInput::BadInput;
};

class Source {
 public:
  virtual ~Source() = default;
  // Fills the whole buffer unless the input ends, and returns how much it filled.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

// "-" is standard input. The content decides how it is unpacked, not the name. UTF-16 with a
// byte-order mark comes out as UTF-8. Archives, workbooks and other compressions are refused by
// name. `poll` is called often, also while a pipe is silent, and may throw.
std::unique_ptr<Source> open_source(const std::string& path, const std::function<void()>& poll);

// A file that can be opened when it is needed.
struct InputFile {
  std::string name;  // for messages
  std::function<std::unique_ptr<Source>()> open;
};
InputFile input_file(const std::string& path, const std::function<void()>& poll);
InputFile input_text(std::string name, std::string text);

std::string source_name(const std::string& path);

}  // namespace winproof
