// The CPU sampler.
#include <cstring>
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
      : TextureStorage(texture, sampling), codec_(texture.type, sampling.read) {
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
    const Colour colour = fetch.form == FetchForm::index    ? element(fetch.index)
                          : fetch.form == FetchForm::gather ? gather(fetch)
                                                            : filter(fetch);
    return {codec_.result(colour[0]), codec_.result(colour[1]), codec_.result(colour[2]), codec_.result(colour[3])};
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
    const int face = face_of(place.at);
    const auto [s, t, major] = in_frame(face, place.at);
    const float scale = 1 / major;
    return {place.image * cube_faces + face, {(s * scale + 1) / 2, (t * scale + 1) / 2, 0}};
  }

  Spot descend(const Place& place, int level) const {
    const bool cube = is_cube(description.shape);
    const bool clamps = cube && (sampler.seamless || (sampler.filter == Filter::point && description.levels == 1));
    Spot spot{level, place.image, {1, 1, 1}, {Address::clamp, Address::clamp, Address::clamp}, {0.5, 0.5, 0.5}};
    for (int axis = 0; axis < axes_of(description.shape); ++axis) {
      spot.size[axis] = static_cast<std::int64_t>(extents(level)[axis]);
      if (!clamps) spot.modes[axis] = sampler.address[axis];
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

  Colour seamless_texel(Spot spot, const Index& index) const {
    const std::int64_t x = std::clamp<std::int64_t>(index[0], 0, spot.size[0] - 1);
    const std::int64_t y = std::clamp<std::int64_t>(index[1], 0, spot.size[1] - 1);
    if (x == index[0] && y == index[1]) return texel(spot, index);
    if (x != index[0] && y != index[1]) {
      // Only three texels meet at a corner.
      Colour mean{};
      for (const Index& other : {Index{x, y, 0}, Index{index[0], y, 0}, Index{x, index[1], 0}}) {
        accumulate(mean, seamless_texel(spot, other), 1.0 / 3);
      }
      return mean;
    }
    const int face = static_cast<int>(spot.image % cube_faces);
    const CubeTexel neighbour = across_edge({face, index[0], index[1]}, spot.size[0]);
    spot.image += neighbour.face - face;
    return texel(spot, {neighbour.x, neighbour.y, 0});
  }

  static void accumulate(Colour& sum, const Colour& colour, double weight) {
    for (int channel = 0; channel < 4; ++channel) sum[channel] += weight * colour[channel];
  }

  static std::array<Span, 3> footprint(const Spot& spot) {
    std::array<Span, 3> spans;
    for (int axis = 0; axis < 3; ++axis) {
      const double last = static_cast<double>(spot.size[axis]) - 0.5;
      spans[axis] =
          linear_span(spot.modes[axis] == Address::clamp ? std::clamp(spot.at[axis], 0.5, last) : spot.at[axis]);
    }
    return spans;
  }

  Colour nearest(const Spot& spot) const {
    const auto index = [&](int axis) { return static_cast<std::int64_t>(std::floor(spot.at[axis])); };
    return texel(spot, {index(0), index(1), index(2)});
  }

  /// Adds one level's part of a blend. `share` is in 256ths.
  void blend_level(Colour& sum, const Spot& spot, int share) const {
    if (share == 0) return;
    if (sampler.filter == Filter::point) return accumulate(sum, nearest(spot), static_cast<double>(share) / unit);
    std::array<Span, 3> spans = footprint(spot);
    if (sampler.seamless) spans = {linear_span(spot.at[0]), linear_span(spot.at[1]), Span{}};
    const std::array<int, 8> weights = corner_weights(share, spans);
    for (int corner = 0; corner < 8; ++corner) {
      if (weights[corner] == 0) continue;
      const Index index{spans[0].first + (corner & 1), spans[1].first + (corner >> 1 & 1),
                        spans[2].first + (corner >> 2)};
      accumulate(sum, sampler.seamless ? seamless_texel(spot, index) : texel(spot, index),
                 static_cast<double>(weights[corner]) / unit);
    }
  }

  Colour filter(const Fetch& fetch) const {
    const Place place = locate(fetch);
    int lod = level_of_detail(*this, fetch);
    if (sampler.mip_filter == Filter::point) lod = (lod + unit / 2) / unit * unit;
    const int coarse_share = lod % unit;
    const Spot fine = descend(place, lod / unit);
    if (sampler.filter == Filter::point && coarse_share == 0) return nearest(fine);
    Colour sum{};
    blend_level(sum, fine, unit - coarse_share);
    if (coarse_share > 0) blend_level(sum, descend(place, fine.level + 1), coarse_share);
    return sum;
  }

  Colour gather(const Fetch& fetch) const {
    const Spot spot = descend(locate(fetch), 0);
    const std::int64_t x = linear_span(spot.at[0]).first;
    const std::int64_t y = linear_span(spot.at[1]).first;
    const auto tap = [&](int right, int down) { return texel(spot, {x + right, y + down, 0})[fetch.index]; };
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
