#include "backend/gpu/device.hpp"

#include <algorithm>

#include "backend/gpu/crowd.hpp"
#include "backend/gpu/develop.hpp"
#include "backend/gpu/mix.hpp"

namespace flambeau::gpu {

using namespace backend;

void Device::prepare(std::span<const Pass> passes, const develop::Recipe& recipe, Layout layout) {
  std::erase_if(workspace_.atlases, [&](const Atlas& atlas) {
    return atlas.textures != recipe.textures &&
           std::ranges::none_of(passes, [&](const Pass& pass) { return pass.program.textures == atlas.textures; });
  });
  build(passes, recipe, layout);
}

void Device::clear(Layout layout) {
  workspace_.mixed = {};
  if (workspace_.histogram.layout() != layout) {
    workspace_.histogram = {};
    workspace_.scratch = {};
    workspace_.histogram = {*queue_, layout};
  }
  workspace_.histogram.zero(*queue_);
}

Tally Device::iterate(const Pass& pass) {
  return pass.run.orbits == 0 ? Tally{} : walk_of(pass, workspace_.histogram.layout()).play(workspace_);
}

bool Device::interprets(const Pass& pass) const { return suits_the_interpreter(pass); }

std::vector<Tally> Device::interpret(std::span<const Member> members) { return gpu::interpret(members, workspace_); }

void Device::mix(const Mixture& mixture, Layout layout) { gpu::mix(mixture, layout, workspace_); }

Image Device::develop(const develop::Recipe& recipe) {
  Image image;
  Developer(recipe, *queue_).develop(workspace_, [&](const Buffer& band, std::size_t bytes, std::size_t place) {
    // The host clears its picture while the device works on the first band.
    if (place == 0) image = recipe.blank_image();
    queue_->read(band, 0, std::as_writable_bytes(std::span(image.pixels).subspan(place, bytes)));
  });
  return image;
}

void Device::read(std::size_t first, std::span<Cell> cells) { workspace_.histogram.read(*queue_, first, cells); }

void Device::write(std::size_t first, std::span<const Cell> cells) {
  workspace_.histogram.write(*queue_, first, cells);
}

}  // namespace flambeau::gpu
