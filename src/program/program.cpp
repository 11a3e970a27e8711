#include "program/program.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "expr/graph.hpp"
#include "program/camera.hpp"
#include "program/choice.hpp"
#include "program/shading.hpp"
#include "program/xform.hpp"

namespace flambeau::program {
namespace {

using namespace variations;

ColoredPoint read_walker() {
  return {{input<Real>(slot::x), input<Real>(slot::y), input<Real>(slot::z)}, input<Real>(slot::color)};
}

void write_position(const Point& p) {
  output(slot::x, p.x);
  output(slot::y, p.y);
  output(slot::z, p.z);
}

/// Sends a walker that has escaped or become NaN to a new random point, and says whether it did.
Bool restart_if_bad(Point& p, const Orbits& orbits) {
  const Real range = uniform(orbits.start_range);
  const Bool bad = !(p.x * p.x + p.y * p.y <= uniform(orbits.escape_radius * orbits.escape_radius));
  Var<Real> x(p.x), y(p.y), z(p.z);
  when(bad, [&] {
    x = range * random_signed();
    y = range * random_signed();
    z = 0;
  });
  p = {x.get(), y.get(), z.get()};
  write_position(p);
  return bad;
}

/// The slots that take an xform's paint to `finish`, if any xform paints.
constexpr int first_rgb_slot = slot::memory, palette_share_slot = first_rgb_slot + 3;

Mark read_paint() {
  return {{input<Real>(first_rgb_slot), input<Real>(first_rgb_slot + 1), input<Real>(first_rgb_slot + 2)},
          input<Real>(palette_share_slot)};
}

void write_paint(const Mark& mark) {
  for (int c = 0; c < 3; ++c) output(first_rgb_slot + c, mark.rgb[c]);
  output(palette_share_slot, mark.palette_share);
}

/// What is ever done to the marks of some points.
struct Marking {
  bool paints = false, hides = false;

