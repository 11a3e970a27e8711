#pragma once

// Which xform may follow which, and the chains that this makes.

#include <optional>
#include <string>
#include <vector>

#include "flambeau/edit.hpp"

namespace flambeau {

inline double xaos_to(const Xform& from, std::size_t to) { return to < from.xaos.size() ? from.xaos[to] : 1; }
/// The row is left without the 1s at its end, as readers leave it.
void set_xaos(Xform& from, std::size_t to, double factor);
/// An entry's path within its xform.
inline std::string xaos_path(std::size_t to) { return "xaos." + std::to_string(to); }

class Ways {
 public:
  explicit Ways(const std::vector<Xform>& xforms);

  const Indices& followers(std::size_t index) const { return followers_[index]; }
  const Indices& leaders(std::size_t index) const { return leaders_[index]; }
  /// Whether it only hands its points on, to the next of its chain or to a fork or a merge.
  bool feeds(std::size_t index) const { return feeds_[index]; }
  /// Whether it is reached only from those that feed.
  bool is_fed(std::size_t index) const;
  /// In its chain.
  std::optional<std::size_t> next(std::size_t index) const;

 private:
  std::vector<Indices> followers_, leaders_;
  std::vector<bool> feeds_;
};

}  // namespace flambeau
