#include "backend/gpu/crowd.hpp"

#include <algorithm>

#include "backend/gpu/sample_log.hpp"
#include "backend/gpu/source.hpp"

namespace flambeau::gpu {

bool suits_the_interpreter(const backend::Pass& pass) {
  // An orbit runs to its end in one launch. Beyond the second limit, compiling takes less time than it saves.
  constexpr double most_orders_in_an_orbit = 1e7, most_orders = 2e11;
  const std::optional<Bytecode> bytecode = assemble(pass.program);
  if (!bytecode) return false;
  std::size_t longest = 0;
  for (const expr::Routine& xform : pass.program.xforms) longest = std::max(longest, xform.code.size());
  const double orders = static_cast<double>(longest + pass.program.finish.code.size()) *
                        static_cast<double>(pass.run.length + pass.run.fuse);
  return orders <= most_orders_in_an_orbit && orders * static_cast<double>(pass.run.orbits) <= most_orders;
}

Crowd::Crowd(std::span<const backend::Member> members, Precision precision) : members_(members) {
  std::vector<expr::Word> all_words;
  const auto append = [](auto& all, const auto& more) {
    all.insert(all.end(), more.begin(), more.end());
    return static_cast<unsigned>(all.size() - more.size());
  };
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto& [program, run] = *members[i].pass;
    const std::optional<Bytecode> bytecode = run.precision == precision ? assemble(program) : std::nullopt;
    if (!bytecode) continue;
    const Region place = members[i].place;
    Troop troop{.seed = run.seed,
                .first_orbit = run.first_orbit,
                .orbits = 0,
                .member = static_cast<unsigned>(i),
                .fuse = run.fuse,
                .length = static_cast<int>(run.length),
                .orders = append(orders, bytecode->orders),
                .entries = append(entries, bytecode->entries),
                .words = append(all_words, bytecode->words),
                .tables = append(all_words, program.tables),
                .lights = append(lights, packed(program.lights)),
                .first_column = static_cast<unsigned>(program.first_column),
                .first_row = static_cast<unsigned>(program.first_row),
                .columns = static_cast<unsigned>(place.width),
                .rows = static_cast<unsigned>(place.height),
                .top = static_cast<unsigned>(place.y)};
    for (std::uint64_t left = run.orbits; left > 0; left -= troop.orbits, troop.first_orbit += troop.orbits) {
      troop.orbits = static_cast<unsigned>(std::min<std::uint64_t>(left, crowd_threads));
      troops.push_back(troop);
    }
  }
  words = packed(all_words, precision);
}

void Crowd::play(unsigned multiprocessors, const std::function<void(unsigned, unsigned)>& launch) const {
  constexpr unsigned troops_each = 32;
  const auto all = static_cast<unsigned>(troops.size()), most = troops_each * multiprocessors;
  for (unsigned first = 0; first < all; first += most) {
    const unsigned end = std::min(first + most, all);
    launch(first, end - first);
    for (unsigned i = first; i < end; ++i) {
      const Troop& troop = troops[i];
      if (i + 1 < end && troops[i + 1].member == troop.member) continue;
      const backend::Run& run = members_[troop.member].pass->run;
      const std::uint64_t played = troop.first_orbit + troop.orbits - run.first_orbit;
      run.progress(static_cast<double>(played) / static_cast<double>(run.orbits));
    }
  }
}

}  // namespace flambeau::gpu
