#pragma once

// The text of the CUDA modules. It depends on a flame's structure and never on its numbers, which go into `words`.

#include <string>
#include <vector>

#include "backend/cuda/walk_plan.hpp"
#include "develop/recipe.hpp"

namespace flambeau::cuda {

struct Source {
  std::string text;
  std::vector<expr::Word> words{};
};

Source walk_source(const program::Program& program, const WalkPlan& plan);
Source add_source(const WalkPlan& plan);
Source develop_source(const develop::Recipe& recipe);

}  // namespace flambeau::cuda
