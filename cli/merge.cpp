#include <unistd.h>

#include <algorithm>
#include <memory>

#include "command.hpp"
#include "flambeau/checkpoint.hpp"
#include "force.hpp"
#include "input.hpp"
#include "values.hpp"

namespace flambeau::cli {
namespace {

struct MergeSettings {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  Force force;
};

int run_merge(const MergeSettings& s) {
  s.force.check(s.output, FileKind::checkpoint);
  const bool is_input = std::ranges::any_of(s.inputs, [&](const auto& input) { return same_file(input, s.output); });
  if (is_input || !is_regular_file(s.output) || !(s.force.given || is_empty(s.output))) {
    merge(s.inputs, s.output);
    return 0;
  }
  // `merge` itself replaces nothing but a checkpoint whose samples are in the sum.
  const std::filesystem::path target = canonical(s.output);
  const std::filesystem::path sum = target.string() + '.' + std::to_string(getpid()) + ".tmp";
  merge(s.inputs, sum);
  std::filesystem::rename(sum, target);
  return 0;
}

}  // namespace

Command merge_command() {
  const auto settings = std::make_shared<MergeSettings>();
  MergeSettings& s = *settings;
  return {"merge",
          "Add up checkpoints of one flame that were made with different seeds",
          {{.names = "CHECKPOINT",
            .value = "",
            .help = "The files to add",
            .set = [&s](Text v) { s.inputs.emplace_back(read_name(v)); },
            .many = true},
           {.names = "-o,--output",
            .value = "OUT",
            .help = "The checkpoint to write; it may be one of them",
            .set = [&s](Text v) { s.output = read_name(v); },
            .required = true},
           s.force.option()},
          "  flambeau merge desktop.ckpt laptop.ckpt -o both.ckpt",
          [settings] { return run_merge(*settings); }};
}

}  // namespace flambeau::cli
