#include "export/batch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "codecs/drawing_files.h"
#include "core/text.h"
#include "export/output.h"
#include "export/ownership.h"
#include "filter/resample.h"
#include "gis/painting.h"
#include "recipe/overrides.h"

namespace hogback {
namespace {

constexpr std::size_t kMostSeeds = 1024;
constexpr int kBatchFormat = 1;
constexpr const char* kBatchFile = "batch.json";

FileNames sheet_files() { return {kBatchFile, std::string(kContactSheetFile)}; }

/// Fitted into a square.
Picture small_preview(const Path& run, int side) {
  const Terrain preview = read_painting(run / kPreviewFile);
  const Size size = preview.grid().size_for(side);
  std::array<Field, 3> channels;
  for (std::size_t n = 0; n < channels.size(); ++n)
    channels[n] = resample(preview.layer(kColour[n]), preview.grid(), size, Interpolation::linear);
  return map_cells<Pixel>(size, [&](std::size_t i) {
    return (Colour{channels[0][i], channels[1][i], channels[2][i]} * 255).pixel();
  });
}

Drawing contact_sheet(const Path& folder, const Seeds& seeds, const Progress& progress) {
  constexpr int kGap = 12;
  constexpr int kCaption = 24;
  const auto columns = static_cast<int>(std::ceil(std::sqrt(1.3 * static_cast<double>(seeds.size()))));
  const auto rows = static_cast<int>(divide_up(seeds.size(), columns));
  std::vector<Picture> previews;
  Size place;
  for (const std::uint64_t seed : seeds) {
    progress.check();
    previews.push_back(small_preview(seed_folder(folder, seed), std::clamp(2560 / columns, 128, 448)));
    place = {std::max({place.width, previews.back().width() + kGap, 128 + kGap}),
             std::max(place.height, previews.back().height() + kCaption + kGap)};
  }
  const int used = std::min(columns, static_cast<int>(seeds.size()));
  Picture sheet({used * place.width + kGap, rows * place.height + kGap}, kPaper.pixel());
  DrawingLayer captions{"seeds"};
  for (int n = 0; n < static_cast<int>(seeds.size()); ++n) {
    const int left = kGap + n % columns * place.width;
    const int top = kGap + n / columns * place.height;
    const Picture& preview = previews[n];
    for (int y = 0; y < preview.height(); ++y)
      std::copy_n(preview.row(y), preview.width(), &sheet(left, top + y));
    const Point at{static_cast<double>(left), top + preview.height() + 0.8 * kCaption};
    captions.marks.emplace_back(Label{fmt::format("seed {}", seeds[n]), at, 16, kInk, Anchor::start});
  }
  Drawing drawing{sheet.size(), {{"previews"}, std::move(captions)}};
  drawing.layers.front().marks.emplace_back(
      Backdrop{std::move(sheet), {0, 0, 1.0 * drawing.size.width, 1.0 * drawing.size.height}});
  return drawing;
}

}  // namespace

Seeds parse_seeds(std::string_view text) {
  constexpr const char* kForm = "seeds are a range such as 1..32, or a list such as 4,9,20..24";
  std::set<std::uint64_t> seeds;
  for (const std::string& piece : split(text, ',')) {
    const std::size_t dots = piece.find("..");
    const auto seed_in = [&](const std::string& word) {
      if (!parse_number(word)) throw InputError(kForm);
      return static_cast<std::uint64_t>(parse_quantity(kSeed, word));
    };
    if (piece.find("...") != std::string::npos) throw InputError(kForm);
    const std::uint64_t first = seed_in(piece.substr(0, dots));
    const std::uint64_t last = dots == std::string::npos ? first : seed_in(piece.substr(dots + 2));
    if (last < first) throw InputError(fmt::format("a range must rise; write {}..{}", last, first));
    for (std::uint64_t seed = first; seed <= last; ++seed) {
      seeds.insert(seed);
      if (seeds.size() > kMostSeeds)
        throw InputError(fmt::format("a batch has at most {} seeds", kMostSeeds));
    }
  }
  if (seeds.empty()) throw InputError(kForm);
  return {seeds.begin(), seeds.end()};
}

Path seed_folder(const Path& folder, std::uint64_t seed) { return folder / fmt::format("seed_{}", seed); }

void check_contact_sheet(const Path& folder, const std::vector<Path>& inputs) {
  check_replaceable(folder, sheet_files(), owned_files(folder, kBatchFile), inputs);
}

void write_contact_sheet(const Path& folder, const Seeds& seeds, const Progress& progress) {
  const Staging staging(folder);
  write_drawing_png(staging.file(kContactSheetFile), contact_sheet(folder, seeds, progress));
  write_text(
      staging.path_for(kBatchFile),
      fmt::format(R"({{"hogback": "{}", "format": {}, "seeds": [{}], "files": ["{}"]}}{})", HOGBACK_VERSION,
                  kBatchFormat, fmt::join(seeds, ", "), fmt::join(sheet_files(), R"(", ")"), '\n'));
  check_contact_sheet(folder, {});
  replace_files(staging, kBatchFile, sheet_files(), owned_files(folder, kBatchFile));
}

}  // namespace hogback
