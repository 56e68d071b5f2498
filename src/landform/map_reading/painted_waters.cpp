#include "landform/map_reading/painted_waters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "core/error.h"
#include "filter/resample.h"
#include "landform/map_reading/loose_rivers.h"
#include "landform/map_reading/rough_coast.h"
#include "landform/map_reading/strokes.h"

namespace hogback {
namespace {

/// Defaults, and signs that a map has been misread. Shares are of the whole picture. The values were chosen
/// by eye.
struct MapChecks {
  /// The picture's width over the default `river_width`, and the least default in pixels.
  static constexpr float kWidthPerRiver = 100;
  static constexpr float kLeastRiverWidth = 7.0F;
  /// A join across no more cells than this is not reported.
  static constexpr float kLeastReportedGap = 2.5F;
  /// With more water than this, the map has no land.
  static constexpr double kAllWater = 0.9995;
  /// A map looks inverted if its edge is dry, with fewer rivers and more open water than these.
  static constexpr double kNoRivers = 1e-4;
  static constexpr double kHugeLake = 0.2;
  /// Unless it clearly has rivers, it also looks inverted if threads of land pass this share, and outnumber
  /// rivers by this factor.
  static constexpr double kClearRivers = 1e-3;
  static constexpr double kLeastThreads = 5e-4;
  static constexpr double kThreadsPerRiver = 4;
  /// More lake than this may be a sea that a frame cuts off from the edge.
  static constexpr double kDoubtfulLakes = 0.25;
  /// Less sea than this may be only a frame, or the corners of a picture.
  static constexpr double kDoubtfulSea = 0.03;
};

double marked_share(const Marks& marks) {
  return sum_cells(marks.cells(), [&](std::size_t i) { return marks[i]; }) /
         static_cast<double>(marks.cells());
}

Marks resample_marks(const Marks& marks, Size size) {
  if (marks.size() == size) return marks;
  Field share = map_cells(marks.size(), [&](std::size_t i) { return static_cast<float>(marks[i]); });
  share = resample(share, {marks.size()}, size, Interpolation::spline);
  return mark_cells(size, [&](std::size_t i) { return share[i] >= 0.5F; });
}

/// Whether land and water seem to be swapped. An inverted map reads as one huge lake, or as seas with
/// threads of land running into them.
bool looks_inverted(const Marks& wet, const Strokes& strokes, float widest) {
  const Size size = wet.size();
  const double wet_edge =
      sum_cells(size.cells(), [&](std::size_t i) { return wet[i] != 0 && on_edge(size, i); });
  const double rivers = marked_share(strokes.thin);
  if (wet_edge == 0 && rivers < MapChecks::kNoRivers && marked_share(strokes.open) > MapChecks::kHugeLake)
    return true;
  if (rivers > MapChecks::kClearRivers) return false;
  const double threads =
      marked_share(sort_strokes(mark_cells(size, [&](std::size_t i) { return wet[i] == 0; }), widest).thin);
  return wet_edge < size.width + size.height && threads > MapChecks::kLeastThreads &&
         threads > MapChecks::kThreadsPerRiver * rivers;
}

std::pair<Marks, Strokes> read_strokes(WetPixels pixels, float widest) {
  auto [wet, by_darkness] = std::move(pixels);
  Strokes strokes = sort_strokes(wet, widest);
  const double found = marked_share(strokes.open) + marked_share(strokes.thin);
  const std::string how = fmt::format(
      "paint water blue, black or transparent, and land white, green or brown; or {}", kHowToPoint);
  if (found == 0) throw InputError(fmt::format("the map has no water; {}", how));
  if (marked_share(wet) > MapChecks::kAllWater) throw InputError(fmt::format("the map has no land; {}", how));
  if (by_darkness && looks_inverted(wet, strokes, widest)) {
    throw InputError(fmt::format(
        "the map looks inverted, with black land in a white sea; swap its colours, or set this pass's "
        "`water` to \"light\" (or to \"dark\", if black really is water); or {}",
        kHowToPoint));
  }
  return {std::move(wet), std::move(strokes)};
}

constexpr std::string_view kLikeHeightmap =
    "the picture looks like a grey heightmap, and not a painted map; to use its heights, give it to the "
    "recipe `erode`, or as the `heights` beside a map";

/// Runs `read`, and puts the likelier cause first if it refuses a heightmap.
template <class Read>
auto blaming_heightmap(const Terrain& painting, const Read& read) {
  try {
    return read();
  } catch (const InputError&) {
    if (!looks_like_heightmap(painting)) throw;
    throw InputError(fmt::format("{}. If it is a map, {}", kLikeHeightmap, kHowToPoint));
  }
}

void note_open_water(const Raster<Water>& waters, std::vector<std::string>& notes) {
  const double lakes = marked_share(mark_water(waters, Water::lake));
  const double sea = marked_share(mark_water(waters, Water::sea));
  if (lakes + sea == 0)
    notes.push_back(fmt::format(
        "the map has only thin lines, which were taken for rivers; if one is a coast, fill the sea with "
        "paint, or {}",
        kHowToPoint));
  if (sea > 0 && sea < MapChecks::kDoubtfulSea)
    notes.push_back(fmt::format("only {:.1f}% of the map was taken for sea; if there is more, {}", 100 * sea,
                                kHowToPoint));
  if (lakes > MapChecks::kDoubtfulLakes)
    notes.push_back(fmt::format(
        "much of the water does not reach the edge, and was taken for a lake; if it is the sea, crop off the "
        "map's frame, or {}",
        kHowToPoint));
}

void note_joins(const std::vector<Place>& ends, Size size, Size picture, std::vector<std::string>& notes) {
  if (ends.empty()) return;
  std::vector<std::string> pixels;
  for (const Place end : std::span(ends).first(std::min<std::size_t>(ends.size(), 4)))
    pixels.push_back(
        fmt::format("({}, {})", end.x * picture.width / size.width, end.y * picture.height / size.height));
  notes.push_back(fmt::format("{} stopped short, at pixel {}{}, and {} joined to the nearest water or edge",
                              ends.size() == 1 ? "a river" : fmt::format("{} rivers", ends.size()),
                              fmt::join(pixels, ", "), ends.size() > pixels.size() ? " and elsewhere" : "",
                              ends.size() == 1 ? "was" : "were"));
}

}  // namespace

PaintedWaters read_painted_waters(const Terrain& painting, Size size, const MapReading& reading,
                                  const Progress& progress) {
  const float widest = reading.river_width.value_or(
      std::max(static_cast<float>(painting.size().longer_side()) / MapChecks::kWidthPerRiver,
               MapChecks::kLeastRiverWidth));
  MapStyle style = reading.interpret || reading.sea.given()
                       ? read_map_style(painting, reading.water, reading.sea)
                       : MapStyle();
  if (reading.sea.given() && marked_share(style.wet) > MapChecks::kAllWater) {
    throw InputError(
        "the sea that was given covers the whole map; close any wide gap in the coast, or make its line "
        "darker");
  }
  auto [wet, strokes] = blaming_heightmap(painting, [&] {
    return read_strokes(style.wet.empty() ? find_wet_pixels(style.tidied.value_or(painting), reading.water)
                                          : WetPixels{style.wet, false},
                        widest);
  });
  progress.report(0.5);
  Raster<Water> waters = seas_and_lakes(resample_marks(
      reading.roughness > 0 ? roughen_shores(strokes.open, reading.roughness, progress) : strokes.open,
      size));
  Marks rivers = centre_lines(strokes, widest, size, reading.wiggle);
  const float slack = std::max((widest + 2 * reading.roughness) * static_cast<float>(size.width) /
                                   static_cast<float>(painting.size().width) / 2,
                               MapChecks::kLeastReportedGap);
  auto joined = join_loose_rivers(rivers, mark_water(waters, Water::sea), mark_water(waters, Water::lake),
                                  slack, reading.interpret);
  const Marks thin = resample_marks(strokes.thin, size);
  for_cells(size.cells(), [&](std::size_t i) {
    if (waters[i] == Water::none && (rivers[i] | thin[i]) != 0) waters[i] = Water::river;
  });
  return {std::move(wet),    std::move(waters), std::move(rivers),
          std::move(joined), std::move(style),  reading.sea.given()};
}

void note_doubtful_waters(const PaintedWaters& found, const Terrain& painting,
                          std::vector<std::string>& notes) {
  if (!found.sea_was_given && looks_like_heightmap(painting))
    notes.push_back(fmt::format("{}. If it is a map and was misread, {}", kLikeHeightmap, kHowToPoint));
  notes.insert(notes.end(), found.style.notes.begin(), found.style.notes.end());
  note_open_water(found.waters, notes);
  note_joins(found.joined, found.waters.size(), painting.size(), notes);
}

}  // namespace hogback
