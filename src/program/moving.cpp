#include "program/moving.hpp"

#include <algorithm>
#include <cmath>

namespace flambeau::program {
namespace {

using expr::Instruction;
using expr::Op;
using expr::Routine;
using expr::Type;

/// How a constant changes: by `slope` t + `bend` t². A straight one has the same code, since a second kind of kernel
/// would take longer to compile than it saves.
struct Path {
  bool moves = false;
  double slope = 0, bend = 0;
};

using Values = std::array<double, probe_times.size()>;

/// Through the first three values.
struct Parabola {
  explicit Parabola(const Values& values)
      : middle(values[0]), slope((values[2] - values[1]) / 2), bend((values[2] + values[1]) / 2 - values[0]) {
    for (std::size_t i = 0; i < values.size(); ++i) stray = std::max(stray, std::abs(values[i] - at(probe_times[i])));
  }

  double at(double t) const { return middle + (slope + bend * t) * t; }

  double middle, slope, bend;
  double stray = 0;  ///< The most, of any value.
};

double range_of(const Values& values) { return std::ranges::max(values) - std::ranges::min(values); }

/// Where a number fades to 0, a constant that divides by it has a pole, and no parabola follows that for long. But it
/// then outruns all others, so to be a little early or late moves a point along its streak and hardly off it.
std::optional<Path> path_near_pole(const Values& values, double most_delay) {
  Values reciprocals{};
  std::ranges::transform(values, reciprocals.begin(), [](double value) { return 1 / value; });
  if (!std::ranges::all_of(reciprocals, [](double value) { return std::isfinite(value); })) return std::nullopt;
  const Parabola curve(values), divisor(reciprocals);
  const bool has_pole = 2 * divisor.stray / range_of(reciprocals) < curve.stray / range_of(values);
  if (!has_pole) return std::nullopt;
  // It stands still, but in the code of one that moves.
  if (most_delay >= 1) return Path{true};
  for (std::size_t i = 3; i < values.size(); ++i) {
    const double t = probe_times[i], speed = std::abs(divisor.slope + 2 * divisor.bend * t);
    // The divisor is nearly straight where the constant is not, so its error tells the delay.
    if (std::abs(1 / curve.at(t) - reciprocals[i]) > most_delay * speed) return std::nullopt;
  }
  return Path{true, curve.slope, curve.bend};
}

bool are_same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

std::optional<Path> path_through(const Values& values, Type type, Tolerance tolerance) {
  const auto same = [&](double value) { return are_same(value, values[0]); };
  if (std::all_of(values.begin(), values.end(), same)) return Path{};
  const auto [low, high] = std::minmax_element(values.begin(), values.end());
  const double range = *high - *low, size = std::max(-*low, *high);
  const bool is_finite = std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); });
  // A large integer that creeps is a fraction in fixed point, such as the step between random angles. It is held.
  if (type == Type::integer && size >= 0x1p16 && range <= size / 16) return Path{};
  if (type != Type::real || !is_finite) return std::nullopt;
  if (!is_motion(range, size)) return Path{};

  // One that passes through 0 is judged by how far it goes, unless that is a mere rounding error, which no curve fits.
  const double share = tolerance.share, allowed = std::max(share * size, std::clamp(range / 100, 1e-4 * share, share));
  const Parabola curve(values);
  if (curve.stray > allowed) return path_near_pole(values, tolerance.time);
  return Path{true, curve.slope, curve.bend};
}

/// The path of each constant of one routine.
template <class Pick>
std::optional<std::vector<Path>> paths_of(std::span<const Program> probes, Pick pick, Tolerance tolerance) {
  const Routine& middle = pick(probes[0]);
  if (std::any_of(probes.begin(), probes.end(), [&](auto& probe) { return pick(probe).code != middle.code; }))
    return {};
  std::vector<Path> paths;
  for (std::size_t c = 0; c < middle.constants.size(); ++c) {
    Values values{};
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = pick(probes[i]).constants[c].value;
    const std::optional<Path> path = path_through(values, middle.constants[c].type, tolerance);
    if (!path) return {};
    paths.push_back(*path);
  }
  return paths;
}

void set_in_motion(Routine& routine, const std::vector<Path>& paths, int time_slot) {
  if (std::none_of(paths.begin(), paths.end(), [](const Path& path) { return path.moves; })) return;
  expr::Code code;
  const auto add = [&](Instruction instruction) {
    code.push_back(instruction);
    return static_cast<std::int32_t>(code.size() - 1);
  };
  const auto constant = [&](double value) {
    routine.constants.push_back({Type::real, value});
    return add({.op = Op::constant, .number = static_cast<double>(routine.constants.size() - 1)});
  };
  const std::int32_t time = add({.op = Op::input, .number = static_cast<double>(time_slot)});
  std::vector<std::int32_t> places;
  for (Instruction instruction : routine.code) {
    for (std::int32_t& operand : instruction.operands) {
      if (operand != Instruction::none) operand = places[operand];
    }
    places.push_back(add(instruction));
    if (instruction.op != Op::constant) continue;
    const Path& path = paths[static_cast<std::size_t>(instruction.number)];
    if (!path.moves) continue;
    const std::int32_t slope = constant(path.slope);
    const std::int32_t rate = add({Op::multiply_add, Type::real, {constant(path.bend), time, slope}});
    places.back() = add({Op::multiply_add, Type::real, {rate, time, places.back()}});
  }
  routine.code = std::move(code);
}

}  // namespace

std::optional<Program> moving(std::span<const Program> probes, Tolerance tolerance, const Restless& restless) {
  const Program& middle = probes[0];
  const auto is_alike = [&](const Program& probe) {
    return probe.xforms.size() == middle.xforms.size() && probe.state == middle.state &&
           probe.record == middle.record &&
           std::ranges::equal(probe.tables, middle.tables, are_same, &expr::Word::value, &expr::Word::value) &&
           probe.textures == middle.textures;
  };
  if (!std::all_of(probes.begin(), probes.end(), is_alike)) return std::nullopt;

  // The xforms, and then `finish`.
  const auto routine = [](auto& program, std::size_t i) -> auto& {
    return i < program.xforms.size() ? program.xforms[i] : program.finish;
  };
  std::vector<std::vector<Path>> paths;
  for (std::size_t i = 0; i <= middle.xforms.size(); ++i) {
    auto found = paths_of(
        probes, [&](const Program& probe) -> const Routine& { return routine(probe, i); }, tolerance);
    if (!found) return std::nullopt;
    for (std::size_t c = 0; const bool moves : restless.of(routine(middle, i))) (*found)[c++].moves |= moves;
    paths.push_back(std::move(*found));
  }
  Program program = middle;
  for (std::size_t i = 0; i < paths.size(); ++i) set_in_motion(routine(program, i), paths[i], program.slots - 1);
  return program;
}

}  // namespace flambeau::program
