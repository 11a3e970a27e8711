#pragma once

// The xforms that led to hits, worked out again from their orbits' notes.

#include <algorithm>
#include <array>
#include <span>

#include "backend/cpu/echo/flock.hpp"

namespace flambeau::cpu {

/// So many hits are recalled and probed together. One's steps would each wait for the last.
inline constexpr std::size_t troupe = 16;

template <class Real>
class Recall {
 public:
  /// All outlive it.
  Recall(const program::Program& program, const Executable<Real>& code, const Flock<Real>& flock,
         Machine<Real>& machine)
      : echoing_(program.echoing), code_(code), flock_(flock), machine_(machine), lanes_(program.slots, page_lanes) {}

  /// At most a `troupe`. They outlive their use.
  void turn_to(std::span<const film::Hit> hits) {
    hits_ = hits;
    known_notes_ = 0;
  }

  /// Of the step so far `back` from one of them.
  int xform(std::size_t hit, int back) {
    const unsigned last = hits_[hit].step, step = last - back, note = last / notes - step / notes;
    while (note >= known_notes_) turn_page();
    return xforms_[step % notes][note * troupe + hit];
  }

 private:
  static constexpr unsigned notes = film::note_steps, page_notes = 2, page_lanes = page_notes * troupe;

  /// Each lane goes on from one note.
  void turn_page() {
    for (std::size_t lane = 0; lane < page_lanes; ++lane) {
      const film::Hit& hit = hits_[std::min(lane % troupe, hits_.size() - 1)];
      const int note = std::max(static_cast<int>(hit.step / notes - known_notes_ - lane / troupe), 0);
      lanes_.integers(slot::xform)[lane] = flock_.noted_xform(hit.orbit, note);
      lanes_.integers(echoing_.orbit())[lane] = static_cast<std::int32_t>(hit.orbit);
      lanes_.integers(echoing_.counter())[lane] = static_cast<std::int32_t>(hit.counter - hit.step + note * notes);
    }
    for (unsigned step = 0; step < notes; ++step) {
      if (step > 0) machine_.run(code_, {.arrays = lanes_.arrays(), .end = page_lanes});
      std::copy_n(lanes_.integers(slot::xform), page_lanes, &xforms_[step][known_notes_ * troupe]);
    }
    known_notes_ += page_notes;
  }

  const program::Echoing& echoing_;
  const Executable<Real>& code_;
  const Flock<Real>& flock_;
  Machine<Real>& machine_;
  Walkers<Real> lanes_;
  std::span<const film::Hit> hits_;
  std::size_t known_notes_ = 0;  ///< Counting back from each hit's own.
  std::array<std::array<std::int32_t, troupe * notes>, notes> xforms_{};
};

}  // namespace flambeau::cpu
