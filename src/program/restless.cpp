#include "program/restless.hpp"

#include <algorithm>
#include <cmath>

namespace flambeau::program {

bool is_motion(double range, double size) { return range > 1e-12 * std::max(size, 1e-3); }

void Restless::note(const Program& earlier, const Program& later) {
  for (std::size_t i = 0; i < std::min(earlier.xforms.size(), later.xforms.size()); ++i)
    note(earlier.xforms[i], later.xforms[i]);
  note(earlier.finish, later.finish);
}

void Restless::note(const expr::Routine& earlier, const expr::Routine& later) {
  if (earlier.code != later.code || earlier.constants == later.constants) return;
  auto known = std::ranges::find(noted_, later.code, &Noted::code);
  if (known == noted_.end()) known = noted_.insert(known, {later.code, std::vector<bool>(later.constants.size())});
  for (std::size_t i = 0; i < later.constants.size(); ++i) {
    const double a = earlier.constants[i].value, b = later.constants[i].value;
    if (later.constants[i].type == expr::Type::real && is_motion(std::abs(a - b), std::max(std::abs(a), std::abs(b))))
      known->moves[i] = true;
  }
}

std::vector<bool> Restless::of(const expr::Routine& routine) const {
  const auto known = std::ranges::find(noted_, routine.code, &Noted::code);
  return known == noted_.end() ? std::vector<bool>() : known->moves;
}

}  // namespace flambeau::program
