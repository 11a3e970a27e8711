#include "program/steering.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>
#include <utility>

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

Int folded(Int bits, int by) { return bits ^ shift_right_unsigned(bits, by); }

/// The multipliers are those of Wellons's hash prospector.
Int scrambled(Int bits) { return folded(folded(bits * 0x21F0AAAD, 15) * 0x735A2D97, 15); }

/// A step's draws in one routine.
class Draws {
 public:
  Draws(const Echoing& slots, bool is_finish)
      : orbit_(input<Int>(slots.orbit())),
        counter_(input<Int>(slots.counter())),
        fresh_(input<Int>(slots.fresh())),
        key_(input<Int>(slots.key())),
        site_(is_finish ? 0 : 1) {}

  /// The first draw of a `finish` does.
  bool next_chooses_xform() const { return site_ == 0; }
  /// An echo has it as it was,
  Int kept() { return next(orbit_, counter_); }
  /// or but for its fresh bits,
  Int nearly_kept() {
    const Int bits = kept();
    return bits ^ (scrambled(bits + key_) & fresh_);
  }
  /// or draws it anew.
  Int anew(bool is_in_loop) {
    if (!is_in_loop) return next(orbit_ + key_, counter_);
    trips_ = trips_.get() + 0x3C6EF372;
    return next(orbit_ + key_, counter_ + trips_.get());
  }

 private:
  Int next(Int orbit, Int counter) {
    return scrambled(folded(counter * 0x9E3779B9U + std::exchange(site_, site_ + 2) * 0x632BE5ABU, 16) + orbit);
  }

  Int orbit_, counter_, fresh_, key_;
  std::uint32_t site_;
  Var<Int> trips_;
};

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

/// Records a routine whose draws can be made again, but for those within blocks.
Outputs with_repeatable_draws(const Routine& routine, Draws& draws) {
  const std::set<std::size_t> choosing = choosing_draws(routine.code);
  std::vector<Op> blocks;
  return replay(routine, [&](std::size_t i, Value value) {
    const Op op = routine.code[i].op;
    if (opens_block(op)) blocks.push_back(op);
    if (closes_block(op)) blocks.pop_back();
    if (op != Op::random) return value;
    if (!blocks.empty()) return draws.anew(std::ranges::count(blocks, Op::repeat) > 0).value;
    return (draws.next_chooses_xform() || choosing.contains(i) ? draws.kept() : draws.nearly_kept()).value;
  });
}

Int appetite_at(const Guide& guide, Int column, Int row, Int shade, Draws& draws) {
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
    const Bool is_hit = std::ranges::min(guide.chances) >= 1
                            ? Bool(true)
                            : shift_right_unsigned(draws.anew(false), 24) < (word & (2 * certain - 1));
    appetite = select_int(is_hit, word >> chance_bits, 0);
  });
  return appetite.get();
}

std::vector<float> rarities_of(const Program& plain) {
  const std::size_t count = plain.xforms.size();
  // Roughly, what an echo keeps of each xform's draws.
  std::vector<double> drawn;
  for (const Routine& xform : plain.xforms) {
    const bool draws = std::ranges::count(xform.code, Op::random, &Instruction::op) > 0;
    drawn.push_back(!choosing_draws(xform.code).empty() ? 1 : draws ? 0.5 : 0);
  }
  std::vector<float> rarities;
  for (std::size_t row = 0; row < (plain.has_xaos() ? count + 1 : 1); ++row) {
    for (std::size_t xform = 0; xform < count; ++xform) {
      double chance = plain.visits[xform];
      if (row > 0) chance *= plain.chances[xform][row - 1] / std::max(plain.visits[row - 1], 1e-9);
      rarities.push_back(static_cast<float>(drawn[xform] - std::log2(std::clamp(chance, 1e-9, 1.0))));
    }
  }
  return rarities;
}

Int quadrant_of(const Outputs& walker) {
  return select_int(Real(walker.at(slot::x)) < 0, 1, 0) | select_int(Real(walker.at(slot::y)) < 0, 2, 0);
}

/// What an echo's lanes take from move to move.
std::set<int> carried_by(const Echoing& echoing) {
  std::set<int> slots(echoing.past.begin(), echoing.past.end());
  slots.insert(echoing.counter());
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
                    const Outputs out = replay(plain.start);
                    output_all(out);
                    output(echoing.signs(), quadrant_of(out));
                    output(echoing.counter(), random_bits());
                  }).finish();
  for (Routine& xform : program.xforms) {
    xform = record([&] {
              Draws draws(echoing, false);
              output_all(with_repeatable_draws(xform, draws));
            }).finish();
  }
  const Graph finishing = record([&] {
    Draws draws(echoing, true);
    Outputs out = with_repeatable_draws(plain.finish, draws);
    const Int column(out.at(out.contains(slot::picture_column) ? slot::picture_column : slot::column));
    out.erase(slot::picture_column);
    output_all(out);
    output(slot::appetite, appetite_at(guide, column, Int(out.at(slot::row)), Int(out.at(slot::shade)), draws));
    output(echoing.counter(), input<Int>(echoing.counter()) + 1);
    output(echoing.signs(), input<Int>(echoing.signs()) << 2 | quadrant_of(out));
  });

  program.slots = echoing.key() + 1;
  for (const int kept : {echoing.orbit(), echoing.counter(), echoing.signs()})
    program.state.emplace_back(kept, Type::integer);
  program.finish = finishing.finish();
  echoing.recall = finishing.finish({slot::xform, echoing.counter()});
  echoing.carry_on = finishing.finish(carried_by(echoing));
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
  return Graph(pool, formula).finish(carried_by(steered.echoing));
}

}  // namespace flambeau::program
