#pragma once

#include <cstddef>
#include <functional>

namespace flambeau {

/// `requested`, or for 0 the number of processors that this process may use.
int thread_count(int requested);

/// Runs `work(thread)` on `threads` threads, 0 being the caller's. Once all are done, the exception of the lowest
/// thread that threw is rethrown.
void on_threads(int threads, const std::function<void(int)>& work);

/// Runs `work(item, thread)` for each item below `items`, in no fixed order.
void parallel_for(int threads, std::size_t items, const std::function<void(std::size_t, int)>& work);

}  // namespace flambeau
