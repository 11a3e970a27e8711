#include "render/gather.hpp"

#include <algorithm>
#include <utility>

namespace flambeau::render {

void gather_cells(Team& team, const film::Planes& planes, std::span<film::Cell> cells) {
  if (const int plane = film::maximum_plane(planes); plane >= 0) {
    // A team can only sum, so the ranks take turns to give this plane while the rest give nothing.
    std::vector<std::uint64_t> given(cells.size());
    for (int rank = 1; rank < team.size(); ++rank) {
      for (std::size_t i = 0; i < cells.size(); ++i)
        given[i] = rank == team.rank() ? std::exchange(cells[i].channels[plane], 0) : 0;
      team.sum(given);
      for (std::size_t i = 0; i < cells.size() && team.rank() == 0; ++i)
        cells[i].channels[plane] = std::max<film::Uint64>(cells[i].channels[plane], given[i]);
    }
  }
  team.sum({reinterpret_cast<std::uint64_t*>(cells.data()), cells.size() * planes.size()});
}

}  // namespace flambeau::render
