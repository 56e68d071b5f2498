#include <fmt/format.h>

#include "filter/blur.h"
#include "filter/resample.h"
#include "passes/pass.h"
#include "passes/rivers/join.h"
#include "passes/rivers/paint.h"
#include "passes/rivers/strokes.h"
#include "passes/rivers/world.h"

namespace hogback {
namespace {

double marked_share(const Marks& marks) {
  return sum_cells(marks.cells(), [&](std::size_t i) { return marks[i]; }) /
         static_cast<double>(marks.cells());
}

Marks stretched(const Marks& marks, Size size) {
  if (marks.size() == size) return marks;
  Field share = map_cells(marks.size(), [&](std::size_t i) { return static_cast<float>(marks[i]); });
  share = resample(share, {marks.size()}, size, Interpolation::spline);
  return mark_cells(size, [&](std::size_t i) { return share[i] >= 0.5F; });
}

/// White on black reads as land with threads of land running into its seas, or as one huge lake.
bool looks_inverted(const Marks& wet, const Strokes& strokes, float widest) {
  const Size size = wet.size();
  const double wet_edge =
      sum_cells(size.cells(), [&](std::size_t i) { return wet[i] != 0 && on_edge(size, i); });
  const double rivers = marked_share(strokes.thin);
  if (wet_edge == 0 && rivers < 1e-4 && marked_share(strokes.open) > 0.2) return true;
  if (rivers > 1e-3) return false;
  const double threads =
      marked_share(sort_strokes(mark_cells(size, [&](std::size_t i) { return wet[i] == 0; }), widest).thin);
  return wet_edge < size.width + size.height && threads > 5e-4 && threads > 4 * rivers;
}

void note_doubts(const Raster<Water>& waters, PassContext& context) {
  const double lakes = marked_share(mark_water(waters, Water::lake));
  if (lakes + marked_share(mark_water(waters, Water::sea)) == 0)
    context.notes.emplace_back(
        "the map has only thin lines, which were taken for rivers; if one is a coast, fill the sea with "
        "paint");
  if (lakes > 0.25)
    context.notes.emplace_back(
        "much of the water does not reach the edge, and was taken for a lake; if it is the sea, crop off the "
        "map's frame");
}

struct ReadMap {
  static constexpr About kAbout{
      .kind = "read_map",
      .summary = "Reads a painted map into the layers `waters`, `drawn` and `highlands`.",
      .method =
          "Water is blue, transparent, or else black. Wide water is the sea, or a lake where land encloses "
          "it; thin water is a river. A river that reaches nothing is joined to the nearest water. Highlands "
          "come from `heights`, or else stay as the terrain has them, or else come from the map's browns and "
          "greys, or else are invented. The heights do not change.",
      .writes = "waters|drawn|highlands",
      .bytes_per_cell = 48,
  };

  PaintingName map;
  std::optional<PaintingName> heights;
  WaterPaint water;
  std::optional<float> river_width;
  float wiggle;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&ReadMap::map, {.name = "map", .help = "The picture of the coast, lakes and rivers."}),
      declare(&ReadMap::heights, {.name = "heights", .help = "A picture of roughly where the land is high: white on black."}),
      declare(&ReadMap::water, {.name = "water", .initial = "auto", .choices = "auto|blue|dark|light",
              .help = "Which paint is water. `auto` takes blue if there is any, and otherwise dark."}),
      declare(&ReadMap::river_width, {.name = "river_width", .unit = "pixels", .range = {1, 1000}, .slider = {2, 40},
              .help = "Wider water is sea or lake. When off, a hundredth of the picture, and at least 7."}),
      declare(&ReadMap::wiggle, {.name = "wiggle", .unit = "pixels", .initial = 2.2, .range = {0, 4}, .slider = {0, 4},
              .help = "How far a river may stray from its stroke, so that a smooth line does not read as a canal."})};
  // clang-format on

