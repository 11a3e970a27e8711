# Writes OUTPUT, which defines included() with the text of each of FILES (comma-separated, relative to ROOT).
string(REPLACE "," ";" files "${FILES}")
set(cases "")
foreach(file IN LISTS files)
  file(READ "${ROOT}/${file}" text)
  string(REGEX REPLACE "\n(#pragma once|#include \")[^\n]*" "" text "\n${text}")
  string(SUBSTRING "${text}" 1 -1 text)
  string(APPEND cases "  if (path == \"${file}\") return R\"kernel(${text})kernel\";\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <stdexcept>

#include \"backend/gpu/kernel_files.hpp\"

std::string flambeau::gpu::included(std::string_view path) {
${cases}  throw std::logic_error(\"no such kernel file was embedded\");
}
")
