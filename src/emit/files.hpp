// Output files that are whole or absent: written under another name, then renamed.
#pragma once

#include <string>
#include <string_view>

namespace winproof {

// An older file at `path` is untouched until commit(). A device or a pipe is written directly.
// Every failure throws BadInput, naming the path and the cause.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Unbuffered, so pass large pieces.
  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string path_;
  std::string target_;  // `path_` with links followed
  std::string temporary_;
  int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view bytes);

// Fails now if write_file would fail to open `path` later, so that no long run is wasted.
void require_writable(const std::string& path);

// With any missing parents.
void make_folder(const std::string& path);

}  // namespace winproof
