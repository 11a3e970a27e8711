#pragma once

#include <functional>
#include <span>
#include <vector>

#include "backend/device.hpp"
#include "backend/gpu/bytecode.hpp"
#include "backend/gpu/workspace.hpp"

namespace flambeau::gpu {

/// Whether a pass is better interpreted than compiled.
bool suits_the_interpreter(const backend::Pass& pass);

/// As `backend::Device::interpret`.
std::vector<backend::Tally> interpret(std::span<const backend::Member> members, Workspace& workspace);

/// What the interpreter's kernel reads, for the members of one precision.
struct Crowd {
  Crowd(std::span<const backend::Member> members, Precision precision, unsigned multiprocessors);

  /// The memory in which orbits wait from one launch to the next.
  std::size_t waiting_bytes() const;
  /// `launch` runs a march to its end and returns the seconds that it took. After each, the members in it are told of
  /// their progress.
  void play(const std::function<double(const March&)>& launch) const;

  std::vector<Troop> troops;
  std::vector<Order> orders;
  std::vector<unsigned> entries;
  std::vector<std::byte> words;
  std::vector<PackedLight> lights;

 private:
  void report(std::span<const Troop> wave, int steps) const;

  std::span<const backend::Member> members_;
  Precision precision_;
  std::size_t wave_troops_;
};

}  // namespace flambeau::gpu
