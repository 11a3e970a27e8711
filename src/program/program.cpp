#include "program/program.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "expr/graph.hpp"
#include "program/camera.hpp"
#include "program/cargo.hpp"
#include "program/choice.hpp"
#include "program/lens.hpp"
#include "program/luggage.hpp"
#include "program/mirror.hpp"
#include "program/plates.hpp"
#include "program/shading.hpp"
#include "program/xform.hpp"

namespace flambeau::program {
namespace {

using namespace variations;

void write_position(const Point& p) {
  output(slot::x, p.x);
  output(slot::y, p.y);
  output(slot::z, p.z);
}

struct Health {
  Bool is_bad, is_fusing = false;
};

/// Sends a walker that has escaped or become NaN to a new random point. With a clock, that waits for the next of its
/// regular checks, and a new fuse follows.
Health restart_if_bad(Point& p, const Flame& flame, std::optional<int> clock) {
  const Orbits& orbits = flame.orbits;
  const Real range = uniform(orbits.start_range);
  Health health{!(p.x * p.x + p.y * p.y <= uniform(orbits.escape_radius * orbits.escape_radius))};
  Bool is_due = true;
  if (clock) {
    if (is_3d(flame)) health.is_bad = health.is_bad || is_nan(p.z);
    const Real time = input<Real>(*clock) + 1;
    health.is_fusing = time <= 0;
    // The fuse takes its steps from the wait, so it costs no samples.
    const Real period = uniform(2 * orbits.restart_wait);
    is_due = time >= period - uniform(orbits.fuse);
    output(*clock, select(time >= period || (is_due && health.is_bad), time - period, time));
  }
  Var<Real> x(p.x), y(p.y), z(p.z);
  when(health.is_bad && is_due, [&] {
    x = range * random_signed();
    y = range * random_signed();
    z = 0;
  });
  p = {x.get(), y.get(), z.get()};
  write_position(p);
  return health;
}

ColoredPoint apply_final(const Xform& xform, const ColoredPoint& point, Memory& memory, const Flame& flame,
                         const Layer& layer) {
  if (xform.opacity <= 0) return point;
  const ColoredPoint moved = apply(xform, point, memory, {flame, layer, true, xform.post != Affine{}});
  if (xform.opacity >= 1) return moved;
  const Bool applied = random_unit() < uniform(xform.opacity);
  const Point &a = moved.position, &b = point.position;
  ColoredPoint either{{select(applied, a.x, b.x), select(applied, a.y, b.y), select(applied, a.z, b.z)},
                      select(applied, moved.color, point.color),
                      point.mark,
                      select(applied, moved.shown, point.shown)};
  for (int c = 0; c < 3; ++c) either.mark.rgb[c] = select(applied, moved.mark.rgb[c], point.mark.rgb[c]);
  for (int i = 0; i < trait::count; ++i) either.traits[i] = select(applied, moved.traits[i], point.traits[i]);
  either.mark.palette_share = select(applied, moved.mark.palette_share, point.mark.palette_share);
  if (Marking().note(moved.mark).hides)
    either.mark.hidden = (applied && moved.mark.hidden) || (!applied && point.mark.hidden);
  return either;
}

/// Writes what a sample has besides its cell and its shade, and says what record that takes.
film::Record write_detail(const Flame& flame, const View& view, const Shading& shading, const ColoredPoint& point,
                          const Projection& at, Int shade, Int bits) {
  const auto write_depth = [&](double scale) {
    output(slot::detail, to_int(clamp(at.depth * uniform(scale), -2e9, 2e9)));
  };
  if (view.from_lamp) {
    write_depth(LampView::depth_scale);
    for (const int cargo : {slot::first_cargo, slot::second_cargo}) output(cargo, Int(0));
    return film::Record::nearest;
  }
  const auto is_used = [](Real trait) { return !is_literal(trait, 0); };
  const bool is_tinted = !flame.solid && std::any_of(point.traits.begin(), &point.traits[trait::material], is_used);
  const Fog& fog = flame.fog;
  if (!flame.solid && !is_tinted && fog.density <= 0 && !Marking().note(point.mark).paints)
    return film::Record::palette;

  Rgb color = shading.color_of(shade, point.mark);
  const double white = screen_white(flame);
  if (is_tinted) color = tinted(color, point.traits, white);
  if (fog.density > 0) {
    const Real clear = exp(square(max(uniform(fog.start) - at.depth, 0)) * uniform(-fog.density));
    for (int c = 0; const double haze : {fog.color.r, fog.color.g, fog.color.b}) {
      color[c] = lerp(uniform(haze * white), color[c], clear);
      ++c;
    }
  }
  if (!flame.solid) {
    output(slot::detail, shading.color_detail(color, bits));
    return film::Record::color;
  }
  for (Real& channel : color) channel *= uniform(shading.color_weight());
  write_depth(Lens(flame, view.cells_per_unit, view.y_up).cells_per_depth() * CargoHold::depth_scale);
  const auto [first, second] =
      view.hold.pack({color, at.within, point.traits[trait::material]}, at.column, at.row, bits);
  output(slot::first_cargo, first);
  output(slot::second_cargo, second);
  return film::Record::nearest;
}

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
Marking write(Program& program, const Flame& flame, const Layer& layer, const View& view, const Schedule* schedule,
              Marking expected) {
  const Choice choice(layer.xforms);
  const Luggage luggage(flame, layer, expected);
  const Shading shading(flame, layer, view, expected.hides && !flame.orbits.hiding_lasts);
  TablePool pool;
  const int first_kept = luggage.end_slot();
  Memory memory(first_kept);

  const Graph finishing(pool, [&] {
    // The dither shares the choice's bits. That ties a sample's rounding to the next xform, which biases neither.
    const Int bits = random_bits();
    output(slot::xform, choice.next(input<Int>(slot::xform), bits));
    ColoredPoint point = luggage.read();
    const Traits traits = point.traits;
    const Health health = restart_if_bad(point.position, flame, luggage.clock_slot());
    for (const Xform& xform : layer.finals) point = apply_final(xform, point, memory, flame, layer);
    // In JWildfire the finals have a say in them only under post blur.
    if (flame.post_blur.radius == 0 || flame.solid) point.traits = traits;
    memory.store();
    const Projection at = project(flame, view, mirrored(flame, point.position));
    const auto plate = view.stretches > 0 ? std::optional(on_plate(flame, view, at.column, point.shown)) : std::nullopt;
    output(slot::column, plate ? plate->column : at.column);
    if (plate) output(slot::picture_column, at.column);
    output(slot::row, at.row);
    const Int shade = plate ? plate->light << 8 | shading.weight(input<Real>(slot::opacity), bits)
                            : shading.shade(point.shown, input<Real>(slot::opacity), bits);
    output(slot::shade,
           select_int(health.is_bad, std::numeric_limits<std::int32_t>::min(),
                      select_int(point.mark.hidden || at.unseen || health.is_fusing, 0, with_weight(shade, at))));
    program.record = write_detail(flame, view, shading, point, at, shade, bits);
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
      const ColoredPoint point = apply(xform, luggage.read(), memory, {flame, layer, false, with_post});
      found.note(point.mark);
      memory.store();
      write_position(point.position);
      output(slot::color, point.color);
      output(slot::opacity,
             select(flame.orbits.hiding_lasts ? false : point.mark.hidden, 0, uniform(shading.opacity(xform))));
      luggage.write(point);
    }));
  }