  Marking& note(const Mark& mark) {
    const auto differs = [](Value a, Value b) { return a.kind != b.kind || a.known != b.known; };
    paints = paints || differs(mark.palette_share.value, Mark().palette_share.value);
    hides = hides || differs(mark.hidden.value, Mark().hidden.value);
    return *this;
  }
};

ColoredPoint apply_final(const Xform& xform, const ColoredPoint& point, Memory& memory) {
  if (xform.opacity <= 0) return point;
  const ColoredPoint moved = apply(xform, point, memory, xform.post != Affine{});
  if (xform.opacity >= 1) return moved;
  const Bool applied = random_unit() < uniform(xform.opacity);
  const Point &a = moved.position, &b = point.position;
  ColoredPoint either{{select(applied, a.x, b.x), select(applied, a.y, b.y), select(applied, a.z, b.z)},
                      select(applied, moved.color, point.color),
                      point.mark};
  for (int c = 0; c < 3; ++c) either.mark.rgb[c] = select(applied, moved.mark.rgb[c], point.mark.rgb[c]);
  either.mark.palette_share = select(applied, moved.mark.palette_share, point.mark.palette_share);
  if (Marking().note(moved.mark).hides) either.mark.hide(applied && moved.mark.hidden);
  return either;
}

/// The detail of a `film::Record::depth`: fixed point, from -2048 to 2048, in the order of unsigned numbers.
Int depth_detail(Real depth) { return to_int(depth * 0x1p20) ^ std::numeric_limits<std::int32_t>::min(); }

Real time_of_orbit(const Schedule& schedule, Int orbit) {
  // A few orbits go round the times once, in equal strides. Many go round and round by the golden ratio.
  constexpr std::uint64_t few = 65536, golden = 0x9E3779B9;
  const std::uint64_t stride = schedule.orbits <= few ? 0xFFFFFFFF / schedule.orbits : golden;
  const Int turn =
      orbit * uniform_int(static_cast<std::int32_t>(stride)) + uniform_int(static_cast<std::int32_t>(stride / 2));
  const Real place =
      to_real(shift_right_unsigned(turn, 8)) * uniform(0x1p-24 * static_cast<double>(schedule.times.size()));
  return Table<Real>({schedule.times.begin(), schedule.times.end()})[to_int(place)];
}

/// Adds to `slots` every slot that those already in it depend on, over any number of steps.
void add_sources(const std::vector<const Graph*>& graphs, std::set<int>& slots) {
  for (std::size_t known = 0; known != slots.size();) {
    known = slots.size();
    for (const Graph* graph : graphs) {
      for (const Instruction& instruction : graph->finish(slots).code) {
        if (instruction.op == Op::input) slots.insert(static_cast<int>(instruction.number));
      }
    }
  }
}

/// Fills `program` in for xforms that mark points as `expected`, and gives what they really do.
Marking record(Program& program, const Flame& flame, const Layer& layer, const View& view, const Schedule* schedule,
               Marking expected) {
  const Choice choice(layer.xforms);
  const Shading shading(flame, layer, view.unit_hit, expected.hides);
  TablePool pool;
  const int first_kept = expected.paints ? palette_share_slot + 1 : slot::memory;
  Memory memory(first_kept);

  const Graph finishing(pool, [&] {
    // The dither shares the choice's bits. That ties a sample's rounding to the next xform, which biases neither.
    const Int bits = random_bits();
    output(slot::xform, choice.next(input<Int>(slot::xform), bits));
    ColoredPoint point = read_walker();
    if (expected.paints) point.mark = read_paint();
    const Bool restarted = restart_if_bad(point.position, flame.orbits);
    for (const Xform& xform : layer.finals) point = apply_final(xform, point, memory);
    memory.store();
    const auto [column, row, depth] = project(flame, view, point.position);
    output(slot::column, column);
    output(slot::row, row);
    const Int shade = shading.shade(point.color, input<Real>(slot::opacity), bits);
    output(slot::shade,
           select_int(restarted, std::numeric_limits<std::int32_t>::min(), select_int(point.mark.hidden, 0, shade)));
    if (program.film.record == film::Record::depth) {
      output(slot::detail, depth_detail(depth));
    } else if (Marking().note(point.mark).paints) {
      program.film.record = film::Record::color;
      output(slot::detail, shading.color_detail(shade, point.mark, bits));
    }
  });

  // A post affine for all or for none, so that more xforms share their code.
  const bool with_post =
      std::any_of(layer.xforms.begin(), layer.xforms.end(), [](auto& x) { return x.post != Affine{}; });
  Marking found;
  std::vector<Graph> steps;
  steps.reserve(layer.xforms.size());
  std::vector<const Graph*> each_step{&finishing};
  for (const Xform& xform : layer.xforms) {
    each_step.push_back(&steps.emplace_back(pool, [&] {
      const ColoredPoint point = apply(xform, read_walker(), memory, with_post);
      found.note(point.mark);
      memory.store();
      write_position(point.position);
      output(slot::color, point.color);
      output(slot::opacity, select(point.mark.hidden, 0, uniform(shading.opacity(xform))));
      if (expected.paints) write_paint(point.mark);
    }));
  }

  const int slots = program.slots = memory.end_slot() + (schedule ? 1 : 0);
  const Graph starting(pool, [&] {
    if (schedule) output(slots - 1, time_of_orbit(*schedule, input<Int>(slot::xform)));
    output(slot::xform, choice.first(random_bits()));
    const Real range = uniform(flame.orbits.start_range);
    const Real x = range * random_signed();
    write_position({x, range * random_signed(), 0});
    output(slot::color, random_unit());
    for (int kept = first_kept; kept < memory.end_slot(); ++kept) output(kept, Real(0));
  });

  std::set<int> live{slot::xform, slot::column, slot::row, slot::shade, slot::detail};
  add_sources(each_step, live);
  if (schedule) live.insert(slots - 1);
  program.start = starting.finish(live);
  program.xforms.clear();
  for (const Graph& step : steps) program.xforms.push_back(step.finish(live));
  program.finish = finishing.finish(live);
  program.state.clear();
  for (const int kept : live) {
    if ((kept >= slot::x && kept <= slot::color) || kept >= first_kept) program.state.emplace_back(kept, Type::real);
  }
  program.uses_opacity = shading.uses_opacity();
  program.tables = pool.words();
  program.textures = pool.textures();
  program.choice_words = choice.words();
  program.visits = choice.visits();
  program.lights = shading.lights();
  return found;
}

}  // namespace

Program::Program(const Flame& flame, const Layer& layer, const View& view, const Schedule* schedule)
    : film(view.film ? *view.film : film::film_of(flame)),
      first_column(view.window.x - middle_cell(flame, flame.width)),
      first_row(view.window.y - middle_cell(flame, flame.height)) {
  // Only recording a formula tells whether it marks points, and few do.
  const Marking found = record(*this, flame, layer, view, schedule, {});
  if (found.paints || found.hides) record(*this, flame, layer, view, schedule, found);
}

}  // namespace flambeau::program
