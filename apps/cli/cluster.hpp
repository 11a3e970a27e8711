#pragma once

#include <functional>
#include <string>

#include "flambeau/team.hpp"

namespace flambeau::cli {

/// The ranks of an MPI job. It lives in a module of its own, so that the program starts without MPI.
class Cluster : public Team {
 public:
  /// Among the ranks on this machine.
  virtual int local_rank() const = 0;
  virtual int local_size() const = 0;
  /// Waits for all ranks to finish.
  virtual void finish() = 0;
  /// Ends every rank.
  [[noreturn]] virtual void abort(int status) = 0;

  int sharers() const override { return sharers_; }
  /// Deals out this machine's GPUs, if `device` does not name one.
  std::string choose_device(const std::string& device);

 private:
  int sharers_ = 1;
};

/// Runs `work` on this rank and returns its exit status. If it throws or fails, the whole job ends with the cause.
/// Throws an Error if MPI is missing, or if another MPI's launcher started the process.
int on_cluster(const std::function<int(Cluster&)>& work);

}  // namespace flambeau::cli
