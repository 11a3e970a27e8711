#pragma once

// Runs the built program as a user would, from a shell in a folder of its own.

#include <string>

#include <gtest/gtest.h>

#include "flambeau/image.hpp"
#include "support/messages.hpp"
#include "support/scratch.hpp"

namespace flambeau::test {

struct Outcome {
  int status = 0;
  std::string out, err;
};

/// Five lines: a small, lopsided gasket in the frame of a 48x32 picture. The last xform, on line 4, is `variation`.
std::string flame_text(const std::string& name, const std::string& variation = "linear");

bool has_mpi();
/// The start of a command that runs so many ranks on this machine.
std::string mpirun(int ranks);

/// The folder starts with one flame in one.flame and three in pack.flame. No GPU is visible to the program.
class Cli : public testing::Test {
 protected:
  Cli();

  /// `script` is shell, in which `flambeau` is the program.
  Outcome run(const std::string& script) const;
  /// Runs a script that must succeed, and returns what it printed.
  std::string output_of(const std::string& script) const;
  /// The picture of one.flame with these options.
  Image render(const std::string& options = "") const;
  Image picture(const std::string& name) const;
  /// Whether `script` exits with `status`, says `cause` on standard error and leaves the folder's names as they were.
  testing::AssertionResult fails(const std::string& script, int status, const std::string& cause) const;

  Scratch folder;
};

}  // namespace flambeau::test