  const int slots = program.slots = memory.end_slot() + (schedule ? 1 : 0);
  const Graph starting(pool, [&] {
    if (schedule) output(slots - 1, time_of_orbit(*schedule, input<Int>(slot::xform)));
    output(slot::xform, choice.first(random_bits()));
    const Real range = uniform(flame.orbits.start_range);
    const Real x = range * random_signed();
    write_position({x, range * random_signed(), 0});
    const Real color = random_unit();
    output(slot::color, color);
    luggage.write({.position = {}, .color = color, .shown = color});
    if (const auto clock = luggage.clock_slot()) output(*clock, uniform(-flame.orbits.fuse));
    for (int kept = first_kept; kept < memory.end_slot(); ++kept) output(kept, Real(0));
  });

  std::set<int> live{slot::xform,  slot::column,      slot::row,         slot::shade,
                     slot::detail, slot::first_cargo, slot::second_cargo};
  add_sources(each_step, live);
  if (schedule) live.insert(slots - 1);
  program.start = starting.finish(live);
  program.xforms.clear();
  for (const Graph& step : steps) program.xforms.push_back(step.finish(live));
  program.finish = finishing.finish(live);
  program.state.clear();
  for (const int kept : live) {
    const auto reads = [kept](const Routine& xform) { return expr::reads(xform, kept); };
    const bool travels = kept >= first_kept || kept == luggage.clock_slot() ||
                         (kept >= slot::memory && std::ranges::any_of(program.xforms, reads));
    if ((kept >= slot::x && kept <= slot::color) || travels) program.state.emplace_back(kept, Type::real);
  }
  program.uses_opacity = shading.uses_opacity();
  program.tables = pool.words();
  program.textures = pool.textures();
  program.choice_words = choice.words();
  program.visits = choice.visits();
  program.chances = choice.rows();
  program.lights = view.stretches > 0 ? moment_lights() : shading.lights();
  return found;
}

}  // namespace

View::View(const Flame& flame, Region cells, bool is_y_up, int palette_stretches)
    : window(cells),
      cells_per_unit(flambeau::cells_per_unit(flame)),
      y_up(is_y_up),
      hold(flame),
      stretches(palette_stretches) {
  const Gamut gamut(flame);
  unit_hit = gamut.unit_hit();
  low = gamut.low;
}

Program::Program(const Flame& flame, const Layer& layer, const View& view, const Schedule* schedule)
    : first_column(view.window.x - (view.from_lamp ? 0 : middle_cell(flame, flame.width))),
      first_row(view.window.y - (view.from_lamp ? 0 : middle_cell(flame, flame.height))) {
  if (view.stretches > 0) first_column = 0;
  // Only recording a formula tells whether it marks points, and few do.
  const Marking found = write(*this, flame, layer, view, schedule, {});
  if (found.paints || found.hides) write(*this, flame, layer, view, schedule, found);
}

}  // namespace flambeau::program
