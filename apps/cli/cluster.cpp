#include "cluster.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#include "command.hpp"
#include "console.hpp"
#include "flambeau/error.hpp"
#include "flambeau/render.hpp"
#include "flambeau/system.hpp"

namespace flambeau::cli {
namespace {

Cluster& join_cluster() {
#ifdef FLAMBEAU_MPI_MODULE
  std::string reason;
  // Beside the program in a build folder, and among the libraries once installed. MPI's own plug-ins need its symbols.
  const std::filesystem::path home = os::program_path().parent_path();
  for (const std::filesystem::path& folder : {home, home / "../lib/flambeau"}) {
    try {
      const os::SharedLibrary module(folder / FLAMBEAU_MPI_MODULE, os::SharedLibrary::Symbols::shared);
      return *module.find<Cluster*()>("flambeau_join_cluster")();
    } catch (const Error& failure) {
      if (reason.empty() || std::strstr(failure.what(), FLAMBEAU_MPI_MODULE) == nullptr) reason = failure.what();
    }
  }
  throw Error("--mpi needs an MPI library (Debian's openmpi-bin) and " FLAMBEAU_MPI_MODULE ": " + reason);
#else
  throw Error("this program was built without MPI; install it (Debian's libopenmpi-dev) and build again");
#endif
}

/// What the launcher told this process.
struct Launch {
  const char* variable = "";
  int processes = 1;
};

Launch find_launch() {
  // Slurm's is last, since an mpirun within one of its steps may start fewer.
  for (const char* variable : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* const text = std::getenv(variable)) {
      Launch launch{variable};
      std::from_chars(text, text + std::strlen(text), launch.processes);
      return launch;
    }
  }
  return {};
}

}  // namespace

std::string Cluster::choose_device(const std::string& device) {
  const DeviceInfo first = Renderer(device).device();
  std::vector<std::string> alike;
  if (first.id != "cpu" && device.find(':') == std::string::npos) {
    const std::string kind = first.id.substr(0, first.id.find(':'));
    for (const DeviceInfo& other : devices()) {
      // OpenCL also lists processors, and GPUs that would hold the others up.
      const bool fits = kind == "cuda" || other.description == first.description;
      if (other.available && other.id.starts_with(kind) && fits) alike.push_back(other.id);
    }
  }
  if (alike.empty()) alike.push_back(first.id);
  const auto count = static_cast<int>(alike.size()), own = local_rank() % count;
  sharers_ = (local_size() - own - 1) / count + 1;
  // The first is the one that `auto` takes, and left as that it can still give way to another.
  return device == "auto" && own == 0 ? device : alike[own];
}

int on_cluster(const std::function<int(Cluster&)>& work) {
  const Launch launch = find_launch();
  Cluster& cluster = join_cluster();
  if (cluster.size() == 1 && launch.processes > 1) {
    cluster.finish();
    throw Error(
        fmt::format("{} says that there are {} processes, but MPI joins this one to no other; use the mpirun of the "
                    "MPI that flambeau was built with",
                    launch.variable, launch.processes));
  }
  int status = exit_failure;
  try {
    status = work(cluster);
  } catch (const std::exception& error) {
    report("rank " + std::to_string(cluster.rank()) + ": " + describe(error));
  }
  if (status != 0) cluster.abort(status);
  cluster.finish();
  return status;
}

}  // namespace flambeau::cli
