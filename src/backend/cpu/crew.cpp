#include "backend/cpu/crew.hpp"

#include <exception>

#include "os/parallel.hpp"

namespace flambeau::cpu {
namespace {

struct Stopped : std::exception {};

}  // namespace

backend::Tally Crew::play(int threads, const std::function<void(int)>& work) {
  on_threads(threads, [&](int thread) {
    try {
      work(thread);
    } catch (const Stopped&) {
      return;
    } catch (...) {
      is_stopped_ = true;
      end_report();
      throw;
    }
  });
  return {plotted_, restarts_};
}

void Crew::note(int thread, std::uint64_t steps, backend::Tally tally) {
  plotted_ += tally.plotted;
  restarts_ += tally.restarts;
  const auto done = static_cast<double>(steps_ += steps);
  if (thread == 0) {
    is_reporting_ = true;
    run_.progress(done / static_cast<double>(run_.orbits) / static_cast<double>(run_.length + run_.fuse));
    end_report();
  } else {
    is_reporting_.wait(true);
  }
  if (is_stopped_) throw Stopped();
}

void Crew::end_report() {
  is_reporting_ = false;
  is_reporting_.notify_all();
}

}  // namespace flambeau::cpu
