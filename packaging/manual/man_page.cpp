#include <fmt/format.h>
#include <fmt/ranges.h>

#include "manual.hpp"

namespace flambeau::cli {
namespace {

std::string roff(std::string_view text) { return escaped(text, "\\-"); }

std::string section_of(const Command& command) {
  std::string usage = "flambeau " + command.name;
  std::string entries;
  for (const Option& option : command.options) {
    const std::string names = fmt::format("{}", fmt::join(split_at(',', roff(option.names)), ", "));
    const std::string value =
        is_positional(option) || option.value.empty() ? "" : " \\fI" + roff(option.value) + "\\fR";
    if (is_positional(option)) {
      usage += " " + (option.optional ? "[" + names + "]" : names) + (option.many ? "..." : "");
    }
    if (!is_positional(option) && option.required) usage += " " + names.substr(0, names.find(',')) + value;
    // A line that starts with a full stop would be a request; \& hides that.
    entries += fmt::format(".TP\n\\fB{}\\fR{}\n\\&{}\n", names, value, roff(option.help));
  }
  return fmt::format(".SS {}\n{}{}\n.PP\n{}.\n{}.PP\nExamples:\n.EX\n{}\n.EE\n", command.name, usage,
                     command.options.empty() ? "" : " [options]", roff(command.summary), entries,
                     roff(command.examples));
}

}  // namespace

std::string man_page(const std::vector<Command>& commands) {
  std::string sections;
  for (const Command& command : commands) sections += section_of(command);
  return fmt::format(R"(.TH FLAMBEAU 1 "" "Flambeau {}" "User Commands"
.nh
.ad l
.SH NAME
flambeau \- render, animate and breed fractal flames
.SH SYNOPSIS
\fBflambeau\fR \fISUBCOMMAND\fR [options]
.br
\fBflambeau\fR \fB\-\-help\fR | \fB\-\-version\fR
.SH DESCRIPTION
{}
Every subcommand takes \fB\-\-help\fR.
If an option is given twice, the last counts.
.SH SUBCOMMANDS
{}.SH EXIT STATUS
0 if everything was done, {} if a file, flame or device could not be used, and {} if the command line is wrong.
.SH FILES
These are under the prefix of the installation, such as \fI/usr\fR.
.TP
.I lib/flambeau/flam3
Put this folder first on the PATH, and flam3\-render, flam3\-animate, flam3\-genome and flam3\-convert are Flambeau.
.TP
.I share/doc/flambeau
The whole manual, and example flames.
)",
                     FLAMBEAU_VERSION, program_summary, sections, exit_failure, exit_usage);
}

}  // namespace flambeau::cli
