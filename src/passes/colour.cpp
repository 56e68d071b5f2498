#include "framework/pass.h"
#include "landform/ground_colour.h"
#include "landform/rock.h"

namespace hogback {
namespace {

struct Colouring {
  static constexpr About kAbout{
      .kind = "colour",
      .summary = "Bakes the layers `red`, `green` and `blue` from the materials.",
      .method =
          "Each material has a colour, or a photo in its place. Mottling, strata and photos are all laid out "
          "in three dimensions on the folded land, so cliffs do not stretch them. Hollows are darkened and "
          "crests bleached. For more materials, repeat the pass with `extra` and `mask` both set to their "
          "layer.",
      .reads = {kHeight, kConcavity, kOcclusion, kMaterials},
      .reads_if_present = {kVegetation, kBeddingLayers, kFoldEast, kFoldSouth},
      .writes = {kColour},
      .works_in_bands = true,
      .bytes_per_cell = 40,
  };

  Vec3 rock, scree, sand, mud, grass, forest, snow;
  std::optional<Vec3> beds;
  std::optional<PhotoName> rock_tile, scree_tile, sand_tile, mud_tile, grass_tile;
  float tile_size;
  float variety;
  Varying extra;
  Vec3 extra_colour;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&Colouring::rock, {.name = "rock", .initial = "#7f6f60", .help = "The colour of cliffs."}),
      declare(&Colouring::scree, {.name = "scree", .initial = "#8d8376", .help = "The colour of fallen stones."}),
      declare(&Colouring::sand, {.name = "sand", .initial = "#a99a80", .help = "The colour of sediment on the flat."}),
      declare(&Colouring::mud, {.name = "mud", .initial = "#786a54", .help = "The colour of bare soil."}),
      declare(&Colouring::grass, {.name = "grass", .initial = "#5b5e3a", .help = "The colour of plants."}),
      declare(&Colouring::forest, {.name = "forest", .initial = "#323f2a", .help = "Their colour where `vegetation` is thick."}),
      declare(&Colouring::beds, {.name = "beds", .help = "A second colour for some beds of the `strata`, which bands rock and bare soil."}),
      declare(&Colouring::snow, {.name = "snow", .initial = "#e6eaf0", .help = "The colour of snow."}),
      declare(&Colouring::rock_tile, {.name = "rock_tile", .help = "A photo of a rock face, which repeats."}),
      declare(&Colouring::scree_tile, {.name = "scree_tile", .help = "A photo of stones."}),
      declare(&Colouring::sand_tile, {.name = "sand_tile", .help = "A photo of sand."}),
      declare(&Colouring::mud_tile, {.name = "mud_tile", .help = "A photo of mud."}),
      declare(&Colouring::grass_tile, {.name = "grass_tile", .help = "A photo of grass or forest floor."}),
      declare(&Colouring::tile_size, {.name = "tile_size", .unit = "m", .initial = 6.0, .range = {0.01, 1e5}, .slider = {1, 50},
          .help = "The width that a photo covers."}),
      declare(&Colouring::variety, {.name = "variety", .initial = 1.0, .range = {0, 2}, .slider = {0, 2},
          .help = "The strength of mottling, strata and weathering. At 0 the colours are plain."}),
      declare(&Colouring::extra, {.name = "extra", .initial = 0.0, .range = {0, 1}, .slider = {0, 1},
          .help = "The weight of one more material, such as lava or salt, which lies over the others."}),
      declare(&Colouring::extra_colour, {.name = "extra_colour", .initial = "#f2f4f7", .help = "Its colour."})};
  // clang-format on

  /// Photos are projected along the normal, which takes the next sample.
  static int local_reach(const Grid& /*grid*/) { return 1; }

  [[nodiscard]] std::vector<MaterialPhoto> photos() const {
    const std::array names{&rock_tile, &scree_tile, &sand_tile, &mud_tile, &grass_tile};
    std::vector<MaterialPhoto> found;
    for (std::size_t m = 0; m < names.size(); ++m) {
      if (*names[m]) found.push_back({m, (*names[m])->name, tile_size});
    }
    return found;
  }

  void run(Terrain& terrain, PassContext& context) const {
    auto channels = ground_colour(
        terrain, {rock, scree, sand, mud, grass, forest, snow, beds, variety, extra, extra_colour},
        make_tiles(photos(), context.inputs), context.seed, context.progress);
    for (std::size_t n = 0; n < channels.size(); ++n) terrain.set(kColour[n], std::move(channels[n]));
  }
};

}  // namespace

Pass colour_pass() { return define_pass<Colouring>(); }

}  // namespace hogback
