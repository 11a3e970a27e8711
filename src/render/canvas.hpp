#pragma once

#include <optional>
#include <span>
#include <string>

#include "render/job.hpp"
#include "render/progress.hpp"
#include "render/shadows.hpp"
#include "render/steering/course.hpp"

namespace flambeau::render {

/// A window of a flame's histogram, on one device or on those of a team. The leader's canvas announces each step, and
/// the others' repeat it, so nothing above this class knows of teams.
class Canvas {
 public:
  /// Takes the seed, precision, plot, y_up, format, denoise, motion, steer and team from `options`.
  Canvas(backend::Device& device, const RenderOptions& options);

  /// As `Device::room`, on the device that has least.
  std::size_t room(std::size_t bytes);
  /// What the histograms that are started from now on are steered towards. At first that is the whole picture.
  void aim(const Aim& at) { aim_ = at; }
  film::Steering steering() const { return job_->steering; }
  /// Starts an empty histogram, and compiles what playing and developing it need. With `stretches` it is recolourable,
  /// and its plates are read and written, but not developed.
  void start(const Flame& flame, Region window, std::size_t spare_bytes, int stretches = 0);
  /// The same on this device alone, for cells that are only written and developed.
  void start_without_orbits(const Flame& flame, Region window, std::size_t spare_bytes);
  /// Adds the orbits between two qualities. In a team, `progress` must not throw.
  Count play(double from, double to, const Progress& progress);
  develop::Exposure exposure(Count count) const { return job_->exposure(count); }

  /// A strip is a row of tiles.
  int strips() const;
  std::size_t strip_cells() const;
  void read(int strip, std::span<backend::Cell> cells);
  void write(int strip, std::span<const backend::Cell> cells);
  /// `between` is called now and then if that takes long, and may throw.
  Image develop(
      Region pixels, const develop::Exposure& exposure, PixelFormat format, bool denoise,
      const std::function<void()>& between = [] {});
  /// For a flame with the same samples. A solid's shadows are played for it.
  develop::Recipe recipe_for(
      const Flame& flame, const develop::Exposure& exposure, PixelFormat format, bool denoise,
      const std::function<void()>& between = [] {});

  /// On the other ranks, `follow` returns when the leader calls `finish`.
  void follow();
  RenderStats finish();
  std::uint64_t samples_plotted() const { return stats_.samples_plotted; }

  const Flame& flame() const { return flame_; }
  bool is_shared() const { return options_.team != nullptr; }

 private:
  struct Order;
  void announce(Order order, const Flame* flame = nullptr) const;
  void begin(const Flame& flame, Region window);
  /// Bands of one picture share a pilot.
  const Course& course(const Flame& flame, const Aim& at, int stretches);
  /// Moves the others' samples to the leader.
  void gather();
  bool leads() const { return !options_.team || options_.team->rank() == 0; }

  backend::Device& device_;
  RenderOptions options_;
  Flame flame_;
  Region window_;
  backend::Layout layout_;  ///< As the window is stored.
  std::optional<Job> job_;
  std::optional<Aim> aim_;
  std::optional<std::pair<Aim, Course>> course_;  ///< For `flame_`.
  bool gathered_ = true;
  std::optional<develop::Recipe> recipe_;
  develop::Exposure exposure_;  ///< That of `recipe_`,
  bool denoise_ = false;        ///< and what it was asked for.
  std::size_t spare_bytes_ = 0;
  ShadowCaster shadows_;
  RenderStats stats_;
};

}  // namespace flambeau::render
