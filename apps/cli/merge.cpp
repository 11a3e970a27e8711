#include <memory>

#include "command.hpp"
#include "flambeau/checkpoint.hpp"
#include "force.hpp"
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
  merge(s.inputs, s.output, 0, s.force.given);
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
