#include "variations/shared/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "flambeau/error.hpp"
#include "variations/shared/maps.hpp"

namespace flambeau::variations {
namespace {

/// Twice the area.
double size_of(const Mesh& mesh, const Mesh::Face& face) {
  const Mesh::Vertex &a = mesh.vertices[face[0]], &b = mesh.vertices[face[1]], &c = mesh.vertices[face[2]];
  const double ux = b.x - a.x, uy = b.y - a.y, uz = b.z - a.z, vx = c.x - a.x, vy = c.y - a.y, vz = c.z - a.z;
  return std::hypot(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx);
}

std::vector<double> area_weights(const Mesh& mesh, const std::vector<Mesh::Face>& faces) {
  std::vector<double> weights(faces.size());
  std::ranges::transform(faces, weights.begin(), [&](const Mesh::Face& face) { return size_of(mesh, face); });
  const double least = std::ranges::min(weights), most_times = faces.size() < 5000 ? 5000 : 500;
  for (double& weight : weights) weight = weight > 0 ? std::min(std::round(weight / least), most_times) : 0;
  return weights;
}

/// Walker's table: for each entry, its chance in 2^30 of being kept, and the entry to take otherwise.
Texture alias_table(std::vector<double> weights) {
  const double mean = std::reduce(weights.begin(), weights.end()) / static_cast<double>(weights.size());
  std::vector<std::uint32_t> table(2 * weights.size()), light, heavy;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    table[2 * i + 1] = i;
    (weights[i] < mean ? light : heavy).push_back(i);
  }
  while (!light.empty() && !heavy.empty()) {
    const std::size_t taker = light.back();
    const std::uint32_t giver = heavy.back();
    light.pop_back();
    table[2 * taker] = static_cast<std::uint32_t>(0x1p30 * std::max(weights[taker], 0.0) / mean);
    table[2 * taker + 1] = giver;
    weights[giver] -= mean - weights[taker];
    if (weights[giver] < mean) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
  return Texture(std::move(table));
}

/// The `members` of each corner of each face, as whole numbers of `unit`, which this chooses.
Texture corner_table(const Mesh& mesh, const std::vector<Mesh::Face>& faces,
                     std::initializer_list<double Mesh::Vertex::*> members, double& unit) {
  const auto for_each_number = [&](const auto& visit) {
    for (const Mesh::Face& face : faces) {
      for (const int corner : face) {
        for (const auto member : members) visit(mesh.vertices[corner].*member);
      }
    }
  };
  double reach = 1e-30;
  for_each_number([&](double number) { reach = std::max(reach, std::abs(number)); });
  unit = std::ldexp(1.0, std::ilogb(reach) - 29);
  std::vector<std::uint32_t> words;
  words.reserve(3 * faces.size() * members.size());
  for_each_number([&](double number) { words.push_back(static_cast<std::uint32_t>(std::llround(number / unit))); });
  return Texture(std::move(words));
}

}  // namespace

std::size_t Mesh::PlaceHash::operator()(const Place& place) const {
  std::size_t hash = 0;
  for (const std::int64_t part : place)
    hash = (hash ^ hash >> 29U ^ static_cast<std::size_t>(part)) * 0x9E3779B97F4A7C15;
  return hash;
}

int Mesh::add_vertex(const Vertex& vertex) {
  const Place place{std::llround(1e4 * vertex.x), std::llround(1e4 * vertex.y), std::llround(1e4 * vertex.z)};
  const auto [entry, is_new] = known_.try_emplace(place, static_cast<int>(vertices.size()));
  if (is_new) vertices.push_back(vertex);
  return entry->second;
}

void Mesh::add_face(int a, int b, int c) {
  if (faces.size() >= most_faces) throw Error("a mesh may have at most " + std::to_string(most_faces) + " triangles");
  faces.push_back({a, b, c});
}

Mesh Mesh::subdivided() const {
  Mesh finer;
  finer.is_mapped = is_mapped;
  const auto between = [&](int from, int to) {
    const Vertex &a = vertices[from], &b = vertices[to];
    return finer.add_vertex({(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2, (a.u + b.u) / 2, (a.v + b.v) / 2});
  };
  for (const auto& [i, j, k] : faces) {
    const int a = between(i, i), b = between(j, j), c = between(k, k);
    const int ab = between(i, j), bc = between(j, k), ca = between(k, i);
    finer.add_face(a, ab, ca);
    finer.add_face(ab, b, bc);
    finer.add_face(bc, c, ca);
    finer.add_face(ab, bc, ca);
  }
  return finer;
}

void Mesh::smooth(int passes, double lambda, double mu) {
  if (passes < 1) return;
  std::vector<std::pair<int, int>> edges;
  edges.reserve(3 * faces.size());
  for (const Face& face : faces) {
    for (std::size_t k = 0; k < 3; ++k) edges.emplace_back(std::minmax(face[k], face[(k + 1) % 3]));
  }
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());

  struct Pull {
    double x = 0, y = 0, z = 0, count = 0;
  };
  for (int step = 0; step < 2 * passes; ++step) {
    std::vector<Pull> pulls(vertices.size());
    for (const auto& [a, b] : edges) {
      const double x = vertices[b].x - vertices[a].x, y = vertices[b].y - vertices[a].y;
      const double z = vertices[b].z - vertices[a].z;
      pulls[a] = {pulls[a].x + x, pulls[a].y + y, pulls[a].z + z, pulls[a].count + 1};
      if (a != b) pulls[b] = {pulls[b].x - x, pulls[b].y - y, pulls[b].z - z, pulls[b].count + 1};
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      if (pulls[i].count < 2) continue;
      const double share = (step % 2 == 0 ? lambda : mu) / pulls[i].count;
      vertices[i].x += share * pulls[i].x;
      vertices[i].y += share * pulls[i].y;
      vertices[i].z += share * pulls[i].z;
    }
  }
}

MeshSampler::MeshSampler(const Mesh& mesh, Chance chance) {
  const auto is_sound = [&](int index) {
    if (index < 0 || index >= std::ssize(mesh.vertices)) return false;
    const Mesh::Vertex& p = mesh.vertices[index];
    return std::isfinite(p.x + p.y + p.z + p.u + p.v);
  };
  std::vector<Mesh::Face> faces = mesh.faces;
  std::erase_if(faces, [&](const Mesh::Face& face) { return !std::ranges::all_of(face, is_sound); });
  if (faces.empty()) return;
  faces_ = static_cast<int>(faces.size());
  using Vertex = Mesh::Vertex;
  corners_ = corner_table(mesh, faces, {&Vertex::x, &Vertex::y, &Vertex::z}, unit_);
  if (mesh.is_mapped) places_ = corner_table(mesh, faces, {&Vertex::u, &Vertex::v}, uv_unit_);
  if (chance == Chance::by_area) aliases_ = alias_table(area_weights(mesh, faces));
}

Int MeshSampler::random_face() const {
  const Int face = min(to_int(uniform(faces_) * random_unit()), uniform_int(faces_ - 1));
  if (!aliases_) return face;
  return select_int(shift_right_unsigned(random_bits(), 2) < (*aliases_)[2 * face], face, (*aliases_)[2 * face + 1]);
}

MeshSampler::Sample MeshSampler::draw() const {
  if (!corners_) return {};
  const Int face = random_face();
  const Real outwards = sqrt(random_unit());
  const Real second = outwards * random_unit(), first = outwards - second;
  const auto corner = [&](int k) {
    const auto part = [&](int axis) { return to_real((*corners_)[9 * face + (3 * k + axis)]); };
    return uniform(unit_) * Vec3{part(0), part(1), part(2)};
  };
  const Vec3 start = corner(0), first_edge = corner(1) - start, second_edge = corner(2) - start;
  Sample sample{start + first * first_edge + second * second_edge, first_edge, second_edge, {}};
  if (places_) {
    const auto place = [&](int k) {
      return Vec2{to_real((*places_)[6 * face + 2 * k]), to_real((*places_)[6 * face + (2 * k + 1)])};
    };
    sample.uv = uniform(uv_unit_) * ((1 - outwards) * place(0) + first * place(1) + second * place(2));
  }
  return sample;
}

std::vector<Parameter> with_mesh_parameters(std::vector<Parameter> own) {
  own.insert(own.end(), {real("scale_x", 1), real("scale_y", 1), real("scale_z", 1), real("offset_x", 0),
                         real("offset_y", 0), real("offset_z", 0), integer("subdiv_level", 0, 0, 6),
                         integer("subdiv_smooth_passes", 12, 0, 24), real("subdiv_smooth_lambda", 0.42),
                         real("subdiv_smooth_mu", -0.45), integer("blend_colormap", 1, 0, 1), real("displ_amount", 0.1),
                         integer("blend_displ_map", 1, 0, 1), integer("receive_only_shadows", 0, 0, 1)});
  return own;
}

MeshSettings::MeshSettings(std::span<const Real> values) {
  const std::span<const Real> own = values.last(14);
  scale = {own[0], own[1], own[2]};
  offset = {own[3], own[4], own[5]};
  subdivisions = own[6];
  smoothing_passes = own[7];
  lambda = own[8];
  mu = own[9];
  blend_colors = own[10];
  displacement = own[11];
  blend_displacement = own[12];
}

Result point_on_mesh(Call& v, const MeshSampler& mesh, const MeshSettings& settings, std::size_t maps) {
  const auto scaled = [&](Vec3 a) {
    return Vec3{settings.scale.x * a.x, settings.scale.y * a.y, settings.scale.z * a.z};
  };
  const MeshSampler::Sample sample = mesh.draw();
  Vec3 point = scaled(sample.position) + settings.offset;
  if (!mesh.is_mapped()) return v.weight * point;

  if (const SurfaceMap colors(v, maps, settings.blend_colors); colors) colors.paint(v, sample.uv);
  if (const SurfaceMap heights(v, maps + 1, settings.blend_displacement); heights) {
    // JWildfire takes the edges' y for their z, so the normal is this diagonal, or its opposite, or nothing.
    const Vec3 a = scaled(sample.first_edge), b = scaled(sample.second_edge);
    const Real lift = sign(a.x * b.y - a.y * b.x) * settings.displacement * heights.height_at(sample.uv);
    point = point + (lift * std::sqrt(0.5)) * Vec3{0, -1, 1};
  }
  return v.weight * point;
}

}  // namespace flambeau::variations
