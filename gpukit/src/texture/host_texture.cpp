// The CPU sampler.
#include <cstring>
#include <utility>
#include <vector>

#include <gpukit/memory.hpp>

#include "addressing.hpp"
#include "channels.hpp"
#include "cube.hpp"
#include "level_of_detail.hpp"

namespace gpukit::detail {

class HostTexture final : public TextureStorage {
 public:
  HostTexture(const TextureDescription& texture, const Sampler& sampling)
      : TextureStorage(texture, sampling), codec_(texture, sampling.read) {
    for (int level = 0; level < description.levels; ++level) {
      levels_.emplace_back(std::nullopt, MemoryKind::host, level_bytes(level));
    }
    for (int channel = 0; channel < description.channels; ++channel) {
      border_[channel] = codec_.border(sampler.border[channel], channel);
    }
  }

  void upload(const std::byte* texels, int level) override {
    std::memcpy(levels_[level].data(), texels, levels_[level].size());
  }

  const HostTexture* host() const override { return this; }

  Texel<unsigned> sample(const Fetch& fetch) const {
    if (fetch.form == FetchForm::gather) return gather(fetch);
    const Colour colour = fetch.form == FetchForm::index ? element(fetch.index) : filter(fetch);
    const bool filters =
        sampler.filter == Filter::linear || (sampler.mip_filter == Filter::linear && description.levels > 1);
    const auto result = [&](int i) {
      return filters ? codec_.filtered(colour[i], i) : codec_.unfiltered(colour[i], i);
    };
    return {result(0), result(1), result(2), result(3)};
  }

 private:
  using Colour = std::array<double, 4>;
  using Index = std::array<std::int64_t, 3>;

  /// A position within one layer or face.
  struct Place {
    Size image = 0;
    std::array<float, 3> at{};
  };

  /// A position within one level of one layer or face.
  struct Spot {
    int level = 0;
    Size image = 0;
    Index size{};
    std::array<Address, 3> modes{};
    std::array<double, 3> at{};  ///< in texels
  };

  Place locate(const Fetch& fetch) const {
    Place place{0, {fetch.at.x, fetch.at.y, fetch.at.z}};
    if (is_layered(description.shape)) {
      place.image = std::min<Size>(static_cast<unsigned>(fetch.index), description.layers - 1);
    }
    if (!is_cube(description.shape)) return place;
    const auto [x, y, z] = onto_cube(fetch.at);
    const int face = face_of<float>({x, y, z});
    const auto [s, t, major] = in_frame<float>(face, {x, y, z});
    return {place.image * cube_faces + face, {face_coordinate(s), face_coordinate(t), 0}};
  }

  Spot descend(const Place& place, int level) const {
    const bool cube = is_cube(description.shape);
    Spot spot{level, place.image, {1, 1, 1}, {Address::clamp, Address::clamp, Address::clamp}, {0.5, 0.5, 0.5}};
    for (int axis = 0; axis < axes_of(description.shape); ++axis) {
      spot.size[axis] = static_cast<std::int64_t>(extents(level)[axis]);
      if (!sampler.seamless) spot.modes[axis] = sampler.address[axis];
      spot.at[axis] =
          texel_coordinate(place.at[axis], spot.size[axis], cube || sampler.normalized_coordinates, spot.modes[axis]);
    }
    return spot;
  }

  Colour stored(int level, Size position) const {
    Colour colour{};
    const std::byte* texel = levels_[level].data() + position * texel_bytes();
    for (int channel = 0; channel < description.channels; ++channel) colour[channel] = codec_.read(texel, channel);
    return colour;
  }

  Colour element(int index) const { return static_cast<Size>(index) < description.width ? stored(0, index) : Colour{}; }

  Colour texel(const Spot& spot, const Index& index) const {
    Size position = spot.image;
    for (int axis = 2; axis >= 0; --axis) {
      const std::int64_t inside = apply_address(index[axis], spot.size[axis], spot.modes[axis]);
      if (inside == in_border) return border_;
      position = position * spot.size[axis] + inside;
    }
    return stored(spot.level, position);
  }

  /// The texel at `index`, which may lie past one edge of its face.
  Colour seamless_texel(Spot spot, Index index) const {
    if (outside(spot, index, 0) || outside(spot, index, 1)) {
      const int face = static_cast<int>(spot.image % cube_faces);
      const CubeTexel neighbour = across_edge({face, index[0], index[1]}, spot.size[0]);
      spot.image += neighbour.face - face;
      index = {neighbour.x, neighbour.y, 0};
    }
    return texel(spot, index);
  }

