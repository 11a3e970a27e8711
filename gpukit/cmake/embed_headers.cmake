# Writes OUTPUT, a source file that holds the text of each of HEADERS (comma-separated, relative to ROOT).
string(REPLACE "," ";" headers "${HEADERS}")
set(entries "")
foreach(header IN LISTS headers)
  file(READ "${ROOT}/${header}" text)
  string(APPEND entries "      {\"${header}\", R\"gpukit(${text})gpukit\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"embedded_headers.hpp\"

std::span<const gpukit::detail::EmbeddedHeader> gpukit::detail::embedded_headers() {
  static constexpr EmbeddedHeader headers[] = {
${entries}  };
  return headers;
}
")
