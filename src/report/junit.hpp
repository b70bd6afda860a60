// JUnit XML, which CI services show as a list of passed and failed tests.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace winproof {

class JunitReport {
 public:
  explicit JunitReport(std::string suite) : suite_(std::move(suite)) {}

  // The case passes if `failure` is empty.
  void add(std::string_view name, std::string_view failure);
  std::string xml() const;

 private:
  std::string suite_;
  std::string cases_;
  std::size_t tests_ = 0;
  std::size_t failures_ = 0;
};

}  // namespace winproof
