#include "export/targets/texture_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "core/math.h"
#include "core/memory.h"
#include "core/text.h"
#include "filter/voids.h"
#include "flow/water.h"
#include "framework/pass.h"
#include "render/painted_row.h"

namespace hogback {
namespace {

/// `byte(value)` for each of the field's.
template <class Byte>
Grey bytes_from(const Field& field, const Byte& byte) {
  Grey grey(field.size());
  for_cells_wide(grey.cells(),
                 [byte, in = field.data(), out = grey.data()](std::size_t i) { out[i] = byte(in[i]); });
  return grey;
}

Grey to_grey(const Field& values, float white) {
  return bytes_from(values, [white](float value) { return to_byte(value / white); });
}

/// The planes as the channels of one picture, with `rest` in those that are left over.
template <std::size_t kChannels>
auto interleaved(std::span<const Grey> planes, std::uint8_t rest) {
  Raster<std::array<std::uint8_t, kChannels>> picture(planes[0].size());
  for_blocks(picture.cells(), kBlockCells, [&](std::size_t begin, std::size_t end) {
    const std::vector<std::uint8_t> filler(end - begin, rest);
    std::array<const std::uint8_t*, kChannels> in{};
    for (std::size_t n = 0; n < kChannels; ++n) in[n] = n < planes.size() ? &planes[n][begin] : filler.data();
    wide_loop(0, end - begin, [in, out = &picture[begin]](std::size_t i) {
      for (std::size_t n = 0; n < kChannels; ++n) out[i][n] = in[n][i];
    });
  });
  return picture;
}

/// The layers that were asked for, and those that are plainly masks: the user's own, and a few known ones.
std::vector<std::string> mask_layers(const Terrain& land, std::vector<std::string> layers) {
  const std::vector<std::string> of_scenery = land.scenery().layers();
  for (const std::string& name : land.layer_names()) {
    const bool known = std::any_of(kKnownLayers.begin(), kKnownLayers.end(),
                                   [&](const LayerInfo& each) { return each.name == name; });
    const bool wanted =
        known ? is_among(name, {kVegetation, kRoad, kRiverBed, kWash}) : !is_among(name, of_scenery);
    if (wanted && !is_among(name, layers)) layers.push_back(name);
  }
  return layers;
}

const Terrain& checked_surface(ExportJob& job, Size size) {
  require_memory(70.0 * static_cast<double>(size.cells()),
                 fmt::format("an export of {} x {} samples", size.width, size.height));
  return job.piece != nullptr ? job.land.with_surface() : job.land.for_textures();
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

TextureWriter::TextureWriter(ExportJob& job, TileLayout layout)
    : job_(job),
      layout_(std::move(layout)),
      window_(job.piece != nullptr ? job.piece->window : Window{0, 0, frame_.size}),
      fit_(job.grid(), frame_, window_,
           job.piece != nullptr ? std::optional(job.piece->source) : std::nullopt),
      height_summary_(summary_of(job.land.original(), kHeight)),
      own_range_(own_range(height_summary_.range(kHeight).value_or(Range()))),
      surface_(checked_surface(job, window_.size)),
      heights_(fit_.heights(job.land.original().height(), own_range_,
                            frame_.land != frame_.size || height_summary_.has_voids(),
                            job.piece != nullptr ? job.piece->fill : VoidFill())) {}

LandSummary TextureWriter::summary_of(const Terrain& source, std::string_view layer) const {
  if (job_.piece != nullptr) return job_.piece->summary;
  return {source, {0, 0, source.size()}, source.size(), {std::string(layer)}};
}

Levels TextureWriter::levels() const {
  constexpr double kTop = 65536;
  if (job_.piece == nullptr) return to_levels(height(), range(), kTop, job_.warnings);
  const Range all = height_summary_.range(kHeight).value_or(range());
  if (all.low < range().low || all.high > range().high)
    job_.warnings.push_back(
        fmt::format("heights lay outside {:g} to {:g} m and were clamped", range().low, range().high));
  std::vector<std::string> of_this_piece;
  return to_levels(height(), range(), kTop, of_this_piece);
}

std::function<double(int x, int y)> TextureWriter::decoder(const Levels& levels) const {
  if (job_.piece != nullptr && job_.piece->whole != nullptr) return job_.piece->whole->height;
  return [at = decoded(levels, range()), window = window_](int x, int y) {
    return at(x - window.x, y - window.y);
  };
}

Field TextureWriter::on_frame(const Field& values, const Field& height) const {
  if (!height_summary_.has_voids()) return fit_.layer(values);
  return fit_.layer(bridge_voids(
      map_cells(values.size(), [&](std::size_t i) { return is_void(height[i]) ? kVoid : values[i]; })));
}

Field TextureWriter::derived_on_frame(std::string_view name) const {
  const Terrain& source = job_.land.original().find(name) != nullptr && !is_restyled(job_.land.original())
                              ? job_.land.original()
                              : surface_;
  return on_frame(source.layer(name), source.height());
}

Sidecar TextureWriter::sidecar(Range ends) const {
  return {{layout_.tile_size(), frame_.cell_x, frame_.cell_y, {}, job_.grid().sea_level}, ends};
}

void TextureWriter::add_normals(bool green_up) {
  job_.field("normal", fmt::format("in object space: red is east, green is {} and blue is up; linear",
                                   green_up ? "north (OpenGL)" : "south (DirectX)"));
  job_.field("", "do not use it as a tangent-space map on this land, or every slope is doubled");
  job_.state("normal_space", "object");
  job_.state("normal_green", green_up ? "up" : "down");
  add([this, green_up] {
    const Grid grid{window_.size, frame_.cell_x, frame_.cell_y};
    write_png("normal", paint_rows(window_.size, [&](PaintedRow& row, int y) {
                const GradientRow rise(height(), grid, y);
                row.coat([east = rise.east.data(), south = rise.south.data(), turn = green_up ? 1.0F : -1.0F](
                             std::size_t x, Colour) {
                  const float half = 0.5F / std::sqrt(1 + east[x] * east[x] + south[x] * south[x]);
                  return Colour{0.5F - east[x] * half, 0.5F + turn * south[x] * half, 0.5F + half} * 255;
                });
              }));
  });
}

void TextureWriter::add_colour(std::optional<std::uint8_t> alpha) {
  job_.field("colour", "the colour of the ground; sRGB");
  add([this, alpha] {
    const auto channel = [&](std::size_t n) {
      return bytes_from(derived_on_frame(kColour[n]), [](float light) { return srgb_byte(light); });
    };
    const std::array rgb{channel(0), channel(1), channel(2)};
    if (!alpha) return write_png("colour", interleaved<3>(rgb, 0));
    write_png("colour", interleaved<4>(rgb, *alpha));
  });
}

std::shared_ptr<const MaterialWeights> TextureWriter::weights() {
  const Terrain& original = job_.land.original();
  const bool own =
      !is_restyled(original) && std::all_of(kMaterials.begin(), kMaterials.end(),
                                            [&](auto name) { return original.find(name) != nullptr; });
  const Terrain& source = own ? original : surface_;
  auto all = std::make_shared<const MaterialWeights>(
      weights_as_bytes(source, [&](const Field& values) { return on_frame(values, source.height()); }));
  job_.state("materials", all->names);
  describe_materials(job_, surface_);
  return all;
}

void TextureWriter::add_weightmaps() {
  const auto all = weights();
  job_.field("weight_<material>", fmt::format("{}; they add up to 255", fmt::join(all->names, ", ")));
  for (std::size_t m = 0; m < all->names.size(); ++m)
    add([this, all, m] { write_png("weight_" + all->names[m], all->planes[m]); });
}

std::shared_ptr<const MaterialWeights> TextureWriter::add_splat_maps() {
  auto all = weights();
  for (std::size_t first = 0; first < all->names.size(); first += 4) {
    const std::string name = fmt::format("splat{}", first / 4);
    const std::size_t count = std::min<std::size_t>(all->names.size() - first, 4);
    job_.field(name,
               fmt::format("{} in {}; linear", fmt::join(std::span(all->names).subspan(first, count), ", "),
                           std::string_view("RGBA").substr(0, count)));
    add([this, all, first, count, name] {
      write_png(name, interleaved<4>(std::span(all->planes).subspan(first, count), 0));
    });
  }
  return all;
}

void TextureWriter::add_layer_mask(const std::string& layer) {
  const Terrain& original = job_.land.original();
  const Terrain& source = layer == kSlope || original.find(layer) != nullptr ? original : surface_;
  const Terrain::Layer values = read_layer(source, layer);
  // What is derived for each piece was not there to be measured, so it has its usual range.
  constexpr double kUsualConcavity = 0.3;
  const Range usual = layer == kConcavity ? Range{-kUsualConcavity, kUsualConcavity} : Range{0, 1};
  const Range found = summary_of(source, layer).range(layer).value_or(usual);
  const auto least = static_cast<float>(found.low);
  const auto most = static_cast<float>(found.high);
  // Resampling leaves a mask a little outside 0 to 1.
  constexpr float kOvershoot = 0.15F;
  const bool is_share =
      layer_unit(layer).empty() && least >= -kOvershoot && most <= 1 + kOvershoot && layer != kSlope;
  const float black = is_share ? 0 : least;
  const float white = is_share ? 1 : most > least ? most : black + std::max(std::abs(black), 1.0F);
  const std::string name = "mask_" + layer;
  job_.field(name, fmt::format("the layer `{}`; black is {:.6g} and white is {:.6g}", layer, black, white));
  job_.state("masks/" + name + "/black", double{black});
  job_.state("masks/" + name + "/white", double{white});
  add([=, this, &source] {
    write_png(name, bytes_from(on_frame(*values, source.height()),
                               [=](float value) { return to_byte((value - black) / (white - black)); }));
  });
}

void TextureWriter::add_depth_mask(std::string_view layer, const std::string& name,
                                   std::string_view meaning) {
  const Field* depth = job_.land.original().find(layer);
  if (depth == nullptr) return;
  const float deep = summary_of(job_.land.original(), layer).great_depth(layer);
  const float white = deep > 0 ? deep : 1;
  job_.field(name, fmt::format("{}; white is {:.4g} m or more", meaning, white));
  job_.state("masks/" + name + "/white_m", double{white});
  add([this, depth, name, white] {
    write_png(name, to_grey(on_frame(*depth, job_.land.original().height()), white));
  });
}

void TextureWriter::add_masks() {
  const Terrain& source = job_.land.original().find(kFlow) != nullptr ? job_.land.original() : surface_;
  const double black = job_.piece != nullptr ? job_.piece->least_flow : source.grid().cell_area();
  const double white = std::max(summary_of(source, kFlow).range(kFlow).value_or(Range()).high, 2 * black);
  job_.field("flow", fmt::format("drained area, by its logarithm; white is {:.4g} km2", white / 1e6));
  job_.state("masks/flow/black_m2", black);
  job_.state("masks/flow/white_m2", white);
  add([this, &source, black, white] {
    const Field& flow = source.layer(kFlow);
    const double scale = 1 / math::log(white / black);
    const Field shares = map_cells_wide(flow.size(), [area = flow.data(), black, scale](std::size_t i) {
      return static_cast<float>(math::log(std::max(area[i] / black, 1.0)) * scale);
    });
    write_png("flow", to_grey(on_frame(shares, source.height()), 1));
  });
  add_depth_mask(kWear, "wear", "ground that erosion removed");
  add_depth_mask(kDeposit, "deposit", "sediment");
  add_depth_mask(kWaterDepth, "lakes", "the depth of lakes");
  if (has_running_water(job_.land.original()))
    add_depth_mask(kRiverDepth, "streams", "the depth of running water");
  for (const std::string& layer : mask_layers(job_.land.original(), job_.options.masks))
    add_layer_mask(layer);
  if (!holes().empty()) {
    job_.field("holes", "white where there is no land: voids, which are bridged, and padding");
    add([this] { write_png("holes", holes()); });
  }
  if (job_.land.original().find(kWear) == nullptr)
    job_.say("There are no wear and deposit masks: they come only from a run that erodes, or its folder.");
  job_.say("--mask LAYER adds any other layer.");
}

void TextureWriter::describe_frame() {
  const Grid& land = job_.grid();
  const double width = (frame_.land.width - 1) * frame_.cell_x;
  const double depth = (frame_.land.height - 1) * frame_.cell_y;
  job_.say(
      fmt::format("The land is {:.7g} m east to west, {:.7g} m north to south, and {:.6g} to {:.6g} m high.",
                  width, depth, own_range_.low, height_summary_.range(kHeight).value_or(Range()).high));
  if (frame_.land != land.size) {
    job_.say(fmt::format("It was resampled from {} x {} to {} x {} samples, to fit the engine.",
                         land.size.width, land.size.height, frame_.land.width, frame_.land.height));
  }
  if (frame_.land != frame_.size) {
    std::vector<std::string_view> sides;
    if (frame_.land.width < frame_.size.width) sides.emplace_back("east");
    if (frame_.land.height < frame_.size.height) sides.emplace_back("south");
    job_.say(fmt::format("It is padded on the {} to {} x {}, by repeating its edge.",
                         fmt::join(sides, " and "), frame_.size.width, frame_.size.height));
  }
  job_.state("width", frame_.size.width);
  job_.state("height", frame_.size.height);
  job_.state("cell_m", frame_.cell_x);
  job_.state("resampled", frame_.land != land.size);
  job_.state("land/width", frame_.land.width);
  job_.state("land/height", frame_.land.height);
  job_.state("land/extent_m", std::vector{width, depth});
  if (const std::optional<float> sea = land.sea_level) {
    job_.say(fmt::format("Sea level is at {:g} m.", *sea));
    job_.state("sea_level_m", double{*sea});
  }
}

}  // namespace hogback
