#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <algorithm>
#include <cstdint>
#include "core/grid.h"
#include "core/raster.h"

namespace hogback {

/// A layer with a meaning that passes agree on. Recipes may add layers of any other name.
struct LayerInfo {
  std::string_view name;
  std::string_view unit;
  std::string_view meaning;
  float absent = 0;  ///< the value that means the same as having no such layer
};

inline constexpr std::string_view kHeight = "height";
/// Never stored: it is measured afresh wherever it is read.
inline constexpr std::string_view kSlope = "slope";
inline constexpr std::string_view kWear = "wear";
inline constexpr std::string_view kDeposit = "deposit";
inline constexpr std::string_view kFlow = "flow";
inline constexpr std::string_view kProtect = "protect";
inline constexpr std::string_view kWaterDepth = "water_depth";
inline constexpr std::string_view kWaters = "waters";
inline constexpr std::string_view kDrawn = "drawn";
inline constexpr std::string_view kGrowth = "growth";
inline constexpr std::string_view kHighlands = "highlands";
inline constexpr std::string_view kHardness = "hardness";
inline constexpr std::string_view kBedLevel = "bed_level";
inline constexpr std::string_view kBedThickness = "bed_thickness";
inline constexpr std::string_view kBedHardness = "bed_hardness";
inline constexpr std::string_view kRain = "rain";
inline constexpr std::string_view kVegetation = "vegetation";
inline constexpr std::string_view kSnowCover = "snow_cover";
inline constexpr std::string_view kLooseSand = "loose_sand";
inline constexpr std::string_view kWash = "wash";
inline constexpr std::string_view kWashDistance = "wash_distance";
inline constexpr std::string_view kWashHeight = "wash_height";
inline constexpr std::string_view kBoulders = "boulders";
inline constexpr std::string_view kConcavity = "concavity";
inline constexpr std::string_view kOcclusion = "occlusion";
inline constexpr std::string_view kFoldEast = "fold_east";
inline constexpr std::string_view kFoldSouth = "fold_south";
inline constexpr std::array<std::string_view, 6> kMaterials{"rock", "scree", "sand", "mud", "grass", "snow"};
inline constexpr std::array<std::string_view, 3> kColour{"red", "green", "blue"};

inline constexpr std::array kKnownLayers{
    LayerInfo{kHeight, "m", "The surface of the land."},
    LayerInfo{kWear, "m", "How much of the original ground erosion has removed."},
    LayerInfo{kDeposit, "m", "How thick the sediment lies. Later erosion takes this first."},
    LayerInfo{kFlow, "m²", "The area that drains through each cell."},
    LayerInfo{kProtect, "", "From 0 to 1: at 1, no eroding pass changes the cell."},
    LayerInfo{kWaterDepth, "m", "The depth of a lake, whose surface is at `height` + this."},
    LayerInfo{kWaters, "", "What a map shows: 0 for land, 1 for a river, 2 for a lake and 3 for the sea."},
    LayerInfo{kDrawn, "", "1 along the middle of a drawn river."},
    LayerInfo{kGrowth, "", "When a river reached the cell, from just over 0 to 1; 0 where none did."},
    LayerInfo{kHighlands, "", "Where the land is to rise: 0 on plains and 1 in the highest mountains.", 0.2F},
    LayerInfo{kHardness, "", "From 0 to 1. At 1, rock wears 20 times more slowly and stands far steeper."},
    LayerInfo{kBedLevel, "m", "The height at which one bed of the strata lies, or would lie."},
    LayerInfo{kBedThickness, "m", "The usual height from one hard bed to the next.", 100},
    LayerInfo{kBedHardness, "", "The `hardness` of the hardest beds."},
    LayerInfo{kRain, "", "Rainfall, where 1 is the map's mean.", 1},
    LayerInfo{kVegetation, "", "From 0 for bare ground to 1 for forest, which loses a fifth as much soil."},
    LayerInfo{kSnowCover, "", "The share of the ground that lies under snow."},
    LayerInfo{kLooseSand, "m", "How thick the wind's sand lies."},
    LayerInfo{kWash, "", "1 on the walkable floor of a path or pad, and 0 outside."},
    LayerInfo{kWashDistance, "m", "How far outside the nearest such floor a cell is; negative on it.", 1e12F},
    LayerInfo{kWashHeight, "m", "The height of that floor."},
    LayerInfo{kBoulders, "", "1 on a boulder."},
    LayerInfo{kConcavity, "", "Positive in hollows and negative on crests; mostly within ±0.3."},
    LayerInfo{kOcclusion, "", "The share of the sky that the land hides."},
    LayerInfo{kFoldEast, "m", "How far a vertex moves east in meshes."},
    LayerInfo{kFoldSouth, "m", "How far a vertex moves south."},
    LayerInfo{kMaterials[0], "",
              "A material's weight. With `scree`, `sand`, `mud`, `grass` and `snow`, it adds up to 1."},
    LayerInfo{kColour[0], "",
              "With `green` and `blue`, the colour of the ground in linear light, from 0 to 1."},
};

/// The values of the layer `waters`.
enum class Water : std::uint8_t { none, river, lake, sea };

inline Water water_of(float value) { return static_cast<Water>(std::clamp(value + 0.5F, 0.0F, 3.0F)); }

/// The unit of a known layer, or nothing.
std::string_view layer_unit(std::string_view name);

/// What stands for a layer that the terrain lacks, and fills a new one outside its pass's mask.
float absent_value(std::string_view name);

/// A grid and its named layers. There is always a `height`, and no other layer holds voids.
///
/// Layers are immutable and shared, so a copy is cheap and a pass that fails leaves its input whole.
class Terrain {
 public:
  using Layer = std::shared_ptr<const Field>;

  Terrain(Grid grid, Field height);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Size size() const { return grid_.size; }
  [[nodiscard]] const Field& height() const { return *height_; }

  /// Throws an InputError that suggests the nearest name.
  [[nodiscard]] const Field& layer(std::string_view name) const { return *share(name); }
  [[nodiscard]] const Layer& share(std::string_view name) const;
  /// Null where there is no such layer.
  [[nodiscard]] const Field* find(std::string_view name) const;
  [[nodiscard]] std::vector<std::string> layer_names() const;

  /// Adds or replaces a layer, which must have the grid's size.
  void set(std::string_view name, Field values);
  void set_sea_level(float metres) { grid_.sea_level = metres; }

 private:
  Grid grid_;
  std::map<std::string, Layer, std::less<>> layers_;
  Layer height_;  // also in the map; loops ask for it too often to look it up
};

}  // namespace hogback
