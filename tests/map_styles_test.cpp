// Maps in the styles that people really draw. Each is drawn here from a formula, which is also its truth.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/hash.h"
#include "filter/regions.h"
#include "support.h"

namespace hogback::test {
namespace {

constexpr Size kSheetSize{360, 280};
constexpr Vec3 kWhitePaint{1, 1, 1};
constexpr Vec3 kInkPaint{0.1F, 0.08F, 0.08F};
constexpr Vec3 kGreenPaint{0.5F, 0.7F, 0.4F};
constexpr Vec3 kBluePaint{0.3F, 0.5F, 0.85F};

struct DrawnStyle {
  std::string name;
  Vec3 sea;
  Vec3 land;
  Vec3 river = kInkPaint;
  bool outline = false;
  bool countries = false;  ///< four, of which one is blue, and no river
  bool furniture = false;  ///< names, a graticule and a frame
  float grain = 0;
};

/// An island with one river, which runs east.
struct DrawnIsland {
  int seed;

  /// Roughly the pixels from the coast, and negative at sea.
  [[nodiscard]] double inland(int x, int y) const {
    const double turn = std::atan2(y - 140, x - 180);
    return 92 + 12 * std::sin(3 * turn + seed) + 5 * std::sin(7 * turn + 2 * seed) -
           std::hypot(x - 180, y - 140);
  }
  [[nodiscard]] double from_river(int x, int y) const {
    return x < 190 || inland(x, y) < -1 ? 99 : std::abs(y - 150 - 5 * std::sin(x / 12.0 + seed));
  }
};

/// Whether a pixel lies on the word "HOE", in letters of 10 x 14 from a top left corner.
bool on_drawn_name(int x, int y) {
  if (x < 0 || x >= 42 || y < 0 || y >= 14 || x % 14 >= 10) return false;
  const bool left = x % 14 < 2;
  const bool right = x % 14 >= 8;
  const bool middle = y == 6 || y == 7;
  const bool ends = y < 2 || y >= 12;
  return left || (x < 14 ? right || middle : x < 28 ? right || ends : middle || ends);
}

Vec3 drawn_paint(const DrawnStyle& style, DrawnIsland island, int x, int y) {
  if (style.furniture) {
    const int margin = std::min({x, y, kSheetSize.width - 1 - x, kSheetSize.height - 1 - y});
    if (margin < 12) return margin >= 9 || margin == 5 ? kInkPaint : kWhitePaint;
    if (on_drawn_name(x - 22, y - 24) || on_drawn_name(x - 135, y - 100)) return kInkPaint;
    if (x % 80 == 45 || y % 80 == 48) return {0.35F, 0.35F, 0.4F};
  }
  const double inland = island.inland(x, y);
  if (style.outline && std::abs(inland) < 1.2) return kInkPaint;
  if (inland < 0) return style.sea;
  if (!style.countries) return island.from_river(x, y) < 1.2 ? style.river : style.land;
  const std::array<Vec3, 4> paints{kBluePaint, kGreenPaint, {0.95F, 0.7F, 0.75F}, {0.95F, 0.9F, 0.6F}};
  return paints.at((x - 180 < (y - 140) / 3 ? 0 : 1) + (y - 140 < (180 - x) / 4 ? 0 : 2));
}

struct SheetReading {
  Terrain land;
  std::string notes;
};

SheetReading read_sheet(const std::function<Vec3(int x, int y)>& paint, Settings settings) {
  const Terrain plain = land_from(kSheetSize, 100, [](int, int) { return 1; });
  Terrain painting = plain;
  const std::array channels{&Vec3::x, &Vec3::y, &Vec3::z};
  for (std::size_t n = 0; n < channels.size(); ++n)
    painting = with_layer(painting, kColour[n],
                          [&](int x, int y) { return std::clamp(paint(x, y).*channels[n], 0.0F, 1.0F); });
  const Inputs inputs{{"map", painting}};
  PassContext context{.inputs = &inputs};
  settings["map"] = "map";
  const Terrain land = apply_pass(find_pass("read_map"), plain, settings, context);
  return {land, fmt::format("{}", fmt::join(context.notes, "\n"))};
}

SheetReading read_styled(const DrawnStyle& style, DrawnIsland island, const Settings& settings) {
  return read_sheet(
      [&](int x, int y) {
        const float speck = static_cast<float>(hash(hash(island.seed, x), y) % 201) / 100 - 1;
        return drawn_paint(style, island, x, y) +
               kWhitePaint * (style.grain * (speck - static_cast<float>(x) / 200));
      },
      settings);
}

void expect_island_as_drawn(const DrawnStyle& style, DrawnIsland island, const Terrain& land) {
  const Field& waters = land.layer(kWaters);
  const Field from_river = proximity(mark_cells(kSheetSize, [&](std::size_t i) {
                             return water_of(waters[i]) == Water::river;
                           })).distance;
  int misplaced = 0;
  int invented = 0;
  int missed = 0;
  for (std::size_t i = 0; i < waters.cells(); ++i) {
    const auto [x, y] = place_of(kSheetSize, i);
    const double inland = island.inland(x, y);
    if (std::abs(inland) < 4) continue;
    const Water water = water_of(waters[i]);
    const double river = style.countries ? 99 : island.from_river(std::max(x, x > 184 ? 190 : 0), y);
    misplaced += (water == Water::sea) != (inland < 0) || water == Water::lake ? 1 : 0;
    invented += water == Water::river && river > 7 ? 1 : 0;
    missed += river < 0.5 && x >= 192 && from_river[i] > 3 ? 1 : 0;
  }
  EXPECT_LT(misplaced, 50);
  EXPECT_LT(invented, 10);
  EXPECT_LT(missed, 5);
}

std::vector<DrawnStyle> drawn_styles() {
  const Vec3 parchment{0.9F, 0.83F, 0.68F};
  const Vec3 sepia{0.76F, 0.66F, 0.5F};
  const Vec3 pale_blue{0.74F, 0.86F, 0.96F};
  return {
      {.name = "outline", .sea = kWhitePaint, .land = kWhitePaint, .outline = true},
      {.name = "old_outline", .sea = parchment, .land = parchment, .outline = true, .grain = 0.02F},
      {.name = "framed_outline", .sea = kWhitePaint, .land = kWhitePaint, .outline = true, .furniture = true},
      {.name = "sepia", .sea = sepia, .land = parchment, .grain = 0.02F},
      {.name = "framed_sepia", .sea = sepia, .land = parchment, .outline = true, .furniture = true},
      {.name = "grey", .sea = kWhitePaint * 0.7F, .land = kWhitePaint},
      {.name = "white", .sea = kWhitePaint, .land = kGreenPaint, .river = kBluePaint},
      {.name = "countries_in_white", .sea = kWhitePaint, .land = {}, .countries = true},
      {.name = "countries_in_blue", .sea = pale_blue, .land = {}, .outline = true, .countries = true},
      {.name = "framed_blue", .sea = kBluePaint, .land = kGreenPaint, .river = kBluePaint, .furniture = true},
      {.name = "framed_black", .sea = kInkPaint, .land = kWhitePaint, .furniture = true}};
}

TEST(MapStyles, AreReadWithoutHelpAndWithANote) {
  for (const DrawnStyle& style : drawn_styles()) {
    for (const int seed : {1, 2}) {
      SCOPED_TRACE(fmt::format("{} {}", style.name, seed));
      const auto [land, notes] = read_styled(style, {seed}, {{"interpret", true}});
      expect_island_as_drawn(style, {seed}, land);
      EXPECT_THAT(notes, HasSubstr(style.furniture ? "frame, graticule, names" : "`sea_at`"));
    }
  }
}

TEST(MapStyles, AreReadFromAPointInTheSeaOrItsRoughColour) {
  for (const DrawnStyle& style : drawn_styles()) {
    SCOPED_TRACE(style.name);
    expect_island_as_drawn(style, {3}, read_styled(style, {3}, {{"sea_at", Points{{330, 250}}}}).land);
    const auto byte = [](float channel) { return std::lround(channel * 245); };
    const std::string colour =
        fmt::format("#{:02x}{:02x}{:02x}", byte(style.sea.x), byte(style.sea.y), byte(style.sea.z));
    expect_island_as_drawn(style, {4}, read_styled(style, {4}, {{"sea_colour", colour}}).land);
  }
}

TEST(MapStyles, APointDecidesWhichSideOfALineIsTheSea) {
  const auto coast = [](int x, int y) {  // with a gap of four pixels
    return std::abs(x - 150 - 20 * std::sin(y / 30.0)) < 1.2 && (y < 100 || y > 103) ? kInkPaint
                                                                                     : kWhitePaint;
  };
  for (const double x : {20.0, 300.0}) {
    const Field waters = read_sheet(coast, {{"sea_at", Points{{x, 50}}}}).land.layer(kWaters);
    EXPECT_EQ(water_of(waters(100, 200)), x < 150 ? Water::sea : Water::none);
    EXPECT_EQ(water_of(waters(200, 200)), x < 150 ? Water::none : Water::sea);
  }
  EXPECT_THAT(read_sheet(coast, {{"interpret", true}}).notes, HasSubstr("`sea_at`"));
}

TEST(MapStyles, HintsThatDoNotFitThePictureAreRefusedOrNoted) {
  const DrawnStyle style{.name = "white", .sea = kWhitePaint, .land = kGreenPaint, .river = kBluePaint};
  EXPECT_THAT(refusal([&] {
                read_styled(style, {1}, {{"sea_at", Points{{360, 5}}}});
              }),
              HasSubstr("outside the picture of 360 x 280"));
  EXPECT_THAT(refusal([&] {
                read_styled(style, {1}, {{"sea_colour", "#ff0000"}});
              }),
              HasSubstr("the nearest is"));
  EXPECT_THAT(read_styled(style, {1}, {{"sea_at", Points{{150, 120}}}}).notes, HasSubstr("became a lake"));
  EXPECT_THAT(refusal([] {
                read_sheet([](int, int) { return kWhitePaint; }, {{"sea_at", Points{{5, 5}}}});
              }),
              HasSubstr("covers the whole map"));
}

TEST(MapStyles, TheUsualPaintsAreReadAlikeAndGetNoNote) {
  const DrawnIsland island{5};
  const auto range = [&](int x, int y) {
    return island.inland(x, y) > 50 && x < 170 ? Vec3{0.55F, 0.4F, 0.25F} : kWhitePaint;
  };
  const std::vector<std::function<Vec3(int, int)>> maps{
      [&](int x, int y) {
        return island.inland(x, y) < 0 || island.from_river(x, y) < 1.2 ? kBluePaint : range(x, y);
      },
      [&](int x, int y) {
        return island.inland(x, y) < 0 || island.from_river(x, y) < 1.2 ? kInkPaint : range(x, y);
      },
      // A lake with no sea, and a square island, which is no frame.
      [&](int x, int y) { return std::hypot(x - 260, y - 140) < 30 ? kBluePaint : range(x, y); },
      [&](int x, int y) {
        return std::abs(x - 180) > 150 || std::abs(y - 140) > 110 ? kBluePaint : range(x, y);
      }};
  for (const auto& map : maps) {
    const auto [land, notes] = read_sheet(map, {{"interpret", true}});
    EXPECT_TRUE(same_bytes(land, read_sheet(map, {}).land));
    EXPECT_EQ(notes, "");
  }
}

TEST(MapStyles, AGreyHeightmapIsNamedAsOne) {
  const DrawnIsland island{6};
  const std::vector<std::function<double(int, int)>> heightmaps{
      [&](int x, int y) { return island.inland(x, y) / 110; },
      [&](int x, int y) { return std::ceil(island.inland(x, y) / 25) / 4; },
      [&](int x, int y) { return 0.7 + 0.2 * std::sin(x / 40.0) * std::sin(y / 25.0); }};
  for (const auto& height : heightmaps) {
    std::string said;
    try {
      said = read_sheet([&](int x, int y) { return kWhitePaint * static_cast<float>(height(x, y)); },
                        {{"interpret", true}})
                 .notes;
    } catch (const InputError& error) {
      said = error.what();
    }
    EXPECT_THAT(said, AllOf(HasSubstr("grey heightmap"), HasSubstr("`sea_at`")));
  }
}

TEST(MapStyles, AJoinedRiverWindsAllTheWayToTheSea) {
  for (const int row : {125, 140, 160}) {
    // The nearest water is due west, so a straight join keeps to the stroke's row.
    const auto map = [&](int x, int y) {
      return x < 30 || (y == row && x > 170 && x < 220) ? kBluePaint : kGreenPaint;
    };
    const auto stray = [&](bool interpret) {
      const Field drawn = read_sheet(map, {{"interpret", interpret}, {"wiggle", 0.0}}).land.layer(kDrawn);
      const std::vector<Region> rivers =
          find_regions(mark_cells(kSheetSize, [&](std::size_t i) { return drawn[i] > 0; }));
      EXPECT_EQ(rivers.size(), 1U);
      int west = kSheetSize.width;
      std::array<int, 2> sides{};
      for (const std::size_t cell : rivers.at(0)) {
        const auto [x, y] = place_of(kSheetSize, cell);
        west = std::min(west, x);
        sides = {std::max(sides[0], row - y), std::max(sides[1], y - row)};
      }
      EXPECT_EQ(west, 30);
      return std::min(sides[0], sides[1]);
    };
    EXPECT_EQ(stray(false), 0);
    EXPECT_GE(stray(true), 4);
  }
}

}  // namespace
}  // namespace hogback::test
