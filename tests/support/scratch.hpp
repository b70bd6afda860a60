// A folder for one test, which goes with it.
#pragma once
#include <filesystem>
#include <fstream>
#include <random>

namespace winproof::testing {

class Scratch {
 public:
  Scratch() { std::filesystem::create_directories(path_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path(const std::string& name = "") const { return path_ / name; }

  // Returns the path of the new file.
  std::string file(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name) << text;
    return path(name);
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("winproof-test-" + std::to_string(std::random_device()()));
};

}  // namespace winproof::testing
