#include "flambeau/unnamed_file.hpp"

#include <array>

#include "flambeau/output.hpp"
#include "os/windows/handles.hpp"

namespace flambeau::os {

// Programs such as ffmpeg cannot open a file that is to be deleted when it is closed.
UnnamedFile::UnnamedFile(std::string_view content) : path_(fresh_name(std::filesystem::temp_directory_path())) {
  write_file(path_, std::array{content});
}

UnnamedFile::~UnnamedFile() { DeleteFileW(path_.c_str()); }

}  // namespace flambeau::os
