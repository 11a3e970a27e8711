#include "flambeau/output.hpp"

#include "flambeau/output_file.hpp"
#include "os/destination.hpp"

namespace flambeau {

void check_writable(const std::filesystem::path& path) { os::find_destination(path); }

void write_file(const std::filesystem::path& path, std::span<const std::string_view> parts) {
  os::OutputFile file(path);
  for (const std::string_view part : parts) file.write(part);
  file.commit();
}

}  // namespace flambeau
