#include "backend/gpu/source.hpp"

#include <fmt/format.h>

#include <array>

#include "backend/gpu/arguments.hpp"
#include "expr/graph.hpp"
#include "expr/print.hpp"

namespace flambeau::gpu {
namespace {

using expr::Routine;
using expr::Spelling;

/// Gives routines' constants their places among the words, and prints the routines to read them there.
class Linker {
 public:
  Linker(Precision precision, std::function<std::string(int)> slot, std::string stream = {})
      : fast_words_(fast_word_bytes / word_bytes(precision)), slot_(std::move(slot)), stream_(std::move(stream)) {}

  /// For constants that `constant` spells. Tables are found from the macro TABLES.
  Spelling spelling(const std::function<std::string(int)>& constant) const {
    const auto table_word = [constant](int start, const std::string& index) {
      return fmt::format("load_word(words.all + TABLES + {}.integer + {})", constant(start), index);
    };
    return {slot_, constant, table_word, stream_};
  }

  Spelling place(const Routine& routine) { return place(routine.constants, 0); }

  /// The first few constants are `skipped`.
  Spelling place(const std::vector<expr::Word>& constants, std::size_t skipped) {
    const std::size_t first = words.size() - skipped;
    words.insert(words.end(), constants.begin() + static_cast<std::ptrdiff_t>(skipped), constants.end());
    return spelling([first, fast = fast_words_](int index) {
      return first + index < fast ? fmt::format("words.fast[{}]", first + index)
                                  : fmt::format("load_word(words.all + {})", first + index);
    });
  }

  /// Ends the words with the tables, and returns the line that says where.
  std::string place_tables(const std::vector<expr::Word>& tables) {
    std::string line = fmt::format("#define TABLES {}\n", words.size());
    words.insert(words.end(), tables.begin(), tables.end());
    return line;
  }

  std::vector<expr::Word> words;

