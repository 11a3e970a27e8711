#include "studio/favourites.hpp"

#include <cstdlib>
#include <set>
#include <tuple>

#include "flambeau/error.hpp"
#include "flambeau/system.hpp"
#include "studio/images.hpp"

namespace flambeau::studio {
namespace {

/// Without a name or its xforms, a flame is known only by its place, and only from those that were near it.
constexpr std::ptrdiff_t nearby = 32;

std::ptrdiff_t places_apart(std::size_t one, std::size_t other) {
  return std::abs(static_cast<std::ptrdiff_t>(one - other));
}

}  // namespace

Json trace_of(const Pack& pack, std::size_t place) {
  const Card& own = pack.cards[place];
  std::vector<std::string> others;
  for (std::size_t i = 0; i < pack.cards.size(); ++i) {
    const Card& card = pack.cards[i];
    const bool is_namesake = card.name == own.name && (!own.name.empty() || places_apart(i, place) <= nearby);
    if (i != place && (is_namesake || card.shape == own.shape)) others.push_back(card.print);
  }
  return {{"print", own.print}, {"shape", own.shape}, {"name", own.name}, {"place", place}, {"others", others}};
}

std::optional<std::size_t> follow_trace(const Json& trace, const Pack& pack) {
  if (const std::optional<std::size_t> place = pack.place_of(trace.value("print", ""))) return place;
  const std::string name = trace.value("name", ""), shape = trace.value("shape", "");
  const std::size_t was_at = trace.value("place", std::size_t{0});
  const auto others = trace.value("others", std::set<std::string>());
  std::optional<std::size_t> likeliest;
  std::tuple<bool, bool, std::ptrdiff_t> best;
  for (std::size_t i = 0; i < pack.cards.size(); ++i) {
    const Card& card = pack.cards[i];
    const std::tuple likeness(card.name == name && (!name.empty() || i == was_at), card.shape == shape,
                              -places_apart(i, was_at));
    if ((!get<0>(likeness) && !get<1>(likeness)) || card.look.empty() || others.contains(card.print)) continue;
    if (!likeliest || likeness > best) std::tie(likeliest, best) = std::tie(i, likeness);
  }
  return likeliest;
}

std::string key_of(const Pack& pack, std::size_t place) {
  return id_of(pack.path.string()) + ':' + pack.cards[place].print;
}

void Favourites::find_all(const LibraryIndex& index) {
  const int revision = index.progress().revision;
  if (!records_.refresh() && revision == revision_) return;
  revision_ = revision;
  ids_.clear();
  std::multimap<std::string, std::string> homeless;
  for (const auto& [id, record] : records_.all()) {
    const std::string print = record.rest.value("print", "");
    const std::shared_ptr<const Pack> pack = index.find(id_of(record.path.string()));
    const std::optional<std::size_t> place = pack ? follow_trace(record.rest, *pack) : std::nullopt;
    if (!place) {
      if (std::error_code unknown; pack || !exists(record.path, unknown)) homeless.emplace(print, id);
      continue;
    }
    ids_.emplace(key_of(*pack, *place), id);
    // The next edit is followed from this one. An index that is behind the file would lead back.
    if (pack->cards[*place].print != print && pack->is_current()) records_.put(id, pack->path, trace_of(*pack, *place));
  }
  if (homeless.empty()) return;
  // Its file has been renamed or moved, or it has gone to another pack.
  for (const auto& [pack_id, pack] : index.packs()) {
    for (std::size_t place = 0; place < pack->cards.size(); ++place) {
      const auto moved = homeless.find(pack->cards[place].print);
      if (moved == homeless.end()) continue;
      // A record of its own follows it through edits there.
      const std::string key = key_of(*pack, place);
      if (!ids_.contains(key)) records_.put(os::random_token(), pack->path, trace_of(*pack, place));
      const auto [first, last] = homeless.equal_range(moved->first);
      for (auto each = first; each != last; ++each) ids_.emplace(key, each->second);
    }
  }
}

std::set<std::string> Favourites::keys(const LibraryIndex& index) {
  find_all(index);
  std::set<std::string> keys;
  for (const auto& [key, id] : ids_) keys.insert(key);
  return keys;
}

void Favourites::set(const LibraryIndex& index, const Pack& pack, std::size_t place, bool is_favourite) {
  if (pack.cards[place].look.empty()) throw Error("a flame that cannot be read cannot be a favourite");
  find_all(index);
  const auto [first, last] = ids_.equal_range(key_of(pack, place));
  if (is_favourite && first == last) records_.put(os::random_token(), pack.path, trace_of(pack, place));
  for (auto each = first; !is_favourite && each != last; ++each) records_.remove(each->second);
}

}  // namespace flambeau::studio
