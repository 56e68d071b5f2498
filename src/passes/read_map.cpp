#include "filter/blur.h"
#include "filter/resample.h"
#include "framework/pass.h"
#include "framework/repeat.h"
#include "landform/highlands.h"
#include "landform/map_reading/painted_waters.h"

namespace hogback {
namespace {

/// Softens the edges of painted highlands. It is a share of the map's width, and was chosen by eye.
constexpr double kPaintedHighlandsBlur = 0.009;

struct ReadMap {
  static constexpr About kAbout{
      .kind = "read_map",
      .summary = "Reads a painted map into the layers `waters`, `drawn` and `highlands`.",
      .method =
          "Water is blue, transparent, or else black, unless the sea is pointed at, named or interpreted. "
          "Wide water is the sea, or a lake where land encloses "
          "it; thin water is a river. A river that reaches nothing is joined to the nearest water. Highlands "
          "come from `heights`, or else stay as the terrain has them, or else come from the map's browns and "
          "greys, or else are invented. The heights do not change.",
      .reads_if_present = {kDrawn, kHighlands},
      .writes = {kWaters, kDrawn, kHighlands},
      .bytes_per_cell = 48,
  };

  PaintingName map;
  std::optional<PaintingName> heights;
  WaterPaint water;
  std::optional<float> river_width;
  float wiggle;
  float roughness;
  std::optional<Points> sea_at;
  std::optional<Vec3> sea_colour;
  bool interpret;
  bool repeat;  // the runner has acted on it

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&ReadMap::map, {.name = "map", .help = "The picture of the coast, lakes and rivers."}),
      declare(&ReadMap::heights, {.name = "heights", .help = "A picture of roughly where the land is high: white on black."}),
      declare(&ReadMap::water, {.name = "water", .initial = "auto", .choices = "auto|blue|dark|light",
              .help = "Which paint is water. `auto` takes blue if there is any, and otherwise dark."}),
      declare(&ReadMap::river_width, {.name = "river_width", .unit = "pixels", .range = {1, 1000}, .slider = {2, 40},
              .help = "Wider water is sea or lake. When off, a hundredth of the picture, and at least 7."}),
      declare(&ReadMap::wiggle, {.name = "wiggle", .unit = "pixels", .initial = 2.2, .range = {0, 4}, .slider = {0, 4},
              .help = "How far a river may stray from its stroke, so that a smooth line does not read as a canal."}),
      declare(&ReadMap::roughness, {.name = "roughness", .unit = "pixels", .initial = 0.0, .range = {0, 200}, .slider = {0, 40},
              .help = "How far a shore may stray from its paint, so that a smooth coast gains capes, coves and islets."}),
      declare(&ReadMap::sea_at, {.name = "sea_at", .unit = "pixels", .range = {0, 1e6},
              .help = "Points in the sea, from the picture's top left. They take the place of `water`."}),
      declare(&ReadMap::sea_colour, {.name = "sea_colour", .help = "Roughly the colour of the sea. It takes the place of `water`."}),
      declare(&ReadMap::interpret, {.name = "interpret", .initial = false,
              .help = "Finds a sea that is outlined or in another paint, leaves out names, a graticule and a frame, and makes joined rivers wind."}),
      declare(&ReadMap::repeat, {.name = kRepeatName, .initial = false,
              .help = "Keys that are left at their defaults, except `heights`, follow the recipe's previous `read_map`."})};
  // clang-format on

  [[nodiscard]] Field read_highlands(const Terrain& terrain, const Terrain& painting,
                                     const PaintedWaters& found, PassContext& context) const {
    const bool given = heights && context.inputs->contains(heights->name);
    if (!given && terrain.find(kHighlands) != nullptr) return terrain.layer(kHighlands);
    const Field painted = given
                              ? highlands_in_picture(find_input(context.inputs, heights->name), context.notes)
                          : water == WaterPaint::light || found.style.countries
                              ? Field()
                              : highlands_on_map(found.style.tidied.value_or(painting), found.wet_pixels);
    if (painted.empty()) {
      context.notes.emplace_back("no mountains are painted, so some were invented");
      return invent_highlands(terrain.grid(), found.waters, context.seed, context.progress);
    }
    return blur_broadly(resample(painted, {painted.size()}, terrain.size(), Interpolation::linear),
                        terrain.grid(), kPaintedHighlandsBlur);
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Terrain& painting = find_input(context.inputs, map.name);
    const Size size = terrain.size();
    const PaintedWaters found = read_painted_waters(
        painting, size, {water, river_width, wiggle, {sea_at, sea_colour}, interpret, roughness},
        context.progress);
    // A terrain that has `drawn` has been read before, and its notes were given then.
    if (terrain.find(kDrawn) == nullptr) note_doubtful_waters(found, painting, context.notes);
    context.count("joined", static_cast<double>(found.joined.size()));
    terrain.set(kDrawn, map_cells(size, [&](std::size_t i) {
                  return found.centre_lines[i] != 0 && found.waters[i] == Water::river ? 1.0F : 0.0F;
                }));
    write_waters(terrain, found.waters);
    terrain.set(kHighlands, read_highlands(terrain, painting, found, context));
  }
};

}  // namespace

Pass read_map_pass() { return define_pass<ReadMap>(); }

}  // namespace hogback
