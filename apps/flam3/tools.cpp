#include "tools.hpp"

#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <string_view>

#include "cli/console.hpp"
#include "environment.hpp"

namespace flambeau::cli::flam3 {
namespace {

struct Tool {
  std::string_view name;
  int (*run)();
  std::string_view help;
};

constexpr std::string_view picture_help =
    R"(  in                  the flames (default: standard input)
  out, prefix         the picture's name, or what goes before its five digits
  format, jpeg, bpc   png, jpg or ppm; JPEG quality; 8 or 16 bits in a channel
  qs, ss              factors on quality and on size
  transparency        1 gives a PNG alpha in place of its background
  nthreads, verbose   CPU threads (default: all); 0 for no progress lines
  FLAMBEAU_DEVICE     auto, cpu, cuda[:N] or opencl[:N]
)";

constexpr std::array tools{
    Tool{"flam3-render", render_tool, "Renders each flame to a picture.\n\n"},
    Tool{"flam3-animate", animate_tool,
         "Renders the frames between keyframes, with motion blur.\n\n"
         "  begin, end, dtime   the first frame, the last, and the step\n"
         "  frame, time         only this frame\n"},
    Tool{"flam3-genome", genome_tool, R"(Prints flames: random ones, unless one of these names a file.

  sequence            loops and transitions, each of `nframes` flames
  rotate, inter       three flames around `frame` of a loop or a transition
  animate             a flame for each frame between keyframes
  clone, clone_all    one of the flames, or all
  mutate, cross0/1    `repeat` children
  template            a flame whose size and quality settings replace the others'
)"},
    Tool{"flam3-convert", convert_tool,
         "Prints as XML the flames on standard input, which GIMP's Flame filter or an early flam3 wrote.\n"}};

int run(const Tool& tool, int argc, char** argv) {
  if (argc == 1) return tool.run();
  const std::string_view argument = argv[1];
  const bool is_genome = tool.run == genome_tool;
  if (argument == "--version") {
    print(fmt::format("FLAM3-{}\n", version));
  } else if (is_genome && argument != "--help" && argument != "-h") {
    report(fmt::format("flam3-genome takes its settings from environment variables, and has no {}", argument));
    return exit_misuse;
  } else {
    print(fmt::format("Usage: env NAME=VALUE ... {}\n{}{}\ndocs/flam3.md lists every variable.\n", tool.name, tool.help,
                      is_genome || tool.run == convert_tool ? "" : picture_help));
  }
  return 0;
}

}  // namespace

std::optional<int> run_if_named(int argc, char** argv) {
  for (const Tool& tool : tools) {
    if (argc > 0 && std::filesystem::path(argv[0]).stem() == tool.name) return run(tool, argc, argv);
  }
  for (const Tool& tool : tools) {
    if (argc > 1 && argv[1] == tool.name) return run(tool, argc - 1, argv + 1);
  }
  return std::nullopt;
}

}  // namespace flambeau::cli::flam3
