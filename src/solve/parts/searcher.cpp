#include "solve/parts/searcher.hpp"

#include <ctime>

namespace winproof::parts {

Until after_cpu_seconds(double seconds) {
  return [seconds, start = std::clock()] {
    return static_cast<double>(std::clock() - start) >= seconds * CLOCKS_PER_SEC;
  };
}

std::unique_ptr<Searcher> make_searcher(const Task& task, const Budget& budget) {
  return task.method.resumable.value().make(task, budget);
}

}  // namespace winproof::parts
