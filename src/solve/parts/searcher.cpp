#include "solve/parts/searcher.hpp"

#include <ctime>
#include <numeric>

namespace winproof::parts {

Until after_cpu_seconds(double seconds) {
  return [seconds, start = std::clock()] {
    return static_cast<double>(std::clock() - start) >= seconds * CLOCKS_PER_SEC;
  };
}

std::vector<std::size_t> Searcher::easiest_first(std::span<const Question> questions,
                                                 const OnAnswer& /*on_answer*/) {
  std::vector<std::size_t> order(questions.size());
  std::iota(order.begin(), order.end(), 0);
  return order;
}

std::unique_ptr<Searcher> make_searcher(const Task& task, const Budget& budget) {
  return task.method.resumable.value().make(task, budget);
}

}  // namespace winproof::parts
