#include "program/steering.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "expr/graph.hpp"
#include "expr/replay.hpp"

namespace flambeau::program {
namespace {

using namespace expr;
using Outputs = std::map<int, Value>;

/// A patch's word has its appetite above its chance.
constexpr int chance_bits = 9, certain = 256;

TablePool pool_of(const Program& program) {
  TablePool pool;
  pool.place(std::make_shared<const std::vector<Word>>(program.tables));
  for (const Texture& texture : program.textures) pool.place(texture);
  return pool;
}

void output_all(const Outputs& outputs) {
  for (const auto& [index, value] : outputs) output(index, Real(value));
}

/// The multipliers are those of Wellons's hash prospector.
Int hashed(Int orbit, Int counter, std::uint32_t site) {
  const auto folded = [](Int bits, int by) { return bits ^ shift_right_unsigned(bits, by); };
  const Int spread = folded(counter * 0x9E3779B9U + site * 0x632BE5ABU, 16) + orbit;
  return folded(folded(spread * 0x21F0AAAD, 15) * 0x735A2D97, 15);
}

/// The draws that only choose among a few cases, as far as the code shows.
std::set<std::size_t> choosing_draws(const Code& code) {
  std::vector<std::optional<std::size_t>> scaled_draws(code.size());
  std::set<std::size_t> choosing;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const Op op = code[i].op;
    if (op == Op::random) scaled_draws[i] = i;
    for (const std::int32_t operand : code[i].operands) {
      if (operand == Instruction::none || !scaled_draws[operand]) continue;
      if (op == Op::floor || op == Op::trunc || op == Op::to_integer || op == Op::less)
        choosing.insert(*scaled_draws[operand]);
      if (op == Op::to_unit || op == Op::multiply) scaled_draws[i] = scaled_draws[operand];
    }
  }
  return choosing;
}

/// Records a routine whose draws can be made again, but for those within blocks. The first of a `finish` chooses the
/// next xform.
Outputs with_repeatable_draws(const Routine& routine, const Echoing& slots, bool is_finish) {
  const Int orbit = input<Int>(slots.orbit()), counter = input<Int>(slots.counter()), fresh = input<Int>(slots.fresh());
  const std::set<std::size_t> choosing = choosing_draws(routine.code);
  int depth = 0;
  std::uint32_t site = is_finish ? 0 : 1;
  return replay(routine, [&](std::size_t i, Value value) {
    const Op op = routine.code[i].op;
    depth += int{opens_block(op)} - int{closes_block(op)};
    if (op != Op::random || depth > 0) return value;
    const Int bits = hashed(orbit, counter, site);
    const bool is_kept = site == 0 || choosing.contains(i);
    site += 2;
    return (is_kept ? bits : bits ^ (Int(value) & fresh)).value;
  });
}

Int appetite_at(const Guide& guide, Int column, Int row, Int shade) {
  std::vector<Int> words;
  for (int patch = 0; patch < Guide::patches; ++patch) {
    const double appetite = std::clamp<double>(guide.appetites[patch] * film::usual_appetite, 1, (1 << 22) - 1);
    words.emplace_back(static_cast<int>(appetite) << chance_bits | std::lround(guide.chances[patch] * certain));
  }
  const Region& frame = guide.frame;
  const Int x = column - uniform_int(frame.x), y = row - uniform_int(frame.y);
  const auto is_within = [](Int at, int size) { return at >= 0 && at < uniform_int(size); };
  Var<Int> appetite;
  when(is_within(x, frame.width) && is_within(y, frame.height) && (shade & full_weight) > 0, [&] {
    const auto along = [](Int at, int size) { return to_int(to_real(at) * uniform(1.0 * Guide::side / size)); };
    const Int word = Table<Int>(words)[along(y, frame.height) * Guide::side + along(x, frame.width)];
    const Bool is_hit = shift_right_unsigned(random_bits(), 24) < (word & (2 * certain - 1));
    appetite = select_int(is_hit, word >> chance_bits, 0);
  });
  return appetite.get();
}

std::vector<float> rarities_of(const Program& plain) {
  const std::size_t count = plain.xforms.size();
  std::vector<float> rarities;
  for (std::size_t row = 0; row < (plain.has_xaos() ? count + 1 : 1); ++row) {
    for (std::size_t xform = 0; xform < count; ++xform) {
      double chance = plain.visits[xform];
      if (row > 0) chance *= plain.chances[xform][row - 1] / std::max(plain.visits[row - 1], 1e-9);
      const bool draws = std::ranges::count(plain.xforms[xform].code, Op::random, &Instruction::op) > 0;
      rarities.push_back(static_cast<float>(-std::log2(std::clamp(chance, 1e-9, 1.0)) + (draws ? 0.5 : 0)));
    }
  }
  return rarities;
}

std::set<int> slots_of(const std::vector<std::pair<int, Type>>& state) {
  std::set<int> slots;
  for (const auto& kept : state) slots.insert(kept.first);
  return slots;
}

}  // namespace

