#pragma once

#include "backend/opencl/histogram.hpp"
#include "backend/opencl/programs.hpp"
#include "develop/recipe.hpp"
#include "flambeau/image.hpp"

namespace flambeau::opencl {

/// A recipe with its kernels built.
class Developer {
 public:
  /// The recipe outlives this.
  Developer(const develop::Recipe& recipe, const Hardware& hardware, Programs& programs);

  Image develop(const Histogram& histogram, const Queue& queue) const;

 private:
  const develop::Recipe& recipe_;
  std::vector<expr::Word> words_;
  Kernel scale_, measure_, spread_, clip_, filter_, finish_;
};

}  // namespace flambeau::opencl