  [[nodiscard]] std::pair<Marks, Strokes> read_strokes(const Terrain& painting, float widest) const {
    auto [wet, by_darkness] = find_wet_pixels(painting, water);
    Strokes strokes = sort_strokes(wet, widest);
    const double found = marked_share(strokes.open) + marked_share(strokes.thin);
    const char* how = "paint water blue, black or transparent, and land white, green or brown";
    if (found == 0) throw InputError(fmt::format("the map has no water; {}", how));
    if (marked_share(wet) > 0.9995) throw InputError(fmt::format("the map has no land; {}", how));
    if (by_darkness && looks_inverted(wet, strokes, widest)) {
      throw InputError(
          "the map looks inverted, with black land in a white sea; swap its colours, or set this pass's "
          "`water` to \"light\" (or to \"dark\", if black really is water)");
    }
    return {std::move(wet), std::move(strokes)};
  }

  static void note_joins(const std::vector<Place>& ends, Size size, Size picture, PassContext& context) {
    if (ends.empty()) return;
    std::vector<std::string> pixels;
    for (const Place end : std::span(ends).first(std::min<std::size_t>(ends.size(), 4)))
      pixels.push_back(
          fmt::format("({}, {})", end.x * picture.width / size.width, end.y * picture.height / size.height));
    context.notes.push_back(fmt::format(
        "{} stopped short, at pixel {}{}, and {} joined to the nearest water or edge",
        ends.size() == 1 ? "a river" : fmt::format("{} rivers", ends.size()), fmt::join(pixels, ", "),
        ends.size() > pixels.size() ? " and elsewhere" : "", ends.size() == 1 ? "was" : "were"));
  }

  [[nodiscard]] Field read_highlands(const Terrain& terrain, const Terrain& painting, const Marks& wet,
                                     const Raster<Water>& waters, PassContext& context) const {
    const bool given = heights && context.inputs->contains(heights->name);
    if (!given && terrain.find(kHighlands) != nullptr) return terrain.layer(kHighlands);
    const Field painted = given
                              ? highlands_in_picture(find_input(context.inputs, heights->name), context.notes)
                          : water == WaterPaint::light ? Field()
                                                       : highlands_on_map(painting, wet);
    if (painted.empty()) {
      context.notes.emplace_back("no mountains are painted, so some were invented");
      return invent_highlands(terrain.grid(), waters, context.seed, context.progress);
    }
    return blur_broadly(resample(painted, {painted.size()}, terrain.size(), Interpolation::linear),
                        terrain.grid(), 0.009);
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Terrain& painting = find_input(context.inputs, map.name);
    const Size size = terrain.size();
    const float widest =
        river_width.value_or(std::max(static_cast<float>(painting.size().longer_side()) / 100, 7.0F));
    const auto [wet, strokes] = read_strokes(painting, widest);
    context.progress.report(0.5);
    Raster<Water> waters = seas_and_lakes(stretched(strokes.open, size));
    Marks rivers = centre_lines(strokes, widest, size, wiggle);
    const float slack = std::max(
        widest * static_cast<float>(size.width) / static_cast<float>(painting.size().width) / 2, 2.5F);
    const auto joined =
        join_loose_rivers(rivers, mark_water(waters, Water::sea), mark_water(waters, Water::lake), slack);
    if (terrain.find(kDrawn) == nullptr) {  // or else they were given at the first reading
      note_doubts(waters, context);
      note_joins(joined, size, painting.size(), context);
    }
    context.count("joined", static_cast<double>(joined.size()));
    const Marks thin = stretched(strokes.thin, size);
    terrain.set(kDrawn, map_cells(size, [&](std::size_t i) {
                  return rivers[i] != 0 && waters[i] == Water::none ? 1.0F : 0.0F;
                }));
    for_cells(size.cells(), [&, &waters = waters](std::size_t i) {
      if (waters[i] == Water::none && (rivers[i] | thin[i]) != 0) waters[i] = Water::river;
    });
    write_waters(terrain, waters);
    terrain.set(kHighlands, read_highlands(terrain, painting, wet, waters, context));
  }
};

}  // namespace

Pass read_map_pass() { return define_pass<ReadMap>(); }

}  // namespace hogback
