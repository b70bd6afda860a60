// The bytes of a file or a pipe, unpacked if they are gzip, bzip2, xz or Zstandard.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "trusted/check/budget.hpp"

namespace winproof::drat {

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

// "-" is standard input. The content decides how it is unpacked, not the name.
std::unique_ptr<Source> open_source(const std::string& path, const Budget& budget);

std::string source_name(const std::string& path);

}  // namespace winproof::drat