  static bool outside(const Spot& spot, const Index& index, int axis) {
    return index[axis] < 0 || index[axis] >= spot.size[axis];
  }

  /// Adds the four texels from `first`, whose weights are in 256ths and in the order x + 2y.
  void blend_quad(Colour& sum, const Spot& spot, const Index& first, std::array<int, 4> weights) const {
    const auto index = [&](int corner) { return Index{first[0] + corner % 2, first[1] + corner / 2, first[2]}; };
    for (int corner = 0; sampler.seamless && corner < 4; ++corner) {
      if (!outside(spot, index(corner), 0) || !outside(spot, index(corner), 1)) continue;
      // Only three texels meet at a cube's corner, and they share the fourth's weight.
      const int missing = std::exchange(weights[corner], 0);
      const int third = (missing + 1) / 3;
      weights[corner ^ 1] += third;
      weights[corner ^ 2] += third;
      weights[corner ^ 3] += missing - 2 * third;
    }
    std::array<Colour, 4> taps{};
    for (int corner = 0; corner < 4; ++corner) {
      if (weights[corner] == 0) continue;
      taps[corner] = sampler.seamless ? seamless_texel(spot, index(corner)) : texel(spot, index(corner));
    }
    for (int channel = 0; channel < description.channels; ++channel) {
      sum[channel] +=
          codec_.blend({taps[0][channel], taps[1][channel], taps[2][channel], taps[3][channel]}, weights, channel);
    }
  }

  std::array<Span, 3> footprint(const Spot& spot) const {
    std::array<Span, 3> spans;
    for (int axis = 0; axis < 3; ++axis) {
      const double last = static_cast<double>(spot.size[axis]) - 0.5;
      spans[axis] =
          linear_span(spot.modes[axis] == Address::clamp && !sampler.seamless ? std::clamp(spot.at[axis], 0.5, last)
                                                                              : spot.at[axis]);
    }
    return spans;
  }

  static Index nearest(const Spot& spot) {
    Index index{};
    for (int axis = 0; axis < 3; ++axis) {
      index[axis] = static_cast<std::int64_t>(std::floor(spot.at[axis]));
      if (spot.modes[axis] == Address::clamp) index[axis] = apply_address(index[axis], spot.size[axis], Address::clamp);
    }
    return index;
  }

  /// Adds one level's part of a blend. `share` is in 256ths.
  void blend_level(Colour& sum, const Spot& spot, int share) const {
    if (sampler.filter == Filter::point) return blend_quad(sum, spot, nearest(spot), {share, 0, 0, 0});
    const std::array<Span, 3> spans = footprint(spot);
    for (int z = 0; z < 2; ++z) {
      const std::array<int, 4> weights = quad_weights(share, spans, z);
      if (weights != std::array<int, 4>{})
        blend_quad(sum, spot, {spans[0].first, spans[1].first, spans[2].first + z}, weights);
    }
  }

  Colour filter(const Fetch& fetch) const {
    const Place place = locate(fetch);
    int lod = level_of_detail(*this, fetch);
    if (sampler.mip_filter == Filter::point) lod = (lod + unit / 2) / unit * unit;
    const int coarse_share = lod % unit;
    const Spot fine = descend(place, lod / unit);
    if (sampler.filter == Filter::point && coarse_share == 0) return texel(fine, nearest(fine));
    Colour sum{};
    blend_level(sum, fine, unit - coarse_share);
    if (coarse_share > 0) blend_level(sum, descend(place, fine.level + 1), coarse_share);
    return sum;
  }

  Texel<unsigned> gather(const Fetch& fetch) const {
    const Spot spot = descend(locate(fetch), 0);
    const std::int64_t x = linear_span(spot.at[0]).first;
    const std::int64_t y = linear_span(spot.at[1]).first;
    const auto tap = [&](int right, int down) {
      const double raw = texel(spot, {x + right, y + down, 0})[fetch.index];
      return description.type == Channel::f32 ? codec_.unfiltered(raw, fetch.index) : codec_.filtered(raw, fetch.index);
    };
    return {tap(0, 1), tap(1, 1), tap(1, 0), tap(0, 0)};
  }

  ChannelCodec codec_;
  std::vector<Memory> levels_;
  Colour border_{};
};

std::unique_ptr<TextureStorage> make_host_texture(const TextureDescription& description, const Sampler& sampler) {
  return std::make_unique<HostTexture>(description, sampler);
}

Texel<unsigned> sample_on_host(const HostTexture* texture, const Fetch& fetch) {
  if (!texture) throw Error("the host can sample only a texture that was made without a CUDA context");
  return texture->sample(fetch);
}

}  // namespace gpukit::detail