 private:
  std::size_t fast_words_;
  std::function<std::string(int)> slot_;
  std::string stream_;
};

std::string function(std::string_view name, std::string_view subject, const std::string& body) {
  return fmt::format("GPUKIT_DEVICE void {}({}, const Words words) {{\n{}}}\n", name, subject, body);
}

bool is_real(const program::Program& program, int index) {
  if (program.is_steered() && index >= program.echoing.first_slot) return index >= program.slots;
  return index >= program::slot::memory || (index >= program::slot::x && index <= program::slot::opacity);
}

std::string walker_member(const program::Program& program, int index) {
  constexpr std::array<const char*, program::slot::memory> names{
      "stream.first", "stream.second", "xform", "x",     "y",      "z",           "color",
      "opacity",      "column",        "row",   "shade", "detail", "first_cargo", "second_cargo"};
  constexpr std::array steering_names{"orbit", "counter", "signs", "fresh", "key"};
  if (index < program::slot::memory) return names[index];
  return is_real(program, index) ? fmt::format("memory{}", index - program::slot::memory)
                                 : steering_names[index - program.echoing.first_slot];
}

std::string walker_type(const program::Program& program, int slots) {
  const auto type_of = [&](int index) { return is_real(program, index) ? "Real" : "int"; };
  std::string text =
      "typedef struct Walker {\n  Stream stream;\n  int xform, column, row, shade, detail, first_cargo, second_cargo;\n"
      "  Real x, y, z, color, opacity;\n";
  for (int kept = program::slot::memory; kept < slots; ++kept)
    text += fmt::format("  {} {};\n", type_of(kept), walker_member(program, kept));
  text += "} Walker;\n#define KEPT_MEMBERS(VISIT)";
  int word = 0;
  const auto visit = [&](int kept) {
    text += fmt::format(" VISIT({}, {}, {})", word++, type_of(kept), walker_member(program, kept));
  };
  for (const int kept : program.kept_stream()) visit(kept);
  visit(program::slot::xform);
  for (const auto& kept : program.state) visit(kept.first);
  text += fmt::format("\n#define PAST_VALUES {}\n#define PAST_MEMBERS(VISIT)", program.echoing.past.size());
  for (int value = 0; const int kept : program.echoing.past)
    text += fmt::format(" VISIT({}, {})", value++, walker_member(program, kept));
  return text + '\n';
}

/// Makes a walker's column and row count from 1 at the histogram's corner.
Routine into_window(const program::Program& program) {
  using namespace expr;
  TablePool none;
  return Graph(none,
               [&] {
                 output(program::slot::column,
                        input<Int>(program::slot::column) - uniform_int(program.first_column - 1));
                 output(program::slot::row, input<Int>(program::slot::row) - uniform_int(program.first_row - 1));
               })
      .finish();
}

std::vector<expr::Word> constants_of(const Shape& shape, const Routine& xform) {
  std::vector<expr::Word> constants;
  constants.reserve(shape.sources.size());
  for (const int source : shape.sources) constants.push_back(source < 0 ? expr::Word{} : xform.constants[source]);
  return constants;
}

/// A row for each xform: its cue, the constants that all have, and the rest if it shares its shape with others.
std::vector<expr::Word> xform_rows(const program::Program& program, const WalkPlan& plan) {
  std::vector<expr::Word> rows(plan.row_words * program.xforms.size());
  for (std::size_t index = 0; index < plan.shapes.all.size() && !rows.empty(); ++index) {
    const Shape& shape = plan.shapes.all[index];
    for (const std::size_t xform : shape.xforms) {
      const auto row = rows.begin() + static_cast<std::ptrdiff_t>(xform * plan.row_words);
      *row = {expr::Type::integer, static_cast<double>(plan.turns.cues[index])};
      std::copy_n(constants_of(shape, program.xforms[xform]).begin(),
                  shape.xforms.size() > 1 ? shape.sources.size() : plan.shapes.common_constants, row + 1);
    }
  }
  return rows;
}

}  // namespace

Source walk_routines(const program::Program& program, const WalkPlan& plan) {
  constexpr std::string_view subject = "Walker* walker";
  Linker linker(
      plan.precision, [&](int index) { return "walker->" + walker_member(program, index); }, "&walker->stream");
  const auto row_word = [&plan](int index) {
    return fmt::format(fmt::runtime(plan.stages_rows ? "words.staged[walker->xform * {} + {}]"
                                                     : "load_word(words.all + ROWS + walker->xform * {} + {})"),
                       plan.row_words, index);
  };

  Spelling finishing = linker.place(program.finish);
  if (plan.stages_choice) {
    const std::size_t offset = plan.row_words * program.xforms.size();
    finishing.table_word = [&program, offset, other = finishing.table_word](int start, const std::string& index) {
      return program.finish.constants[start].value == 0 ? fmt::format("words.staged[{} + {}]", offset, index)
                                                        : other(start, index);
    };
  }
  const Routine shift = into_window(program);
  std::string routines = function(
      "finish", subject,
      "{\n" + expr::print(program.finish.code, finishing) + "}\n" + expr::print(shift.code, linker.place(shift)));

  const Shapes& shapes = plan.shapes;
  const Spelling from_row = linker.spelling([&](int index) { return row_word(index + 1); });
  std::string cases;
  for (std::size_t index = 0; index < shapes.all.size(); ++index) {
    const Shape& shape = shapes.all[index];
    const Spelling spelling =
        shape.xforms.size() > 1
            ? from_row
            : linker.place(constants_of(shape, program.xforms[shape.xforms.front()]), shapes.common_constants);
    cases += index + 1 < shapes.all.size() ? fmt::format("case {}", index) : "default";
    cases += ": {\n" + expr::print(shape.code, spelling) + "} break;\n";
  }
  routines += fmt::format("GPUKIT_DEVICE unsigned cue_of(const Walker* walker, const Words words) {{ return {}; }}\n",
                          shapes.all.size() > 1 ? row_word(0) + ".integer" : "0");
  routines += function("apply_xform", subject,
                       fmt::format("{{\n{}}}\nswitch (shape_of(cue_of(walker, words))) {{\n{}}}\n{}",
                                   expr::print(shapes.front, from_row), cases, expr::print(shapes.back, from_row)));
  const auto add = [&](std::string_view name, const Routine& routine) {
    routines += function(name, subject, expr::print(routine.code, linker.place(routine)));
  };
  add("start", program.start);
  if (program.is_steered()) {
    add("recall", program.echoing.recall);
    add("carry_on", program.echoing.carry_on);
  }

  // The rows come just before the tables, which begin with the choice of xform, so what is staged is one stretch.
  std::string places = fmt::format("#define ROWS {}\n", linker.words.size());
  const std::vector<expr::Word> rows = xform_rows(program, plan);
  linker.words.insert(linker.words.end(), rows.begin(), rows.end());
  places += linker.place_tables(program.tables);
  return {places + walker_type(program, shapes.slots) + routines, std::move(linker.words)};
}

Source develop_routines(const develop::Recipe& recipe) {
  constexpr std::array<const char*, develop::slot::count> members{
      "light.red", "light.green", "light.blue", "light.hits", "nearby_hits", "level", "radius2", "column", "row"};
  constexpr std::array level_types{"unsigned char", "unsigned short", "float"};
  Linker linker(Precision::single, {});
  const auto printed = [&](const develop::Recipe::Step& step) {
    Spelling spelling = linker.place(step.routine);
    spelling.slot = [&](int index) {
      if (index < develop::slot::count) return fmt::format("sample->{}", members[index]);
      return fmt::format("*in_sheet(sample, {}, 0, 0)", index - develop::slot::count);
    };
    return expr::print(step.routine.code, spelling);
  };
  std::string maps;
  for (int which = 0; const develop::Recipe::Step& map : recipe.maps)
    maps += fmt::format("if (which == {}) {{\n{}}}\n", which++, printed(map));
  std::string text = fmt::format(
      "#define SPREADS {:d}\n#define MAPS {:d}\n#define FILTERS {:d}\n#define CHANNELS {}\ntypedef {} Level;\n",
      !recipe.spreads.empty(), !maps.empty(), recipe.filters, recipe.format.channels(),
      level_types[static_cast<int>(recipe.format.depth)]);
  text += function("scale", "Sample* sample", printed(recipe.scale));
  text += function("apply_map", "Sample* sample, int which", maps);
  text += function("finish", "Sample* sample", printed(recipe.finish));
  text.insert(0, linker.place_tables(recipe.tables));
  return {text, std::move(linker.words)};
}

std::vector<std::byte> packed(std::span<const expr::Word> words, Precision precision) {
  const auto bytes_of = [](const auto& reals) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(reals));
    return std::vector<std::byte>(bytes.begin(), bytes.end());
  };
  return precision == Precision::double_ ? bytes_of(expr::pack<double>(words)) : bytes_of(expr::pack<float>(words));
}

}  // namespace flambeau::gpu
