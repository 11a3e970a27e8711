#include <memory>

#include "command.hpp"
#include "flambeau/checkpoint.hpp"
#include "values.hpp"

namespace flambeau::cli {

Command merge_command() {
  struct Settings {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
  };
  const auto settings = std::make_shared<Settings>();
  Settings& s = *settings;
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
            .required = true}},
          "  flambeau merge desktop.ckpt laptop.ckpt -o both.ckpt",
          [settings] {
            merge(settings->inputs, settings->output);
            return 0;
          }};
}

}  // namespace flambeau::cli
