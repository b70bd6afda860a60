#include "search/compiled/lazy_code.hpp"

#include <mutex>
#include <utility>

namespace winproof::compiled {
namespace {

// In gates, which the lanes evaluate at about one a nanosecond.
constexpr std::size_t gates_before_compiling = 10'000'000;
constexpr std::size_t gates_per_call = 300;
// Compiled operations in the time of one gate.
constexpr std::size_t operations_per_gate = 2;

std::mutex failure_mutex;
std::optional<std::string> failure;

}  // namespace

std::optional<std::string> compiler_failure() {
  const std::scoped_lock lock(failure_mutex);
  return failure;
}

void LazyCode::interpreted(std::size_t moves) {
  moves_ += moves;
  if (++calls_ * (gate_count_ + gates_per_call) > gates_before_compiling) compile_now();
}

bool LazyCode::beats_lanes(const Listing& listing) const {
  const std::size_t moves = moves_ / std::max<std::size_t>(calls_, 1);
  return (moves / listing.lanes + 1) * listing.operations <
         operations_per_gate * (moves / 64 + 1) * (gate_count_ + gates_per_call);
}

void LazyCode::compile_now() {
  if (!describe_) return;
  const Describe describe = std::exchange(describe_, nullptr);
  if (compiler_failure()) return;
  try {
    Terms store;
    const std::optional<RowTerms> row = describe(store);
    const std::optional<Listing> listing = row ? llvm_listing(*row) : std::nullopt;
    if (listing && beats_lanes(*listing)) function_ = code_.emplace(*listing).function();
  } catch (const LimitReached&) {
    return;  // too many terms to be worth compiling
  } catch (const CompilerFailed& error) {
    const std::scoped_lock lock(failure_mutex);
    failure = error.what();
  }
}

}  // namespace winproof::compiled
