#pragma once

#include <functional>
#include <span>
#include <vector>

#include "backend/device.hpp"
#include "backend/gpu/bytecode.hpp"

namespace flambeau::gpu {

/// Whether a pass is better interpreted than compiled.
bool suits_the_interpreter(const backend::Pass& pass);

/// What the interpreter's kernel reads, for the members of one precision.
struct Crowd {
  Crowd(std::span<const backend::Member> members, Precision precision);

  /// Calls `launch(first, count)` for the troops, in runs that are short enough for a desktop's watchdog. It returns
  /// when they are done. After each run, the members in it are told of their progress.
  void play(unsigned multiprocessors, const std::function<void(unsigned, unsigned)>& launch) const;

  std::vector<Troop> troops;
  std::vector<Order> orders;
  std::vector<unsigned> entries;
  std::vector<std::byte> words;
  std::vector<PackedLight> lights;

 private:
  std::span<const backend::Member> members_;
};

}  // namespace flambeau::gpu