int Guide::patch_at(int column, int row) const {
  const auto along = [](std::int64_t at, int size) { return static_cast<int>(at * side / size); };
  return along(row - frame.y, frame.height) * side + along(column - frame.x, frame.width);
}

Program steered(const Program& plain, const Guide& guide, std::int64_t length, int fuse) {
  constexpr double batch_steps = 3e6;
  const int batch_bits =
      std::clamp(static_cast<int>(std::log2(batch_steps / static_cast<double>(length + fuse))), 5, 12);
  const double samples = std::ldexp(static_cast<double>(length), batch_bits);
  Echoing echoing{.first_slot = plain.slots,
                  .batch_bits = batch_bits,
                  .room = static_cast<unsigned>(samples * std::max(1.0 / 64, 2 * guide.hit_share)) + 1,
                  .tuning = guide.tuning,
                  .rarities = rarities_of(plain)};
  echoing.tuning.most_hits = static_cast<float>(3 * samples * guide.hit_share + 4);
  for (const auto& kept : plain.state) echoing.past.push_back(kept.first);
  Program program = plain;
  TablePool pool = pool_of(plain);
  const auto record = [&](const std::function<void()>& formula) { return Graph(pool, formula); };

  program.start = record([&] {
                    output(echoing.orbit(), input<Int>(slot::xform));
                    output_all(replay(plain.start));
                    output(echoing.counter(), random_bits());
                  }).finish();
  for (Routine& xform : program.xforms)
    xform = record([&] { output_all(with_repeatable_draws(xform, echoing, false)); }).finish();
  const Graph finishing = record([&] {
    Outputs out = with_repeatable_draws(plain.finish, echoing, true);
    const Int column(out.at(out.contains(slot::picture_column) ? slot::picture_column : slot::column));
    out.erase(slot::picture_column);
    output_all(out);
    output(slot::appetite, appetite_at(guide, column, Int(out.at(slot::row)), Int(out.at(slot::shade))));
    output(echoing.counter(), input<Int>(echoing.counter()) + 1);
  });

  program.slots = echoing.fresh() + 1;
  for (const int kept : {echoing.orbit(), echoing.counter()}) program.state.emplace_back(kept, Type::integer);
  program.finish = finishing.finish();
  echoing.recall = finishing.finish({slot::xform, echoing.counter()});
  echoing.carry_on = finishing.finish(slots_of(program.state));
  echoing.land = finishing.finish({slot::column, slot::row, slot::shade, slot::detail, slot::appetite});
  program.tables = pool.words();
  program.echoing = std::move(echoing);
  return program;
}

Routine onward(const Program& steered, std::size_t xform) {
  TablePool pool = pool_of(steered);
  const auto formula = [&] {
    Outputs out = replay(steered.xforms[xform]);
    const Routine& rest = steered.echoing.carry_on;
    const auto moved = [&](std::size_t i, Value value) {
      const auto found = out.find(static_cast<int>(rest.code[i].number));
      return rest.code[i].op == Op::input && found != out.end() ? found->second : value;
    };
    for (const auto& [index, value] : replay(rest, moved)) out[index] = value;
    output_all(out);
  };
  return Graph(pool, formula).finish(slots_of(steered.state));
}

}  // namespace flambeau::program
