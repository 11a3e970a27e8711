#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace flambeau {

/// Renderers that share one picture, such as the ranks of an MPI job. Each has its own object, and all call the same
/// functions in the same order. Rank 0 leads.
class Team {
 public:
  virtual ~Team() = default;

  virtual int rank() const = 0;
  virtual int size() const = 0;
  /// How many ranks use this one's device, itself included. They divide its memory.
  virtual int sharers() const = 0;
  /// Gives every rank the leader's bytes.
  virtual void broadcast(std::string& bytes) = 0;
  /// Adds every rank's values to the leader's.
  virtual void sum(std::span<std::uint64_t> values) = 0;
};

}  // namespace flambeau
