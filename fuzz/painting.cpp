// Painted maps, from their pixels to land with rivers.

#include "core/text.h"
#include "flow/network.h"
#include "harness.h"
#include "recipe/library.h"
#include "targets.h"

namespace hogback::fuzz {
namespace {

constexpr std::size_t kMostLetters = 32;

/// Red, green, blue and opacity. A few letters are the usual paints, and any other byte is RRGGBBAA.
std::array<float, 4> paint_of(char letter) {
  if (letter == '.') return {1, 1, 1, 1};
  if (letter == '#') return {0, 0, 0, 1};
  if (letter == '~') return {0.2F, 0.4F, 0.9F, 1};
  if (letter == '^') return {0.5F, 0.35F, 0.2F, 1};
  const auto part = [&](unsigned shift) {
    return static_cast<float>(static_cast<unsigned char>(letter) >> shift & 3U) / 3;
  };
  return {part(6), part(4), part(2), part(0)};
}

/// Each letter is a square of `zoom` pixels a side. Short rows repeat their last letter.
Terrain picture_of(const std::vector<std::string>& rows, int zoom) {
  const Size size{zoom * static_cast<int>(std::min(rows[0].size(), kMostLetters)),
                  zoom * static_cast<int>(rows.size())};
  const auto channel = [&](std::size_t n) {
    return map_points(size, [&](int x, int y) {
      const std::string& row = rows[y / zoom];
      return paint_of(row[std::min<std::size_t>(x / zoom, row.size() - 1)])[n];
    });
  };
  Terrain picture({size, 100, 100}, channel(3));
  for (std::size_t n = 0; n < kColour.size(); ++n) picture.set(kColour[n], channel(n));
  return picture;
}

}  // namespace

/// A line of four digits that choose the zoom, the land's size, the water's paint and the width of rivers,
/// and then rows of letters.
void fuzz_painting(std::string_view bytes) {
  const std::string choices = take_line(bytes);
  std::vector<std::string> rows;
  while (!bytes.empty() && bytes[0] != '\n' && rows.size() < kMostLetters) rows.push_back(take_line(bytes));
  if (choices.size() != 4 || rows.empty()) return;
  const auto choice = [&](std::size_t n, int count) {
    return static_cast<unsigned char>(choices[n]) % count;
  };
  const Inputs inputs{{"waters", picture_of(rows, 1 + choice(0, 3))}};
  const Grid grid = make_grid(inputs.at("waters").grid().size_for(2 + 6 * choice(1, 8)), 20'000);
  Terrain land(grid, Field(grid.size, 0.0F));

  static const Recipe painted = load_recipe("painted");
  for (Step step : painted.steps) {
    if (!is_among(step.id, {"read_map", "grow_rivers", "raise_land", "meanders", "shores"})) continue;
    if (step.id == "read_map") {
      step.settings["water"] = std::array{"auto", "blue", "dark", "light"}.at(choice(2, 4));
      if (choice(3, 8) > 0) step.settings["river_width"] = static_cast<double>(choice(3, 8));
    }
    PassContext context{.seed = 1, .inputs = &inputs};
    if (!accepted([&] { land = apply_pass(*step.pass, land, step.settings, context); })) {
      expect(step.id == "read_map", "a map that has been read can be made into land");
      return;
    }
    for (const std::string& name : land.layer_names()) {
      for (const float value : land.layer(name)) expect(std::isfinite(value), "every layer is finite");
    }
  }
  expect_sound(land);
  for (const Reach& reach : trace_rivers(land, {})) expect(reach.points.size() >= 2, "a river is a line");
}

}  // namespace hogback::fuzz
