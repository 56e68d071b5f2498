#include "mesh/mesh.h"

#include <meshoptimizer.h>

#include <utility>
#include <vector>

#include "flow/water.h"
#include "mesh/positions.h"

namespace hogback {
namespace {

/// Calls `add` for the triangles of the cell south-east of a sample.
template <class Add>
void split_cell(const Field& height, int x, int y, const Add& add) {
  const Quad quad = cell_quad(height, x, y);
  if (quad == kNoQuad) return;
  add(Triangle{quad[0], quad[1], quad[3]});
  if (quad[2] != quad[3]) add(Triangle{quad[2], quad[3], quad[1]});
}

Buffer<Triangle> triangulate(const Field& height) {
  const auto for_row = [&](int y, const auto& add) {
    for (int x = 0; x + 1 < height.width(); ++x) split_cell(height, x, y, add);
  };
  std::vector<std::size_t> starts(height.height());
  for_rows(height.height() - 1, [&](int y) {
    std::size_t count = 0;
    for_row(y, [&](const Triangle&) { ++count; });
    starts[y] = count;
  });
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
  Buffer<Triangle> triangles(starts.back());
  for_rows(height.height() - 1, [&](int y) {
    std::size_t next = starts[y];
    for_row(y, [&](const Triangle& triangle) { triangles[next++] = triangle; });
  });
  return triangles;
}

}  // namespace

Quad cell_quad(const Field& height, int x, int y) {
  const auto a = static_cast<std::uint32_t>(height.index(x, y));
  const std::uint32_t b = a + 1;
  const std::uint32_t c = a + height.width();
  const std::uint32_t d = c + 1;
  // The more level diagonal follows ledges and crests; the other would cut saw teeth into them.
  const bool falling = is_void(height[b]) || is_void(height[c]) ||
                       std::abs(height[a] - height[d]) < std::abs(height[b] - height[c]);
  Quad quad = falling ? Quad{c, d, b, a} : Quad{a, c, d, b};
  if (is_void(height[quad[0]])) quad = {quad[2], quad[3], quad[0], quad[1]};
  if (is_void(height[quad[0]] + height[quad[1]] + height[quad[3]])) return kNoQuad;
  if (is_void(height[quad[2]])) quad[2] = quad[3];
  return quad;
}

Mesh land_mesh(const Terrain& terrain) {
  const Field& height = terrain.height();
  const Positions positions(terrain);
  const std::array channels{terrain.find(kColour[0]), terrain.find(kColour[1]), terrain.find(kColour[2])};
  const bool coloured = std::find(channels.begin(), channels.end(), nullptr) == channels.end();
  Mesh mesh{Buffer<Vec3>(height.cells()), Buffer<Vec3>(height.cells()),
            Buffer<Vec3>(coloured ? height.cells() : 0), triangulate(height)};
  for_rows(height.height(), [&](int y) {
    for (int x = 0; x < height.width(); ++x) {
      const std::size_t i = height.index(x, y);
      mesh.positions[i] = is_void(height[i]) ? Vec3{} : positions(x, y);
      mesh.normals[i] = is_void(height[i]) ? kUp : positions.normal(x, y);
      const auto channel = [&](std::size_t n) { return std::clamp((*channels[n])[i], 0.0F, 1.0F); };
      if (coloured) mesh.colours[i] = {channel(0), channel(1), channel(2)};
    }
  });
  return mesh;
}

std::pair<Vec3, Vec3> bounds_of(const Buffer<Vec3>& points) {
  Vec3 low = points.front();
  Vec3 high = low;
  for (const Vec3 point : points) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
  }
  return {low, high};
}

Mesh water_mesh(const Terrain& terrain) {
  Mesh mesh;
  const Field surface = shown_water_surface(terrain);
  const Positions positions(terrain);
  const float lift = water_lift(terrain.grid());
  for (int y = 0; y + 1 < surface.height(); ++y) {
    check_cancelled();
    for (int x = 0; x + 1 < surface.width();) {
      const int west = x++;
      const float level = water_in_cell(surface, west, y);
      if (is_void(level)) continue;
      while (x + 1 < surface.width() && std::abs(water_in_cell(surface, x, y) - level) < lift) ++x;
      const auto first = static_cast<std::uint32_t>(mesh.positions.size());
      for (const auto& [u, v] : {std::pair(west, y), {x, y}, {west, y + 1}, {x, y + 1}}) {
        const Vec3 corner = positions.unfolded(u, v);
        mesh.positions.push_back({corner.x, level + lift, corner.z});
        mesh.normals.push_back(kUp);
      }
      mesh.triangles.push_back({first, first + 2, first + 1});
      mesh.triangles.push_back({first + 1, first + 2, first + 3});
    }
  }
  return mesh;
}

void simplify(Mesh& mesh, double error) {
  if (mesh.triangles.empty()) return;
  const float* positions = &mesh.positions[0].x;
  const double scale = meshopt_simplifyScale(positions, mesh.positions.size(), sizeof(Vec3));
  std::uint32_t* indices = mesh.triangles[0].data();
  const std::size_t kept = meshopt_simplify(
      indices, indices, 3 * mesh.triangles.size(), positions, mesh.positions.size(), sizeof(Vec3), 0,
      static_cast<float>(error / scale), meshopt_SimplifyLockBorder, nullptr);
  mesh.triangles.resize(kept / 3);
}

void drop_unused_vertices(Mesh& mesh) {
  std::vector<std::uint32_t> place(mesh.positions.size());
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t vertex : triangle) place[vertex] = 1;
  }
  std::uint32_t kept = 0;
  for (std::size_t vertex = 0; vertex < place.size(); ++vertex) {
    if (std::exchange(place[vertex], kept) == 0) continue;
    for (Buffer<Vec3>* values : {&mesh.positions, &mesh.normals, &mesh.colours}) {
      if (!values->empty()) (*values)[kept] = (*values)[vertex];
    }
    ++kept;
  }
  for (Buffer<Vec3>* values : {&mesh.positions, &mesh.normals, &mesh.colours})
    values->resize(values->empty() ? 0 : kept);
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& vertex : triangle) vertex = place[vertex];
  }
}

}  // namespace hogback
