#include <cstdio>

#include "cli/console.hpp"
#include "genomes.hpp"
#include "printer.hpp"
#include "tools.hpp"

namespace flambeau::cli::flam3 {

int convert_tool() {
  std::string flames;
  if (std::ungetc(std::getchar(), stdin) != EOF) {
    const Printer printer;
    for (Flame& flame : Genomes(std::nullopt).flames) flames += printer.text_of(Markup(std::move(flame)));
  }
  print("<conversions>\n" + flames + "</conversions>\n");
  return 0;
}

}  // namespace flambeau::cli::flam3
