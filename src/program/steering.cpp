#include "program/steering.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "expr/graph.hpp"
#include "expr/math.hpp"
#include "expr/replay.hpp"
#include "program/choice.hpp"

namespace flambeau::program {
namespace {

using namespace expr;

/// A side trip goes on with a chance between these. The least keeps a wrong guide from making very heavy samples.
constexpr double least_survival = 0.4, most_survival = 0.97;
/// Side trips that start with this chance cannot use up the steps that they are given.
constexpr double sure_launch = (steered_stretch - 1) * (1 - most_survival) / 2;
/// More than the trips are ever likely to overdraw.
constexpr int spare_steps = 256;

constexpr double favour_unit = 0x1p-16;
/// A tag's fourth power is a worth in this unit.
constexpr double worth_unit = 0x1p-28;

Real fourth_power(Real a) { return square(square(a)); }

/// A guide as textures.
class Signposts {
 public:
  Signposts(const Program& plain, const Moves& moves, const Guide& guide)
      : atlas_(guide.atlas), bits_(moves.bits), places_(tagged(guide)), rows_(rows(plain, moves, guide)) {}

  struct Here {
    Int row;  ///< Where the district's words start.
    Real worth;
  };
  Here at(Real x, Real y, Int xaos_row) const {
    const auto [district, tag] = atlas_.find(places_, x, y, xaos_row);
    return {district << (bits_ + 1), fourth_power(to_real(tag)) * worth_unit};
  }
  Int favoured_move(Int row, Int bits) const {
    return pick_alias(bits, bits_, [&](Int column) { return rows_[row + column]; });
  }
  /// Of a row plus a move.
  Real favour(Int choice) const { return to_real(rows_[choice + (1 << bits_)]) * favour_unit; }

 private:
  static Texture tagged(const Guide& guide) {
    std::vector<int> tags(guide.worths.size());
    std::ranges::transform(guide.worths, tags.begin(), [](double worth) {
      return static_cast<int>(std::min<double>(std::sqrt(std::sqrt(worth / worth_unit)), Atlas::most_tag));
    });
    return guide.atlas.texture(tags);
  }

  /// For each district an alias table of the moves, and then their favours.
  static Texture rows(const Program& plain, const Moves& moves, const Guide& guide) {
    std::vector<std::uint32_t> words;
    std::vector<double> chances(moves.count());
    words.reserve(2 * guide.favours.size());
    for (int district = 0; district < guide.atlas.districts(); ++district) {
      const std::vector<double>& usual = plain.chances[guide.atlas.row_of(district)];
      const auto favours = std::span(guide.favours).subspan(district * chances.size(), chances.size());
      for (std::size_t move = 0; move < usual.size() << moves.stratum_bits; ++move)
        chances[move] = favours[move] * usual[move >> moves.stratum_bits] / moves.strata();
      // The guide may have been learnt at a moment with other weights.
      const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
      for (double& chance : chances) chance /= total;
      append_alias_row(chances, moves.bits, words);
      for (const double favour : favours) words.push_back(std::llround(favour / total / favour_unit));
    }
    return Texture(std::move(words));
  }

