#include "os/parallel.hpp"

#include <uv.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <string>
#include <system_error>
#include <vector>

#include "flambeau/error.hpp"

namespace flambeau {

int thread_count(int requested) { return requested > 0 ? requested : static_cast<int>(uv_available_parallelism()); }

void on_threads(int threads, const std::function<void(int)>& work) {
  // No threads are kept between calls: a forked child would inherit a pool without them, and work on one core or hang.
  std::vector<std::future<void>> others;
  try {
    for (int thread = 1; thread < threads; ++thread)
      others.push_back(std::async(std::launch::async, std::cref(work), thread));
  } catch (const std::system_error& error) {
    throw Error("cannot start " + std::to_string(threads) + " threads: " + error.what());
  }
  work(0);
  for (std::future<void>& other : others) other.get();
}

void parallel_for(int threads, std::size_t items, const std::function<void(std::size_t, int)>& work) {
  std::atomic<std::size_t> next = 0;
  on_threads(static_cast<int>(std::min<std::size_t>(threads, items)), [&](int thread) {
    try {
      for (std::size_t item = next++; item < items; item = next++) work(item, thread);
    } catch (...) {
      next = items;
      throw;
    }
  });
}

}  // namespace flambeau
