#include "run/keys.h"

#include <bit>
#include <functional>

#include "core/hash.h"

namespace hogback {
namespace {

Key with_number(Key key, double number) { return hash(key, std::bit_cast<std::uint64_t>(number)); }

Key content_key(const Field& values) {
  std::vector<Key> blocks(divide_up(values.cells(), kBlockCells));
  for_blocks(values.cells(), kBlockCells, [&](std::size_t begin, std::size_t end) {
    const std::string_view bytes(reinterpret_cast<const char*>(&values[begin]),
                                 (end - begin) * sizeof(float));
    blocks[begin / kBlockCells] = std::hash<std::string_view>()(bytes);
  });
  Key key = grid_key({values.size()});
  for (const Key block : blocks) key = hash(key, block);
  return key;
}

}  // namespace

Key grid_key(const Grid& grid) {
  Key key = hash(hash(0, grid.size.width), grid.size.height);
  for (const double number : {grid.cell_x, grid.cell_y, double{grid.sea_level.value_or(kVoid)}})
    key = with_number(key, number);
  if (const auto& place = grid.placement) {
    for (const int number : {place->x, place->y, place->map.width, place->map.height})
      key = hash(key, number);
  }
  if (!grid.georeference) return key;
  for (const double term : grid.georeference->transform) key = with_number(key, term);
  return hash(key, grid.georeference->crs);
}

LayerKeys content_keys(const Terrain& terrain) {
  LayerKeys keys;
  for (const auto& [name, layer] : terrain.layers()) keys[name] = content_key(*layer);
  // A pass that reads the features reads the heights too.
  for (const Feature& feature : terrain.features()) {
    Key& key = keys[std::string(kHeight)];
    for (const Station& station : feature.line)
      key = with_number(with_number(with_number(key, station.at.x), station.at.y), station.height);
  }
  return keys;
}

}  // namespace hogback
