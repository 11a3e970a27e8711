// The only code that links MPI. Its default error handler ends the job with a message, so no status is checked.

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "../cluster.hpp"

namespace flambeau::cli {
namespace {

/// MPI's own wait spins, which would take a core from the ranks that are still working.
void wait_for(MPI_Request request) {
  constexpr int eager_tries = 2000;
  for (int done = 0, tries = 0; done == 0; tries = std::min(tries + 1, eager_tries)) {
    MPI_Test(&request, &done, MPI_STATUS_IGNORE);
    if (done == 0 && tries == eager_tries) std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
}

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &local_rank_);
    MPI_Comm_size(machine, &local_size_);
    MPI_Comm_free(&machine);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int local_rank() const override { return local_rank_; }
  int local_size() const override { return local_size_; }

  void broadcast(std::string& bytes) override {
    wait_for_all();
    std::uint64_t size = bytes.size();
    MPI_Bcast(&size, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    bytes.resize(size);
    MPI_Bcast(bytes.data(), static_cast<int>(size), MPI_CHAR, 0, MPI_COMM_WORLD);
  }

  void sum(std::span<std::uint64_t> values) override {
    wait_for_all();
    MPI_Reduce(rank_ == 0 ? MPI_IN_PLACE : values.data(), values.data(), static_cast<int>(values.size()), MPI_UINT64_T,
               MPI_SUM, 0, MPI_COMM_WORLD);
  }

  void finish() override {
    wait_for_all();
    MPI_Finalize();
  }

  [[noreturn]] void abort(int status) override {
    MPI_Abort(MPI_COMM_WORLD, status);
    std::_Exit(status);
  }

 private:
  static void wait_for_all() {
    MPI_Request request{};
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    wait_for(request);
  }

  int rank_ = 0, size_ = 1, local_rank_ = 0, local_size_ = 1;
};

}  // namespace
}  // namespace flambeau::cli

extern "C" flambeau::cli::Cluster* flambeau_join_cluster() {
  static flambeau::cli::MpiCluster cluster;
  return &cluster;
}
