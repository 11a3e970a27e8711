#include "variations/harness.hpp"

#include <algorithm>
#include <random>

#include "backend/cpu/machine.hpp"
#include "expr/graph.hpp"
#include "program/xform.hpp"
#include "variations/catalog.hpp"

namespace flambeau::variations {
namespace {

// The slots hold the random stream, then the point, then the memory.
constexpr int point_slot = 2;
constexpr int memory_slot = point_slot + 4;

}  // namespace

Harness::Harness(const std::function<Values(const Values&, Memory&)>& formula) {
  TablePool pool;
  Memory memory(memory_slot);
  const Graph graph(pool, [&] {
    Values in;
    for (int k = 0; k < 4; ++k) in[k] = input<Real>(point_slot + k);
    const Values out = formula(in, memory);
    for (int k = 0; k < 4; ++k) output(point_slot + k, out[k]);
    memory.store();
  });
  routine_ = graph.finish();
  tables_ = pool.words();
  textures_ = pool.textures();
  slot_count_ = memory.end_slot();
}

Harness::Harness(const Xform& xform)
    : Harness([&](const Values& in, Memory& memory) -> Values {
        const auto out = program::apply(xform, {{in[0], in[1], in[2]}, in[3]}, memory);
        return {out.position.x, out.position.y, out.position.z, out.color};
      }) {}

bool Harness::remembers() const { return slot_count_ > memory_slot; }

template <class Number>
Columns Harness::run(const Columns& points, int rounds) const {
  const std::size_t lanes = points[0].size();
  std::vector<std::vector<Number>> slots(slot_count_, std::vector<Number>(lanes + cpu::spare_lanes));
  std::vector<void*> arrays(slots.size());
  std::transform(slots.begin(), slots.end(), arrays.begin(), [](auto& slot) { return slot.data(); });
  std::mt19937 random(1);
  std::array<std::vector<std::uint32_t>, point_slot> stream;
  for (int k = 0; k < point_slot; ++k) {
    std::generate_n(std::back_inserter(stream[k]), lanes + cpu::spare_lanes, std::ref(random));
    arrays[k] = stream[k].data();
  }

  const auto tables = pack<Number>(tables_);
  const cpu::Executable<Number> executable(routine_);
  cpu::Machine<Number> machine(tables, textures_);
  Columns results;
  for (int round = 0; round < rounds; ++round) {
    for (int k = 0; k < 4; ++k) std::copy(points[k].begin(), points[k].end(), slots[point_slot + k].begin());
    machine.run(executable, {.arrays = arrays.data(), .end = lanes});
    for (int k = 0; k < 4; ++k) std::copy_n(slots[point_slot + k].begin(), lanes, std::back_inserter(results[k]));
  }
  return results;
}

template Columns Harness::run<float>(const Columns&, int) const;
template Columns Harness::run<double>(const Columns&, int) const;

Columns copies(const std::array<double, 4>& point, std::size_t count) {
  Columns points;
  for (int k = 0; k < 4; ++k) points[k].assign(count, point[k]);
  return points;
}

Columns scattered(double reach, std::size_t count) {
  std::mt19937 random(2);
  std::uniform_real_distribution<float> coordinate(static_cast<float>(-reach), static_cast<float>(reach));
  Columns points = copies({0, 0, 0, 0.5}, count);
  for (int k = 0; k < 3; ++k) std::generate(points[k].begin(), points[k].end(), [&] { return coordinate(random); });
  return points;
}

std::vector<std::string> declared_names() {
  std::vector<std::string> names;
  for (const Definition& definition : Catalog::builtin().all()) names.push_back(definition.name);
  return names;
}

}  // namespace flambeau::variations