  const Atlas& atlas_;
  int bits_;
  Texture places_, rows_;
};

/// The slots that steering adds, counted from the plain program's last.
enum Extra : std::uint8_t {
  stratum,
  excess,        ///< How many times as often as the orbit itself its side trips would take the point's path.
  gain,          ///< 1 on the orbit. On a side trip, `sure_launch` over the chance that it really had.
  credit,        ///< The steps that side trips have left unused.
  orbit_choice,  ///< The row and the move of the orbit's next step,
  orbit_flow,    ///< and its excess before that move's favour.
  steps_left,    ///< To the orbit's end, along the point's path. The orbit's copy of each such slot follows.
  first_copy,
};

/// Gives a shade's weight a factor, and the form of `film::steered_weight`, by dithering.
Int weighted(Int shade, Real factor, Int bits) {
  const Real wanted = to_real(shade & full_weight) * factor, below = floor(sqrt(sqrt(wanted)));
  const Real dither = (to_real(bits & 0xFFF) + 0.5) * 0x1p-12;
  const Bool is_above = lerp(fourth_power(below), fourth_power(below + 1), dither) < wanted;
  return (shade & ~full_weight) | to_int(below + select(is_above, 1, 0));
}

}  // namespace

bool share_guides(const Program& a, const Program& b) {
  const auto are_alike = [](double p, double q) { return p <= 4 * q && q <= 4 * p; };
  const auto are_rows_alike = [&](const auto& p, const auto& q) { return std::ranges::equal(p, q, are_alike); };
  return std::ranges::equal(a.chances, b.chances, are_rows_alike) && Moves(a).stratum_bits == Moves(b).stratum_bits;
}

Steered::Steered(const Program& plain, const Guide& guide, const Orbits& orbits, int extra_bits)
    : program(plain),
      length(steered_stretch * (orbits.length + orbits.fuse) + spare_steps),
      stratum_slot(plain.slots + stratum) {
  const Moves moves(plain);
  const Signposts signposts(plain, moves, guide);
  const auto get = [&](Extra extra) { return input<Real>(plain.slots + extra); };
  const auto put = [&](Extra extra, Real value) { output(plain.slots + extra, value); };
  // What a path is, and so what the orbit keeps a copy of while a side trip is out.
  std::vector<int> path{plain.slots + steps_left};
  for (const auto& kept : plain.state) path.push_back(kept.first);
  const int first_copy_slot = plain.slots + first_copy;

  TablePool pool;
  pool.place(std::make_shared<const std::vector<Word>>(plain.tables));
  for (const Texture& texture : plain.textures) pool.place(texture);
  const auto output_all = [](const std::map<int, Value>& outputs) {
    for (const auto& [index, value] : outputs) output(index, Real(value));
  };

  program.start = Graph(pool, [&] {
                    output_all(replay(plain.start));
                    for (const Extra extra : {excess, credit, orbit_choice, orbit_flow}) put(extra, 0);
                    put(gain, 1);
                    put(steps_left, uniform(static_cast<double>(orbits.length + orbits.fuse)));
                    if (moves.stratum_bits > 0) put(stratum, to_real(random_bits() & (moves.strata() - 1)));
                  }).finish();

  for (std::size_t i = 0; i < plain.xforms.size() && moves.stratum_bits > 0; ++i) {
    const auto divided = [&](std::size_t index, Value draw) {
      if (index != moves.draws[i]) return draw;
      return (to_int(get(stratum)) << (32 - moves.stratum_bits) | shift_right_unsigned(Int(draw), moves.stratum_bits))
          .value;
    };
    program.xforms[i] = Graph(pool, [&] { output_all(replay(plain.xforms[i], divided)); }).finish();
  }

  const auto finish = [&] {
    std::map<int, Value> out = replay(plain.finish);
    const Real left = get(steps_left) - 1, before = get(excess);
    out[path.front()] = left.value;
    for (const int kept : path) out.try_emplace(kept, input<Real>(kept).value);
    const Bool is_orbit = get(gain) >= 1;
    const Int luck = random_bits(), bits = random_bits();

    const Int shade(out.at(slot::shade));
    const Bool counts = left >= 0 && left < uniform(static_cast<double>(orbits.length)) && (is_orbit || shade >= 0);
    const Real weight = get(gain) * uniform(std::ldexp(1, extra_bits)) / (1 + before);
    out[slot::shade] = select_int(counts, weighted(shade, weight, bits), 0).value;

    const Int xaos_row = plain.chances.size() > 1 ? input<Int>(slot::xform) : 0;
    const auto [row, worth] = signposts.at(Real(out.at(slot::x)), Real(out.at(slot::y)), xaos_row);
    const Real surviving = clamp(sure_launch * worth, least_survival * before, most_survival * before);
    const Real flow = sure_launch + surviving;
    const Real unused = get(credit) + select(is_orbit, steered_stretch - 1, -1);
    const Real launch = clamp(unused * (sure_launch / 8), sure_launch * 1.01, 1);
    const Real chance = to_real(shift_right_unsigned(luck, 8)) * 0x1p-24;
    const Bool goes_aside = chance * select(is_orbit, 1, before) < select(is_orbit, launch, surviving) && left > 0;
    put(credit, unused);
    put(gain, select(goes_aside, select(is_orbit, sure_launch / launch, get(gain)), 1));

    // The orbit's next move is drawn as soon as it arrives, and waits.
    const Int plain_move = Int(out.at(slot::xform)) << moves.stratum_bits | (luck & (moves.strata() - 1));
    const Real own_choice = select(is_orbit, to_real(row + plain_move), get(orbit_choice));
    const Real own_flow = select(is_orbit, flow, get(orbit_flow));
    put(orbit_choice, own_choice);
    put(orbit_flow, own_flow);
    for (int copy = first_copy_slot; const int kept : path) {
      const Real own = select(is_orbit, Real(out.at(kept)), input<Real>(copy));
      output(copy++, own);
      out[kept] = select(goes_aside, Real(out.at(kept)), own).value;
    }

    const Int choice = select_int(goes_aside, row + signposts.favoured_move(row, bits), to_int(own_choice));
    put(excess, min(select(goes_aside, flow, own_flow) * signposts.favour(choice), 1e30));
    if (moves.stratum_bits > 0) put(stratum, to_real(choice & (moves.strata() - 1)));
    out[slot::xform] = ((choice & (moves.count() - 1)) >> moves.stratum_bits).value;
    out[district_slot] = (choice >> (moves.bits + 1)).value;
    output_all(out);
  };
  program.finish = Graph(pool, finish).finish();

  program.slots = first_copy_slot + static_cast<int>(path.size());
  for (int kept = stratum_slot + (moves.stratum_bits > 0 ? 0 : 1); kept < program.slots; ++kept)
    program.state.emplace_back(kept, Type::real);
  program.textures = pool.textures();
  program.is_steered = true;
}

}  // namespace flambeau::program
