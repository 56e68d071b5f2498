#include <fmt/format.h>

#include "filter/regions.h"
#include "framework/pass.h"

namespace hogback {
namespace {

struct DistancePass {
  static constexpr About kAbout{.kind = "distance",
                                .summary = "Writes the distance from where a layer is set.",
                                .method =
                                    "The exact distance in metres to the nearest set sample, measured level "
                                    "(Felzenszwalb and Huttenlocher "
                                    "2012). A signed distance is half a cell less on each side, so that it "
                                    "passes evenly through 0. Voids "
                                    "are never set.",
                                .bytes_per_cell = 24};

  LayerName layer;
  float above;
  std::optional<double> reach;
  bool is_signed;
  NewLayerName into;

  // clang-format off
  static constexpr std::tuple kParameters{
      declare(&DistancePass::layer, {.name = "layer", .initial = "region",
          .help = "A mask, or any other layer."}),
      declare(&DistancePass::above, {.name = "above", .initial = 0.5, .range = {-1e15, 1e15}, .slider = {0, 1},
          .help = "The layer is set where it is at least this."}),
      declare(&DistancePass::reach, {.name = "reach", .unit = "m", .range = {0, 1e8}, .slider = {10, 5000},
          .help = "Greater distances are held to this. When off, the pass needs the whole map."}),
      declare(&DistancePass::is_signed, {.name = "signed", .initial = false,
          .help = "Inside the set area, writes the distance to its edge as a negative number, and not 0."}),
      declare(&DistancePass::into, {.name = "into", .initial = "distance",
          .help = "The layer to write."})};
  // clang-format on

  [[nodiscard]] std::optional<int> local_reach(const Grid& grid) const {
    if (!reach) return std::nullopt;
    return static_cast<int>(
               std::min<double>(std::ceil(*reach / std::min(grid.cell_x, grid.cell_y)), kMaxMapSide)) +
           1;
  }

  /// Metres to the nearest mark, less `inset`, and at most `limit`. It is empty if nothing is marked.
  static Field metres_to(const Marks& marks, const Grid& grid, double inset, double limit) {
    if (std::find(marks.begin(), marks.end(), 1) == marks.end()) return {};
    Field metres = proximity(marks, grid.cell_y / grid.cell_x).distance;
    for_cells(metres.cells(), [&](std::size_t i) {
      metres[i] = static_cast<float>(std::clamp(metres[i] * grid.cell_x - inset, 0.0, limit));
    });
    return metres;
  }

  void run(Terrain& terrain, PassContext& context) const {
    const Grid& grid = terrain.grid();
    const Terrain::Layer values = read_layer(terrain, layer.name);
    const auto is_set = [&](std::size_t i) { return (*values)[i] >= above; };
    const double limit =
        reach.value_or(distance({}, {grid.size.width * grid.cell_x, grid.size.height * grid.cell_y}));
    const double inset = is_signed ? std::min(grid.cell_x, grid.cell_y) / 2 : 0;
    Field metres = metres_to(mark_cells(grid.size, is_set), grid, inset, limit);
    if (metres.empty()) {
      metres = Field(grid.size, static_cast<float>(limit));
      // A window may well miss what the map holds.
      if (!grid.placement) {
        context.notes.push_back(
            fmt::format("'{}' is nowhere as much as {} (`above`), so '{}' is {:g} m everywhere", layer.name,
                        above, into.name, limit));
      }
    }
    if (is_signed) {
      const Field within =
          metres_to(mark_cells(grid.size, [&](std::size_t i) { return !is_set(i); }), grid, inset, limit);
      for_cells(metres.cells(),
                [&](std::size_t i) { metres[i] -= within.empty() ? static_cast<float>(limit) : within[i]; });
    }
    terrain.set(into.name, std::move(metres));
  }
};

}  // namespace

Pass distance_pass() { return define_pass<DistancePass>(); }

}  // namespace hogback
