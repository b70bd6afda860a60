#include "cli/scratch_folder.hpp"

#include <cstdlib>
#include <filesystem>

#include "trusted/kernel/core/error.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

ScratchFolder::ScratchFolder() : path_(std::filesystem::temp_directory_path() / "winproof-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw BadInput(printable(path_) + ": " + last_error());
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace winproof
