#include "export/targets/weights.h"

#include <fmt/format.h>

#include <bit>

#include "codecs/png_writer.h"
#include "core/palettes.h"
#include "kernels/wide.h"
#include "render/maps.h"

namespace hogback {
namespace {

struct NamedWeight {
  Material material;
  const Field* weight;
};

std::vector<NamedWeight> weights_of(const Terrain& source) {
  std::vector<NamedWeight> all;
  all.reserve(kMaterials.size() + source.scenery().materials.size());
  for (const std::string_view name : kMaterials) all.push_back({{std::string(name)}, &source.layer(name)});
  for (const Material& each : source.scenery().materials)
    all.push_back({each, &source.layer(each.weight_layer())});
  return all;
}

/// The mean colour of the ground where a material shows. It is found from a sample of the cells.
Vec3 mean_colour(const Terrain& source, const NamedWeight& each) {
  constexpr std::size_t kSamples = 50'000;
  constexpr Vec3 kUnused{0.2F, 0.2F, 0.2F};
  const std::array channels{source.find(kColour[0]), source.find(kColour[1]), source.find(kColour[2])};
  const Vec3 usual =
      each.material.colour.value_or(built_in_colour(source.scenery(), each.material.name).value_or(kUnused));
  if (each.material.colour || std::count(channels.begin(), channels.end(), nullptr) > 0) return usual;
  Vec3 sum;
  float total = 0;
  for (std::size_t i = 0; i < each.weight->cells(); i += (each.weight->cells() / kSamples) | 1U) {
    const float share = std::clamp((*each.weight)[i], 0.0F, 1.0F);
    sum += Vec3{(*channels[0])[i], (*channels[1])[i], (*channels[2])[i]} * (share * share);
    total += share * share;
  }
  return total > 1 ? sum * (1 / total) : usual;
}

}  // namespace

MaterialWeights weights_as_bytes(const Terrain& source, const std::function<Field(const Field&)>& fit) {
  const std::vector<NamedWeight> all = weights_of(source);
  const auto add_to = [&](Field& sum, const NamedWeight& each) {
    for_cells_wide(sum.cells(), [out = sum.data(), in = each.weight->data()](std::size_t i) {
      out[i] += std::clamp(in[i], 0.0F, 1.0F);
    });
  };
  Field total(source.size(), 1e-9F);
  Field sum = total;
  MaterialWeights weights;
  for (const NamedWeight& each : all) {
    add_to(total, each);
    weights.names.push_back(each.material.name);
  }
  // Rounding the running sum, and not each weight, makes them add up to exactly 255.
  Grey left;
  for (std::size_t m = 0; m + 1 < all.size(); ++m) {
    add_to(sum, all[m]);
    const Field share = fit(map_cells_wide(
        sum.size(), [part = sum.data(), whole = total.data()](std::size_t i) { return part[i] / whole[i]; }));
    if (left.empty()) left = Grey(share.size(), 255);
    Grey& weight = weights.planes.emplace_back(share.size());
    for_cells_wide(weight.cells(),
                   [in = share.data(), out = weight.data(), rest = left.data()](std::size_t i) {
                     const auto after = std::min(rest[i], static_cast<std::uint8_t>(255 - to_byte(in[i])));
                     out[i] = rest[i] - after;
                     rest[i] = after;
                   });
  }
  weights.planes.push_back(std::move(left));
  return weights;
}

void describe_materials(ExportJob& job, const Terrain& source) {
  int count = 0;
  for (const NamedWeight& each : weights_of(source)) {
    const std::string key = fmt::format("material_looks/{}/", count++);
    const Vec3 colour = mean_colour(source, each);
    job.state(key + "name", each.material.name);
    job.state(key + "colour", std::vector<double>{colour.x, colour.y, colour.z});
    if (!each.material.photo) continue;
    const std::string file = "materials/" + each.material.name + ".png";
    if (job.writes_shared_files()) write_picture(job.file(file), srgb_picture(*each.material.photo));
    job.state(key + "photo", file);
    job.state(key + "photo_width_m", double{each.material.photo_width});
  }
}

Field terrain3d_control(const MaterialWeights& weights, const Grey& holes) {
  const auto count = static_cast<std::uint32_t>(std::min(weights.planes.size(), kMostTerrain3dMaterials));
  return map_cells(weights.planes[0].size(), [&](std::size_t i) {
    const auto weight = [&](std::uint32_t m) -> std::uint32_t { return weights.planes[m][i]; };
    std::uint32_t base = 0;
    std::uint32_t overlay = 1;
    for (std::uint32_t m = 1; m < count; ++m) {
      if (weight(m) > weight(overlay)) overlay = m;
      if (weight(overlay) > weight(base)) std::swap(base, overlay);
    }
    const std::uint32_t blend = 255 * weight(overlay) / std::max(weight(base) + weight(overlay), 1U);
    const std::uint32_t hole = !holes.empty() && holes[i] != 0 ? 1 : 0;
    return std::bit_cast<float>(base << 27U | overlay << 22U | blend << 14U | hole << 2U);
  });
}

}  // namespace hogback
