#include "flame/xaos.hpp"

#include <algorithm>

namespace flambeau {

void set_xaos(Xform& from, std::size_t to, double factor) {
  if (xaos_to(from, to) == factor) return;
  from.xaos.resize(std::max(from.xaos.size(), to + 1), 1);
  from.xaos[to] = factor;
  while (!from.xaos.empty() && from.xaos.back() == 1) from.xaos.pop_back();
}

Ways::Ways(const std::vector<Xform>& xforms)
    : followers_(xforms.size()), leaders_(xforms.size()), feeds_(xforms.size()) {
  const std::size_t count = xforms.size();
  for (std::size_t from = 0; from < count; ++from) {
    for (std::size_t to = 0; to < count; ++to) {
      if (xaos_to(xforms[from], to) <= 0) continue;
      followers_[from].push_back(to);
      leaders_[to].push_back(from);
    }
  }
  const auto is_unseen = [&](std::size_t index) { return xforms[index].opacity == 0; };
  std::vector<bool> follows_unseen(count);
  for (std::size_t i = 0; i < count; ++i) follows_unseen[i] = std::ranges::all_of(leaders_[i], is_unseen);
  for (std::size_t i = 0; i < count; ++i) {
    const Indices& to = followers_[i];
    if (to.empty() || std::ranges::count(to, i) > 0) continue;
    feeds_[i] = to.size() == 1
                    ? is_unseen(i) || leaders_[to[0]].size() == 1
                    : is_unseen(i) && std::ranges::all_of(to, [&](std::size_t each) { return follows_unseen[each]; });
  }
  // A ring is a chain that leads back to its start. It ends wherever it is drawn, or else at its last xform.
  for (std::size_t last = count; last-- > 0;) {
    Indices ring{last};
    std::optional<std::size_t> at = next(last);
    for (; at && *at != last; at = next(*at)) ring.push_back(*at);
    if (!at) continue;
    std::erase_if(ring, is_unseen);
    for (const std::size_t end : ring.empty() ? Indices{last} : ring) feeds_[end] = false;
  }
}

bool Ways::is_fed(std::size_t index) const {
  return !leaders_[index].empty() &&
         std::ranges::all_of(leaders_[index], [&](std::size_t from) { return feeds(from); });
}

std::optional<std::size_t> Ways::next(std::size_t index) const {
  const Indices& to = followers_[index];
  return feeds(index) && to.size() == 1 && leaders_[to[0]].size() == 1 ? std::optional(to[0]) : std::nullopt;
}

std::vector<Indices> chains_of(const Layer& layer) {
  const Ways ways(layer.xforms);
  std::vector<Indices> chains;
  for (std::size_t first = 0; first < layer.xforms.size(); ++first) {
    if (ways.is_fed(first) && ways.next(ways.leaders(first).front())) continue;
    Indices& chain = chains.emplace_back();
    for (std::optional<std::size_t> at = first; at; at = ways.next(*at)) chain.push_back(*at);
  }
  return chains;
}

}  // namespace flambeau
