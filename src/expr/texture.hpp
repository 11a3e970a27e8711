#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "expr/value.hpp"

namespace flambeau::expr {

/// The most texels that one set of routines may read, over all its textures.
inline constexpr std::size_t most_texels = std::size_t{1} << 26;

/// A large table or an image, as 32-bit words. Unlike a `Table` it is no part of a program's constants: a GPU is sent
/// it once, and the CPU reads it where it is. Copies share their texels.
class Texture {
 public:
  explicit Texture(std::vector<std::uint32_t> texels);

  /// An index out of range reads the last.
  Int operator[](Int index) const;
  std::span<const std::uint32_t> texels() const { return *texels_; }
  bool operator==(const Texture& other) const { return texels_ == other.texels_ || *texels_ == *other.texels_; }

 private:
  std::shared_ptr<const std::vector<std::uint32_t>> texels_;
};

}  // namespace flambeau::expr
