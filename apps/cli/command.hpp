#pragma once

// A subcommand as plain data, so that only main.cpp has to compile the argument parser.

#include <functional>
#include <string>
#include <vector>

namespace flambeau::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

using Text = const std::string&;

struct Option {
  std::string names;  ///< Such as "-o,--output". Without a dash, it is a required argument.
  std::string value;  ///< What the help calls its value; empty for a flag.
  std::string help;
  /// Takes the value, or throws an Error that says what was expected.
  std::function<void(Text)> set;
  bool many = false;  ///< It takes any number of values, and `set` gets each.
  bool required = false;
  bool one_by_one = false;  ///< With `many`: each value needs its own mention of the option, so FILE may follow it.
  bool optional = false;    ///< For an argument without a dash.
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::string examples;
  /// Called once the options are set. Returns the exit status, or throws.
  std::function<int()> run;
};

Command render_command();
Command develop_command();
Command merge_command();
Command animate_command();
Command breed_command();
Command studio_command();
Command info_command();
Command convert_command();
Command palette_command();
Command variations_command();
Command settings_command();
Command devices_command();
Command bench_command();

}  // namespace flambeau::cli
