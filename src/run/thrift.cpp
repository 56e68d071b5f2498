#include "run/thrift.h"

namespace hogback {
namespace {

/// A band has about this many cells, and at least this many times as many rows as its margin.
constexpr std::size_t kBandCells = std::size_t{1} << 19U;
constexpr int kRowsPerMargin = 12;
/// With fewer bands than this, little memory would be saved.
constexpr int kLeastBands = 4;

}  // namespace

std::vector<LayerSet> live_layers(const Schedule& schedule, const std::vector<std::string>& wanted) {
  std::vector<LayerSet> after(schedule.operations.size());
  LayerSet live(wanted.begin(), wanted.end());
  live.emplace(kHeight);
  for (std::size_t n = after.size(); n-- > 0;) {
    const Operation& operation = schedule.operations[n];
    after[n] = live;
    // A pass always runs, for its notes, its counts and its scenery.
    bool runs = operation.kind == Operation::Kind::pass;
    for (const auto& written : operation.writes) runs |= live.erase(written.first) > 0;
    if (runs) live.insert(operation.reads.begin(), operation.reads.end());
  }
  return after;
}

Banding plan_bands(std::span<const Operation> operations) {
  const Size size = operations.front().grid.size;
  const auto rows_for = [&](std::int64_t margin) {
    return std::max(static_cast<std::int64_t>(divide_up(kBandCells, size.width)), kRowsPerMargin * margin);
  };
  Banding banding;
  for (const Operation& operation : operations) {
    const Step* step = operation.step;
    // A photo would be prepared again for each band.
    if (operation.kind != Operation::Kind::pass || !step->pass->about.works_in_bands ||
        !file_settings(*step).empty())
      break;
    const std::optional<int> reach = reach_of(*step->pass, operation.grid, step->settings);
    if (!reach || kLeastBands * rows_for(std::int64_t{banding.margin} + *reach) > size.height) break;
    banding.margin += *reach;
    ++banding.passes;
  }
  const auto rows = static_cast<int>(rows_for(banding.margin));
  for (int y = 0; y < size.height; y += rows)
    banding.bands.push_back({0, y, {size.width, std::min(rows, size.height - y)}});
  return banding;
}

}  // namespace hogback
