#include "backend/gpu/turns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "backend/gpu/arguments.hpp"

namespace flambeau::gpu {
namespace {

using expr::Op;

double cost_of(Op op, Precision precision) {
  const double function_cost = precision == Precision::double_ ? 3 : 1;
  switch (op) {
    case Op::literal:
    case Op::input:
    case Op::output:
    case Op::negate:
    case Op::abs: return 0;
    case Op::constant: return 0.5;
    case Op::random:
    case Op::texel:
    case Op::lookup: return 6;
    case Op::divide:
    case Op::sqrt:
    case Op::exp:
    case Op::log: return 3 * function_cost;
    case Op::sin:
    case Op::cos: return 7 * function_cost;
    case Op::atan2:
    case Op::pow: return 20 * function_cost;
    default: return 1;
  }
}

/// Roughly how many instructions the code takes.
double cost_of(const expr::Code& code, Precision precision) {
  constexpr double usual_trips = 6;
  std::vector<double> trips{1};
  double total = 0;
  for (const expr::Instruction& instruction : code) {
    if (instruction.op == Op::repeat) trips.push_back(trips.back() * std::min(instruction.number, usual_trips));
    if (instruction.op == Op::end_repeat) trips.pop_back();
    total += trips.back() * cost_of(instruction.op, precision);
  }
  return total;
}

struct Load {
  double share, cost;

  /// That one of so many walkers has chosen it.
  double chance_among(double walkers) const { return 1 - std::pow(1 - std::min(share, 1.0), walkers); }
};

struct Estimate {
  double cost;
  std::vector<unsigned> cues;
};

/// Each shape runs on every so many turns. `common` is the cost of what all walkers do.
Estimate with_waiting(const std::vector<Load>& loads, double common, int lanes) {
  constexpr unsigned longest_period = 32;
  // More than half, because a walker that has waited is in step with the other waits.
  constexpr double waited_share = 0.6;
  Estimate estimate{common, std::vector<unsigned>(loads.size())};
  for (int refinement = 0; refinement < 3; ++refinement) {
    double turn_cost = common, turns = 1;
    for (unsigned shape = 0; shape < loads.size(); ++shape) {
      const Load& load = loads[shape];
      const auto running = [&](unsigned period) {
        return load.cost * load.chance_among(1.0 * lanes * period) / period;
      };
      const auto waiting = [&](unsigned period) { return load.share * waited_share * (period - 1); };
      const auto loss = [&](unsigned period) { return running(period) + estimate.cost * waiting(period); };
      unsigned best = 1;
      for (unsigned period = 2; period <= longest_period; period *= 2) best = loss(period) < loss(best) ? period : best;
      turn_cost += running(best);
      turns += waiting(best);
      estimate.cues[shape] = make_cue(shape, 0, best - 1);
    }
    estimate.cost = turn_cost * turns;
  }
  return estimate;
}

/// Walkers count themselves into queues, and those of one queue take turns at that, so a common shape has several. Rare
/// shapes lie between common ones, so that no warp has to run many of them while the rest of the block waits.
std::vector<unsigned> queue_cues(const std::vector<Load>& loads) {
  std::vector<unsigned> by_share(loads.size()), widths(loads.size(), 1), cues(loads.size());
  std::iota(by_share.begin(), by_share.end(), 0);
  std::ranges::stable_sort(by_share, std::greater(), [&](unsigned shape) { return loads[shape].share; });
  const auto queued = static_cast<unsigned>(std::min<std::size_t>(loads.size(), queues * 3 / 4));
  for (unsigned spare = queues - queued;;) {
    const unsigned fullest = *std::ranges::max_element(by_share.begin(), by_share.begin() + queued, {},
                                                       [&](unsigned s) { return loads[s].share / widths[s]; });
    if (widths[fullest] > spare) break;
    spare -= widths[fullest];
    widths[fullest] *= 2;
  }
  std::vector<unsigned> firsts(queued);
  for (unsigned i = 0, queue = 0; i < queued; ++i) {
    const unsigned rank = i % 2 == 0 ? i / 2 : queued - 1 - i / 2;
    firsts[rank] = queue;
    queue += widths[by_share[rank]];
  }
  for (unsigned rank = 0; rank < loads.size(); ++rank) {
    // The rarest of all share the queues of the less common half.
    const unsigned shape = by_share[rank], host = rank < queued ? rank : queued - 1 - rank % (queued / 2);
    cues[shape] = make_cue(shape, firsts[host], widths[shape] - 1);
  }
  return cues;
}

/// A warp runs its share of each shape, and a little more where two meet. Barriers leave the device idle for a time.
Estimate with_regrouping(const std::vector<Load>& loads, double common, int lanes, int block) {
  constexpr double overhead = 75, idling = 1.58;
  double cost = common + overhead;
  for (const Load& load : loads) cost += load.cost * (load.share + load.chance_among(block) * lanes / block);
  return {cost * idling, queue_cues(loads)};
}

}  // namespace

Turns plan_turns(const backend::Pass& pass, const Shapes& shapes, int lanes, int block) {
  constexpr double branching = 6, plotting = 15;
  const program::Program& program = pass.program;
  std::vector<Load> loads;
  for (const Shape& shape : shapes.all) {
    Load& load = loads.emplace_back(Load{0, branching + cost_of(shape.code, pass.run.precision)});
    for (const std::size_t xform : shape.xforms) load.share += program.visits[xform];
  }
  double common = plotting;
  for (const expr::Code* code : {&shapes.front, &shapes.back, &program.finish.code})
    common += cost_of(*code, pass.run.precision);
  const Estimate waiting = with_waiting(loads, common, lanes);
  if (block > 0 && shapes.all.size() > 1) {
    const Estimate regrouping = with_regrouping(loads, common, lanes, block);
    if (regrouping.cost < waiting.cost) return {true, regrouping.cues};
  }
  return {false, waiting.cues};
}

}  // namespace flambeau::gpu
