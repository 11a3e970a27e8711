#pragma once

// Only constants that move get the code to do so. If that were decided frame by frame, a curve that rests and goes on
// would make a GPU compile again. So the constants that move anywhere in an animation may be noted first.

#include <vector>

#include "program/program.hpp"

namespace flambeau::program {

class Restless {
 public:
  /// Of one layer at two times. Routines whose code differs between them tell nothing.
  void note(const Program& earlier, const Program& later);
  /// For each constant of a routine, whether it has moved in any with the same code. It may be empty.
  std::vector<bool> of(const expr::Routine& routine) const;

 private:
  struct Noted {
    expr::Code code;
    std::vector<bool> moves;
  };

  void note(const expr::Routine& earlier, const expr::Routine& later);

  std::vector<Noted> noted_;
};

/// Whether numbers that span so much, and reach such a size, differ by more than blending equal ones would leave.
bool is_motion(double range, double size);

}  // namespace flambeau::program
