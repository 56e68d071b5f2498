#include "landform/local/stream_lines.h"

#include "landform/local/placed_lines.h"
#include "landform/local/stream_course.h"
#include "landform/local/world.h"

namespace hogback::local {
namespace {

/// Chosen by eye, beside the lidar surveys that "Ground" in docs/measurements.md names as fitted.
struct ChannelHeadTuning {
  /// On a slope of kUsualSlope, a channel starts where it drains this many squares of the hillslope length,
  /// and no fewer than kLeastCells. Other slopes need between these multiples of that.
  static constexpr float kHeadSquares = 4;
  static constexpr float kUsualSlope = 0.3F;
  static constexpr float kLeastCells = 14;
  static constexpr float kSteepFactor = 0.6F;
  static constexpr float kGentleFactor = 12;
  /// Smooth ground with no hollow, where no channel shows, needs this many times as much. It counts as such
  /// until its ruggedness, with its concavity over kClearHollow, reaches kChannelled.
  static constexpr float kSmoothFactor = 6;
  static constexpr float kClearHollow = 0.25F;
  static constexpr float kChannelled = 0.45F;
  /// A stream ends in a hollow whose mean depth over nine cells is more than this many widths of a cell. A
  /// pit in a narrow valley is only the grid's doing, and the stream's floor buries it.
  static constexpr float kDeepestPond = 0.6F;
  /// A stream that is shorter than this many cells is left out, unless it drains this many.
  static constexpr std::size_t kStubCells = 3;
  static constexpr float kStubArea = 100;
  /// Even the least bed reaches further than these metres, so closer nodes are passed over, up to this many.
  static constexpr float kShortestStroke = 0.25F;
  static constexpr float kMostNodesInStroke = 6;
};

/// Follows each stream up its main stem, after the stream that it joins.
class StreamTracer {
 public:
  explicit StreamTracer(const StreamSurvey& survey)
      : survey_(survey),
        drainage_(survey.drainage),
        cell_(static_cast<float>(std::sqrt(survey.world.grid.cell_area()))),
        head_area_(std::max(Tuning::kHeadSquares * static_cast<float>(survey.settings.hillslope_length *
                                                                      survey.settings.hillslope_length),
                            Tuning::kLeastCells * cell_ * cell_)),
        main_donor_(survey.world.grid.size, kNoDonor),
        node_of_(survey.world.grid.size, kNoNode) {}

  std::vector<StreamNode> trace() && {
    nodes_ = placed_streams(survey_.world, survey_.flow, node_of_);
    node_count_ = nodes_.size();
    generation_above_.resize(node_count_);
    const Raster<std::uint8_t> channel = find_channels();
    for (std::size_t n = 0; n < drainage_.order.size(); ++n) {
      check_cancelled_at(n);
      const std::uint32_t cell = drainage_.order[n];
      if (channel[cell] == 0 || node_of_[cell] != kNoNode) continue;
      if (node_of_[drainage_.receiver[cell]] == kLeftOut) {
        node_of_[cell] = kLeftOut;
      } else {
        add_stream(cell);
      }
    }
    nodes_.resize(node_count_);
    for (const std::vector<Stream>& generation : generations_)
      for_blocks(generation.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) shape(generation[n]);
      });
    return std::move(nodes_);
  }

 private:
  using Tuning = ChannelHeadTuning;
  static constexpr std::uint32_t kNoDonor = ~0U;
  static constexpr std::int32_t kNoNode = -1;
  static constexpr std::int32_t kLeftOut = -2;

  struct Stream {
    Region cells;         // as StreamCells has them
    std::int32_t joined;  // the node that it flows into, if not negative
    std::int32_t first;   // its own first node
  };

  [[nodiscard]] bool is_hollow(std::uint32_t cell) const {
    const Field& ponding = drainage_.ponding;
    if (ponding[cell] < Tuning::kDeepestPond * cell_) return false;
    const Place place = place_of(ponding.size(), cell);
    float sum = 0;
    for (int y = place.y - 1; y <= place.y + 1; ++y) {
      for (int x = place.x - 1; x <= place.x + 1; ++x) sum += ponding.contains(x, y) ? ponding(x, y) : 0;
    }
    return sum >= 9 * Tuning::kDeepestPond * cell_;
  }

  /// Whether a stream that stops on this cell, in a hollow or against held ground, has no water to run into.
  [[nodiscard]] bool is_dead_end(std::uint32_t cell) const {
    const Field& water = survey_.world.water.level;
    return drainage_.receiver[cell] != cell && (water.empty() || water[cell] <= survey_.height[cell]);
  }

