#pragma once

// What every call that renders is given, and gives back.

#include <atomic>
#include <optional>

#include "convert.hpp"
#include "flambeau/still.hpp"

namespace flambeau::python {

/// Lets one thread watch and cancel another's work, which then never needs the GIL.
struct Watch {
  std::atomic<double> share = 0;
  std::atomic<bool> cancelled = false;

  std::function<void(double)> progress() {
    return [this](double done) {
      share = done;
      if (cancelled || is_exiting()) throw Error("the render was cancelled");
    };
  }
};

inline constexpr const char* force_name = "force=True";

/// The keywords of flambeau/_jobs.py. One that is left out keeps the library's default.
class Request {
 public:
  Request(PixelFormat format, const nb::dict& keywords);

  /// With the size and quality that were asked for.
  Flame adjusted(Flame flame) const;
  JobOptions job(Watch& watch) const;
  const RenderOptions& unwatched() const { return job_.render; }

 private:
  JobOptions job_;
  std::optional<Size> size_;
  std::optional<double> quality_;
};

/// A flambeau.Stats.
nb::object stats_to_python(const JobStats& stats);

void bind_jobs(nb::module_& module);

}  // namespace flambeau::python
