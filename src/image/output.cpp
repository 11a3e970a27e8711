#include "flambeau/output.hpp"

#include "image/destination.hpp"
#include "image/output_file.hpp"

namespace flambeau {

void check_writable(const std::filesystem::path& path) { image::find_destination(path); }

void write_file(const std::filesystem::path& path, std::span<const std::string_view> parts) {
  image::OutputFile file(path);
  for (const std::string_view part : parts) file.write(part);
  file.commit();
}

}  // namespace flambeau
