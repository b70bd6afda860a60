#include "trusted/text/output_file.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "trusted/text/text.hpp"

namespace winproof::testing {
namespace {

std::ptrdiff_t files_in(const Scratch& folder) {
  return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST_CASE("an older file stays whole until the new one is") {
  const Scratch folder;
  const std::string path = folder.file("result", "old");
  OutputFile(path).write("half of the n");
  CHECK(read_file(path) == "old");
  CHECK(files_in(folder) == 1);
  write_file(path, "new");
  CHECK(read_file(path) == "new");
}

TEST_CASE("an output that cannot be made is an error, with its cause") {
  const Scratch folder;
  CHECK_FAILS(write_file("", "text"), "No such file");
  OutputFile overtaken(folder.path("result"));
  folder.file("result/inside", "");
  CHECK_FAILS(overtaken.commit(), "directory");
  CHECK_FAILS(make_folder(folder.path("result/inside/deeper")), "cannot be made");
  CHECK_FAILS(make_folder("-"), "standard output");
}

TEST_CASE("what a killed writer left is cleared by the next") {
  const Scratch folder;
  const pid_t child = fork();
  if (child == 0) {
    const OutputFile unfinished(folder.path("first"));
    _exit(0);
  }
  REQUIRE(waitpid(child, nullptr, 0) == child);
  CHECK(files_in(folder) == 1);
  folder.file("mine.tmp", "");
  write_file(folder.path("second"), "");
  CHECK(files_in(folder) == 2);
  CHECK(std::filesystem::exists(folder.path("mine.tmp")));
}

}  // namespace
}  // namespace winproof::testing
