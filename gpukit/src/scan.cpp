#include <gpukit/scan.hpp>

#include <future>
#include <string>
#include <thread>

namespace gpukit::detail {
namespace {

bool overlap(Extent a, Extent b) {
  return a.bytes > 0 && b.bytes > 0 && a.first < b.first + b.bytes && b.first < a.first + a.bytes;
}

void check_size(const char* what, Size bytes, Size needed) {
  if (bytes < needed) {
    throw Error(std::string("the scan's ") + what + " is too short: it has " + std::to_string(bytes) +
                " bytes and needs " + std::to_string(needed));
  }
}

}  // namespace

void check_scan(Extent input, Extent output, Extent scratch, Size scratch_needed) {
  check_size("output", output.bytes, input.bytes);
  check_size("scratch", scratch.bytes, scratch_needed);
  output.bytes = input.bytes;
  scratch.bytes = scratch_needed;
  if (input.first != output.first && overlap(input, output)) {
    throw Error("the scan's input and output overlap without being the same");
  }
  if (overlap(scratch, input) || overlap(scratch, output)) throw Error("the scan's scratch overlaps its data");
}

unsigned useful_threads(Size bytes, unsigned limit) {
  // Below this, starting a thread twice costs more than its share of the work.
  constexpr Size bytes_per_thread = Size{4} << 20;
  const Size wanted = bytes / bytes_per_thread;
  if (wanted <= 1) return 1;
  return static_cast<unsigned>(
      std::min<Size>(wanted, limit ? limit : std::max(1U, std::thread::hardware_concurrency())));
}

void for_each_batch(Size count, unsigned threads, const std::function<void(Size, Size, Size)>& work) {
  const Size batches = groups_of(count, cpu_batch);
  const Size share = groups_of(batches, threads);
  const auto run = [&](Size thread) {
    for (Size batch = thread * share; batch < std::min(batches, (thread + 1) * share); ++batch) {
      work(batch, batch * cpu_batch, std::min(cpu_batch, count - batch * cpu_batch));
    }
  };
  std::vector<std::future<void>> helpers;
  for (unsigned thread = 1; thread < threads; ++thread) helpers.push_back(std::async(std::launch::async, run, thread));
  run(0);
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace gpukit::detail