  /// Also finds the largest channel that enters each cell.
  Raster<std::uint8_t> find_channels() {
    const World& world = survey_.world;
    Raster<std::uint8_t> channel = map_cells<std::uint8_t>(world.grid.size, [&](std::size_t i) {
      const float factor = Tuning::kUsualSlope / (world.slope[i] + 1e-6F);
      const float signs = world.ruggedness[i] - survey_.convexity[i] / Tuning::kClearHollow;
      const float smoothness =
          math::mix(Tuning::kSmoothFactor, 1.0F, math::smoothstep(0, Tuning::kChannelled, signs));
      return drainage_.area[i] >= head_area_ * std::min(std::max(factor, Tuning::kSteepFactor) * smoothness,
                                                        Tuning::kGentleFactor);
    });
    for (std::size_t n = drainage_.order.size(); n-- > 0;) {
      check_cancelled_at(n);
      const std::uint32_t cell = drainage_.order[n];
      if (channel[cell] == 0) continue;
      const bool held =
          world.strength[cell] <= 0.5F && (survey_.crossings.empty() || survey_.crossings[cell] == 0);
      if (held || node_of_[cell] != kNoNode || is_hollow(cell)) {
        channel[cell] = 0;
        continue;
      }
      const std::uint32_t below = drainage_.receiver[cell];
      channel[below] = 1;
      std::uint32_t& main = main_donor_[below];
      if (main == kNoDonor || std::pair(drainage_.area[cell], cell) > std::pair(drainage_.area[main], main))
        main = cell;
    }
    return channel;
  }

  /// Adds the stream whose lowest cell this is.
  void add_stream(std::uint32_t lowest) {
    std::vector<std::uint32_t> cells{drainage_.receiver[lowest]};
    for (std::uint32_t cell = lowest; cell != kNoDonor; cell = main_donor_[cell]) cells.push_back(cell);
    if (cells.size() <= Tuning::kStubCells && drainage_.area[lowest] < Tuning::kStubArea * cell_ * cell_) {
      node_of_[lowest] = kLeftOut;
      return;
    }
    const std::int32_t joined = node_of_[cells[0]];
    const auto first = static_cast<std::int32_t>(node_count_);
    for (std::size_t n = 1; n < cells.size(); ++n)
      node_of_[cells[n]] = first + static_cast<std::int32_t>(2 * n);
    node_count_ += 2 * cells.size() - 1;
    const std::uint32_t generation = joined >= 0 ? generation_above_[joined] : 0;
    generation_above_.resize(node_count_, generation + 1);
    if (generation == generations_.size()) generations_.emplace_back();
    generations_[generation].push_back({std::move(cells), joined, first});
  }

  void shape(const Stream& stream) {
    const auto& [cells, joined, first] = stream;
    const std::vector<StreamNode> line =
        shape_stream(survey_, {cells, joined >= 0 ? std::optional(nodes_[joined]) : std::nullopt,
                               drainage_.area[cells.back()] < 3 * Tuning::kGentleFactor * head_area_,
                               joined < 0 && is_dead_end(cells[0]) ? survey_.height[cells[0]] : -kMaxHeight});
    std::ranges::copy(line, nodes_.begin() + first);
    const auto stride = static_cast<std::int32_t>(
        std::clamp(2 * Tuning::kShortestStroke / cell_, 1.0F, Tuning::kMostNodesInStroke));
    const auto last = static_cast<std::int32_t>(line.size()) - 1;
    for (std::int32_t n = 0; n < last; n += stride)
      nodes_[first + std::min(n + stride, last)].below = first + n;
  }

  const StreamSurvey& survey_;
  const Drainage& drainage_;
  float cell_;
  float head_area_;
  Raster<std::uint32_t> main_donor_;
  Raster<std::int32_t> node_of_;
  std::vector<StreamNode> nodes_;
  std::size_t node_count_ = 0;
  // Each stream flows into one of the generation before, so those of a generation can be shaped together.
  std::vector<std::vector<Stream>> generations_;
  std::vector<std::uint32_t> generation_above_;  // for each node, that of the streams which join there
};

}  // namespace

std::vector<StreamNode> trace_stream_lines(const StreamSurvey& survey) {
  return StreamTracer(survey).trace();
}

}  // namespace hogback::local
