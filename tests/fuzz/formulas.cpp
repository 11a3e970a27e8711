// Any bytes must give an Error with a place, or a formula that can be recorded and stored in a flame.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "expr/graph.hpp"
#include "flambeau/error.hpp"
#include "flambeau/file.hpp"
#include "flambeau/formula.hpp"
#include "program/xform.hpp"

using namespace flambeau;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const Variation variation{.name = "input", .formula = {reinterpret_cast<const char*>(data), size}};
  try {
    describe(variation);
  } catch (const Error& error) {
    if (!std::string_view(error.what()).starts_with("input:")) std::abort();
    return 0;
  }
  const Xform xform{.variations = {variation}};
  expr::TablePool tables;
  variations::Memory memory(4);
  expr::Graph(tables, [&] {
    const auto in = expr::input<expr::Real>;
    const program::ColoredPoint out = program::apply(xform, {{in(0), in(1), in(2)}, in(3)}, memory);
    expr::output(0, out.position.x + out.position.y + out.position.z + out.color);
  }).finish();

  // XML cannot hold a comment that is not UTF-8.
  const bool is_ascii = std::all_of(data, data + size, [](std::uint8_t byte) { return byte < 0x80; });
  const Flame flame{.layers = {{.xforms = {xform}, .palette = {{Color{}}}}}};
  const std::optional<Flame> again = parse(to_xml({&flame, 1}).xml, "written").front().flame;
  if (!again || (is_ascii && again != flame)) std::abort();
  return 0;
}
