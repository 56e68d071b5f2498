#include "recipe/exports/sheets.h"

#include <fmt/format.h>

#include <utility>

#include "core/math.h"
#include "core/statistics.h"
#include "filter/resample.h"
#include "filter/slope.h"
#include "filter/voids.h"
#include "formats/memory.h"

namespace hogback {
namespace {

Grey to_grey(const Field& shares) {
  return map_cells<std::uint8_t>(shares.size(), [&](std::size_t i) { return to_byte(shares[i]); });
}

std::vector<std::string> material_names() { return {kMaterials.begin(), kMaterials.end()}; }

const Terrain& checked_surface(Derived& land, const Frame& frame) {
  require_memory(70.0 * static_cast<double>(frame.size.cells()),
                 fmt::format("an export of {} x {} samples", frame.size.width, frame.size.height));
  return land.surface();
}

}  // namespace

std::string typed_number(double value) {
  const int whole_digits = static_cast<int>(fmt::format("{:.0f}", std::abs(value)).size());
  std::string text =
      fmt::format("{:.{}f}", value + 0.0, std::abs(value) < 1 ? 9 : std::max(9 - whole_digits, 1));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

Sheets::Sheets(ExportJob& job, const Frame& frame, TileName tile_name)
    : job_(job),
      frame_(frame),
      tile_name_(std::move(tile_name)),
      own_range_(own_range(job.land.bare().height())),
      surface_(checked_surface(job.land, frame)) {
  const Terrain& land = job.land.bare();
  const Grid corners{.size = land.size(), .sea_level = land.grid().sea_level};
  Field height = resample_heights(land.height(), corners, frame.land);
  if (frame.land != frame.size || statistics(height).voids > 0) {
    holes_ = map_points<std::uint8_t>(
        frame.size, [&](int x, int y) { return height.contains(x, y) && !is_void(height(x, y)) ? 0 : 255; });
    height = bridge_voids(std::move(height));
  }
  // Cubic resampling overshoots a little at peaks, which would change the numbers to type.
  const auto low = static_cast<float>(own_range_.low);
  const auto high = static_cast<float>(own_range_.high);
  for_cells(height.cells(), [&](std::size_t i) { height[i] = std::clamp(height[i], low, high); });
  height_ = padded(std::move(height));
}

Field Sheets::padded(Field land) const {
  if (land.size() == frame_.size) return land;
  return map_points(frame_.size, [&](int x, int y) {
    return land(std::min(x, land.width() - 1), std::min(y, land.height() - 1));
  });
}

Field Sheets::on_frame(const Field& values, const Field& height) const {
  const auto fit = [&](const Field& whole) {
    return padded(resample(whole, {values.size()}, frame_.land, Interpolation::linear));
  };
  if (holes_.empty()) return fit(values);
  return fit(bridge_voids(
      map_cells(values.size(), [&](std::size_t i) { return is_void(height[i]) ? kVoid : values[i]; })));
}

Field Sheets::derived_on_frame(std::string_view name) const {
  const Terrain& source = job_.land.bare().find(name) != nullptr ? job_.land.bare() : surface_;
  return on_frame(source.layer(name), source.height());
}

Sidecar Sheets::sidecar(Range ends) const {
  return {{file_size(), frame_.cell_x, frame_.cell_y, {}, job_.land.bare().grid().sea_level}, ends};
}

void Sheets::add_normals(bool green_up) {
  job_.field("normal", fmt::format("the slope of the heights; linear, with green {}",
                                   green_up ? "up (OpenGL)" : "down (DirectX)"));
  job_.state("normal_green", green_up ? "up" : "down");
  add([this, green_up] {
    const Grid grid{frame_.size, frame_.cell_x, frame_.cell_y};
    write_png("normal", map_points<Pixel>(frame_.size, [&](int x, int y) {
                const Gradient rise = gradient_at(height_, grid, x, y);
                const float half = 0.5F / std::sqrt(1 + rise.x * rise.x + rise.y * rise.y);
                return Pixel{to_byte(0.5F - rise.x * half),
                             to_byte(0.5F + (green_up ? rise.y : -rise.y) * half), to_byte(0.5F + half)};
              }));
  });
}

void Sheets::add_colour(std::optional<std::uint8_t> alpha) {
  job_.field("colour", "the colour of the ground; sRGB");
  add([this, alpha] {
    Picture picture(frame_.size);
    for (std::size_t channel = 0; channel < kColour.size(); ++channel) {
      const Field light = derived_on_frame(kColour[channel]);
      for_cells(light.cells(), [&](std::size_t i) { picture[i][channel] = srgb_byte(light[i]); });
    }
    if (!alpha) return write_png("colour", picture);
    write_png("colour", map_cells<std::array<std::uint8_t, 4>>(frame_.size, [&](std::size_t i) {
                return std::array{picture[i][0], picture[i][1], picture[i][2], *alpha};
              }));
  });
}

std::shared_ptr<const Sheets::Weights> Sheets::weights() const {
  // Rounding the running sum, and not each weight, makes them add up to exactly 255.
  std::array<Field, kMaterials.size()> sums;
  for (std::size_t m = 0; m < sums.size(); ++m) {
    Field& sum = sums[m] = derived_on_frame(kMaterials[m]);
    const float* before = m > 0 ? sums[m - 1].data() : nullptr;
    for_cells(sum.cells(), [&](std::size_t i) {
      sum[i] = std::clamp(sum[i], 0.0F, 1.0F) + (before != nullptr ? before[i] : 1e-9F);
    });
  }
  auto weights = std::make_shared<Weights>();
  const float* total = sums.back().data();
  for (std::size_t m = 0; m < sums.size(); ++m) {
    const float* before = m > 0 ? sums[m - 1].data() : nullptr;
    const float* after = sums[m].data();
    (*weights)[m] = map_cells<std::uint8_t>(frame_.size, [=](std::size_t i) {
      return to_byte(after[i] / total[i]) - (before != nullptr ? to_byte(before[i] / total[i]) : 0);
    });
  }
  return weights;
}

void Sheets::add_weightmaps() {
  job_.field("weight_<material>", fmt::format("{}; they add up to 255", fmt::join(kMaterials, ", ")));
  job_.state("materials", material_names());
  const auto all = weights();
  for (std::size_t m = 0; m < all->size(); ++m)
    add([this, all, m] { write_png(fmt::format("weight_{}", kMaterials[m]), (*all)[m]); });
}

void Sheets::add_splat_maps() {
  job_.state("materials", material_names());
  const auto all = weights();
  for (std::size_t first = 0; first < all->size(); first += 4) {
    const std::string name = fmt::format("splat{}", first / 4);
    const std::size_t count = std::min<std::size_t>(all->size() - first, 4);
    job_.field(name,
               fmt::format("{} in {}; linear", fmt::join(std::span(kMaterials).subspan(first, count), ", "),
                           std::string_view("RGBA").substr(0, count)));
    add([this, all, first, count, name] {
      write_png(name, map_cells<std::array<std::uint8_t, 4>>(frame_.size, [&](std::size_t i) {
                  std::array<std::uint8_t, 4> pixel{};
                  for (std::size_t n = 0; n < count; ++n) pixel[n] = (*all)[first + n][i];
                  return pixel;
                }));
    });
  }
}

void Sheets::add_depth_mask(std::string_view layer, const std::string& name, std::string_view meaning) {
  const Field* depth = job_.land.bare().find(layer);
  if (depth == nullptr) return;
  // A quantile, so that a few deep spots do not fade the rest.
  const float deep = quantile(
      map_cells(depth->size(), [&](std::size_t i) { return (*depth)[i] > 0 ? (*depth)[i] : kVoid; }), 0.99);
  const float white = deep > 0 ? deep : 1;
  job_.field(name, fmt::format("{}; white is {:.4g} m or more", meaning, white));
  job_.state("masks/" + name + "/white_m", double{white});
  add([this, layer, name, white] {
    const Field metres = derived_on_frame(layer);
    write_png(name, map_cells<std::uint8_t>(frame_.size,
                                            [&](std::size_t i) { return to_byte(metres[i] / white); }));
  });
}

void Sheets::add_masks() {
  const Terrain& source = job_.land.bare().find(kFlow) != nullptr ? job_.land.bare() : surface_;
  const double black = source.grid().cell_area();
  const double white = std::max(double{statistics(source.layer(kFlow)).max}, 2 * black);
  job_.field("flow", fmt::format("drained area, by its logarithm; white is {:.4g} km2", white / 1e6));
  job_.state("masks/flow/black_m2", black);
  job_.state("masks/flow/white_m2", white);
  add([this, &source, black, white] {
    const Field& flow = source.layer(kFlow);
    const double scale = 1 / math::log(white / black);
    const Field shares = map_cells(flow.size(), [&](std::size_t i) {
      return flow[i] > black ? static_cast<float>(math::log(flow[i] / black) * scale) : 0;
    });
    write_png("flow", to_grey(on_frame(shares, source.height())));
  });
  add_depth_mask(kWear, "wear", "ground that erosion removed");
  add_depth_mask(kDeposit, "deposit", "sediment");
  add_depth_mask(kWaterDepth, "lakes", "the depth of lakes");
  if (!holes_.empty()) {
    job_.field("holes", "white where there is no land: voids, which are bridged, and padding");
    add([this] { write_png("holes", holes_); });
  }
  if (job_.land.bare().find(kWear) == nullptr)
    job_.say("There are no wear and deposit masks: they come only from a run that erodes, or its folder.");
}

void Sheets::describe_frame() {
  const Terrain& land = job_.land.bare();
  const double width = (frame_.land.width - 1) * frame_.cell_x;
  const double depth = (frame_.land.height - 1) * frame_.cell_y;
  job_.say(
      fmt::format("The land is {:.7g} m east to west, {:.7g} m north to south, and {:.6g} to {:.6g} m high.",
                  width, depth, own_range_.low, double{statistics(land.height()).max}));
  if (frame_.land != land.size()) {
    job_.say(fmt::format("It was resampled from {} x {} to {} x {} samples, to fit the engine.",
                         land.size().width, land.size().height, frame_.land.width, frame_.land.height));
  }
  if (frame_.land != frame_.size) {
    job_.say(fmt::format("It is padded on the {} to {} x {}, by repeating its edge.",
                         frame_.land.width < frame_.size.width ? "east" : "south", frame_.size.width,
                         frame_.size.height));
  }
  job_.state("width", frame_.size.width);
  job_.state("height", frame_.size.height);
  job_.state("cell_m", frame_.cell_x);
  job_.state("resampled", frame_.land != land.size());
  job_.state("land/width", frame_.land.width);
  job_.state("land/height", frame_.land.height);
  job_.state("land/extent_m", std::vector{width, depth});
  if (const std::optional<float> sea = land.grid().sea_level) {
    job_.say(fmt::format("Sea level is at {:g} m.", *sea));
    job_.state("sea_level_m", double{*sea});
  }
}

void Sheets::finish() {
  // Compression is serial, so several files go at once; no more than four, to bound the memory.
  std::atomic<std::size_t> next = 0;
  for_tasks(4, [&](std::size_t) {
    for (std::size_t n = next++; n < queue_.size(); n = next++) {
      job_.progress.check();
      std::exchange(queue_[n], {})();
    }
  });
  queue_.clear();
}

}  // namespace hogback
