#include "os/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

#include "flambeau/error.hpp"

namespace flambeau {

int thread_count(int requested) {
  if (requested > 0) return requested;
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

void on_threads(int threads, const std::function<void(int)>& work) {
  std::exception_ptr failure;
  std::mutex mutex;
  const auto guarded = [&](int thread) {
    try {
      work(thread);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> others;
    try {
      for (int thread = 1; thread < threads; ++thread) others.emplace_back(guarded, thread);
    } catch (const std::system_error& error) {
      throw Error("cannot start " + std::to_string(threads) + " threads: " + error.what());
    }
    guarded(0);
  }
  if (failure) std::rethrow_exception(failure);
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
