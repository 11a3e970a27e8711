#pragma once

// The xforms that led to hits, worked out again from their orbits' notes.

#include <algorithm>
#include <array>
#include <span>

#include "backend/cpu/echo/flock.hpp"

namespace flambeau::cpu {

template <class Real>
class Recall {
 public:
  static constexpr int notes = film::note_steps;
  /// One hit's would take nearly as long as so many's.
  static constexpr std::size_t together = 4;

  /// All outlive it.
  Recall(const program::Program& program, const Executable<Real>& code, Machine<Real>& machine)
      : echoing_(program.echoing), code_(code), machine_(machine), lanes_(program.slots, together * notes) {}

  /// For at most `together`. Each lane goes on from one note.
  void recall(const Flock<Real>& flock, std::span<const film::Hit> hits) {
    std::size_t lanes = 0;
    for (const film::Hit& hit : hits) {
      for (int back = 0; back < notes; ++back, ++lanes) {
        const int note = std::max(hit.step / notes - back, 0);
        lanes_.integers(slot::xform)[lanes] = flock.noted_xform(hit.orbit, note);
        lanes_.integers(echoing_.orbit())[lanes] = static_cast<std::int32_t>(hit.orbit);
        lanes_.integers(echoing_.counter())[lanes] = static_cast<std::int32_t>(hit.counter - hit.step + note * notes);
      }
    }
    for (int step = 0; step < notes; ++step) {
      if (step > 0) machine_.run(code_, {.arrays = lanes_.arrays(), .end = lanes});
      std::copy_n(lanes_.integers(slot::xform), together * notes, xforms_[step].begin());
    }
  }

  /// Of the step so far `back` from the hit, which was at that `place` among those recalled.
  int xform(const film::Hit& hit, std::size_t place, int back) const {
    const int step = hit.step - back;
    return xforms_[step % notes][place * notes + hit.step / notes - step / notes];
  }

 private:
  const program::Echoing& echoing_;
  const Executable<Real>& code_;
  Machine<Real>& machine_;
  Walkers<Real> lanes_;
  std::array<std::array<std::int32_t, together * notes>, notes> xforms_{};
};

}  // namespace flambeau::cpu
