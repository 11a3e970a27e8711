#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "manual.hpp"

namespace flambeau::cli {
namespace {

/// A command's options with dashes, and the one that the parser adds.
std::vector<Option> named_options(const Command& command) {
  std::vector<Option> options{{"-h,--help", "", "Print the help and exit", {}}};
  std::remove_copy_if(command.options.begin(), command.options.end(), std::back_inserter(options), is_positional);
  return options;
}

/// The words of a value such as "auto|single|double", with spaces between them. Any other value has none.
std::string choices(const Option& option) {
  const std::vector<std::string> words = split_at('|', option.value);
  return words.size() > 1 ? fmt::format("{}", fmt::join(words, " ")) : "";
}

/// As one word of zsh or fish, both of which take a backslash before these in double quotes.
std::string word(std::string_view text) { return '"' + escaped(text, "\\\"$") + '"'; }

}  // namespace

std::string bash_completion(const std::vector<Command>& commands) {
  std::string names, values, options;
  for (const Command& command : commands) {
    names += command.name + " ";
    std::string all;
    for (const Option& option : named_options(command)) {
      for (const std::string& name : split_at(',', option.names)) {
        all += name + " ";
        if (choices(option).empty()) continue;
        values += fmt::format("    {}:{}:*) words='{}' ;;\n", command.name, name, choices(option));
      }
    }
    options += fmt::format("    {}:*:-*) words='{}' ;;\n", command.name, all);
  }
  return fmt::format(R"sh(_flambeau() {{
  local words=
  case ${{COMP_WORDS[1]}}:$3:$2 in
{}{}  esac
  ((COMP_CWORD > 1)) || words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _flambeau flambeau
)sh",
                     values, options, names);
}

std::string zsh_completion(const std::vector<Command>& commands) {
  std::string names, cases;
  for (const Command& command : commands) {
    names += "\n    " + word(command.name + ":" + command.summary);
    cases += fmt::format("  {}) _arguments", command.name);
    for (const Option& option : named_options(command)) {
      const std::string action = choices(option).empty() ? "_files" : "(" + choices(option) + ")";
      const std::string value = option.value.empty() ? "" : ":" + escaped(option.value, ":") + ":" + action;
      for (const std::string& name : split_at(',', option.names)) {
        cases += " \\\n    " + escaped(word(fmt::format("*{}[{}]{}", name, escaped(option.help, "[]"), value)), "`");
      }
    }
    cases += " '*:file:_files' ;;\n";
  }
  return fmt::format(R"sh(#compdef flambeau
if ((CURRENT == 2)); then
  local -a subcommands=({})
  _describe subcommand subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

std::string fish_completion(const std::vector<Command>& commands) {
  std::string text;
  for (const Command& command : commands) {
    text += fmt::format("complete -c flambeau -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                        word(command.summary));
    for (const Option& option : named_options(command)) {
      text += fmt::format("complete -c flambeau -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& name : split_at(',', option.names)) {
        text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (!option.value.empty()) text += choices(option).empty() ? " -r" : " -x -a " + word(choices(option));
      text += " -d " + word(option.help) + "\n";
    }
  }
  return text;
}

}  // namespace flambeau::cli
