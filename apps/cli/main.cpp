#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "commands.hpp"
#include "console.hpp"
#include "flam3/tools.hpp"
#include "flambeau/error.hpp"
#include "flambeau/system.hpp"

namespace flambeau::cli {
namespace {

void add_option(CLI::App& parser, const Option& option) {
  const bool positional = option.names.front() != '-';
  if (!positional && option.value.empty()) {
    parser.add_flag_callback(
        option.names, [&option] { option.set(""); }, option.help);
    return;
  }
  const auto set = [&option](const CLI::results_t& values) {
    try {
      std::for_each(option.many ? values.begin() : values.end() - 1, values.end(), option.set);
    } catch (const Error& error) {
      throw CLI::ValidationError(option.names.substr(option.names.rfind(',') + 1), error.what());
    }
    return true;
  };
  CLI::Option& added = *parser.add_option(option.names, set, option.help)
                            ->type_name(option.value)
                            ->required((positional && !option.optional) || option.required);
  // The last of a repeated option counts, so that a script's defaults can be overridden.
  option.many
      ? added.expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args(!option.one_by_one)->take_all()
      : added.take_last();
}

int run(int argc, char** argv) {
  if (const std::optional<int> status = flam3::run_if_named(argc, argv)) return *status;
  const std::vector<Command> commands = all_commands();

  CLI::App parser(program_summary, "flambeau");
  parser.allow_windows_style_options(false);
  parser.get_formatter()->column_width(36);
  parser.set_version_flag("--version", "flambeau " FLAMBEAU_VERSION, "Print the version and exit");
  parser.require_subcommand(0, 1);
  std::string examples = "Examples:\n";
  std::string names;
  for (const Command& command : commands) {
    CLI::App& subparser = *parser.add_subcommand(command.name, command.summary);
    // Declaring the options of them all would take a tenth of the start-up.
    if (std::find(argv + 1, argv + argc, command.name) != argv + argc) {
      for (const Option& option : command.options) add_option(subparser, option);
    }
    subparser.footer("Examples:\n" + command.examples);
    examples += command.examples.substr(0, command.examples.find('\n')) + "\n";
    names += (names.empty() ? "" : ", ") + command.name;
  }
  parser.footer(examples + "\nIn place of flam3: flambeau flam3-render, flam3-animate, flam3-genome and flam3-convert" +
                "\nFor a subcommand's options: flambeau SUBCOMMAND --help");

  try {
    parser.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return parser.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = parser.get_subcommands();
    if (!chosen.empty()) {
      report(error.what() + ("; see flambeau " + chosen.front()->get_name() + " --help"));
    } else {
      report(argc > 1 ? "\"" + std::string(argv[1]) + "\" is not a subcommand; they are " + names : error.what());
    }
    return exit_usage;
  }
  for (const Command& command : commands) {
    if (parser.got_subcommand(command.name)) return command.run();
  }
  std::fputs(parser.help().c_str(), stderr);
  return exit_usage;
}

}  // namespace
}  // namespace flambeau::cli

#ifdef __MINGW32__
// Windows's shells leave it to a program to turn *.flame into names.
extern "C" {
int _dowildcard = -1;  // NOLINT(bugprone-reserved-identifier)
}
#endif

int main(int argc, char** argv) {
  using namespace flambeau;
  using namespace flambeau::cli;
  os::survive_file_size_limit();
  // One queue to a CUDA device is all that is used, and the default eight take 0.1 s to open.
  if (std::getenv("CUDA_DEVICE_MAX_CONNECTIONS") == nullptr) os::set_environment("CUDA_DEVICE_MAX_CONNECTIONS", "1");
  os::prepare_console();
  std::vector<char*> words(argv, argv + argc);
  // A double click on the program, or on a flame that opens with it.
  std::string studio = "studio";
  std::error_code ignored;
  if (os::was_double_clicked() && (argc == 1 || (argc == 2 && std::filesystem::is_regular_file(argv[1], ignored))))
    words.insert(words.begin() + 1, studio.data());
  int status = exit_failure;
  try {
    status = run(static_cast<int>(words.size()), words.data());
  } catch (const std::exception& error) {
    report(describe(error));
  }
  // The console would close before anyone had read why.
  if (status != 0 && os::was_double_clicked() && os::terminal_columns(stderr)) {
    std::fputs("Press Enter to close this window.\n", stderr);
    std::getchar();
  }
  return leave(status);
}
