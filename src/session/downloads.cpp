#include "session/downloads.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>

#include "export/export_folder.h"
#include "export/exports.h"
#include "export/single_file.h"

namespace hogback::session {
namespace {

struct HeightFile {
  std::string_view name;
  std::string_view file;
  std::string_view summary;
};

constexpr std::array kHeightFiles{
    HeightFile{"geotiff", "height.tif", "The exact heights as 32-bit metres, with any georeference"},
    HeightFile{"png", "height.png", "A 16-bit grey heightmap, with its scale in a file beside it"},
    HeightFile{"exr", "height.exr", "The exact heights as a float picture"},
    HeightFile{"raw", "height.r16", "16-bit heights with no header"},
    HeightFile{"obj", "land.obj", "A plain mesh"},
    HeightFile{"stl", "land.stl", "A closed mesh for 3D printing"}};

const HeightFile* find_height_file(const std::string& target) {
  for (const HeightFile& each : kHeightFiles) {
    if (each.name == target) return &each;
  }
  return nullptr;
}

/// Returns the advice.
std::string write_download(const std::string& target, const Terrain& terrain, const Path& folder,
                           const Progress& progress) {
  if (const HeightFile* heights = find_height_file(target)) {
    std::vector<std::string> notes;
    std::filesystem::create_directory(folder / target);
    write_terrain(folder / target / heights->file, terrain, std::nullopt, notes);
    return fmt::format("{}", fmt::join(notes, "\n"));
  }
  return export_land(terrain, {.targets = {target}}, folder, progress).front().advice;
}

void send_file(const Path& path, const std::string& name, Job& job) {
  std::ifstream file(path, std::ios::binary);
  std::vector<char> piece(std::size_t{1} << 22U);
  while (file.good()) {
    job.progress().check();
    file.read(piece.data(), static_cast<std::streamsize>(piece.size()));
    Frame frame({{"type", "piece"}, {"name", name}});
    frame.add("bytes", std::as_bytes(std::span(piece).first(file.gcount())));
    job.send(frame);
  }
  if (!file.eof()) throw std::runtime_error(fmt::format("cannot read {} back", name));
}

}  // namespace

Json download_targets() {
  Json targets = Json::array();
  const auto add = [&](const auto& each) {
    targets.push_back({{"name", each.name}, {"summary", each.summary}});
  };
  for (const ExportTarget& each : export_targets()) add(each);
  for (const HeightFile& each : kHeightFiles) add(each);
  return targets;
}

void check_download(const std::string& target, Size size) {
  if (find_height_file(target) != nullptr) return;
  const ExportOptions options{.targets = {target}};
  check_exports(options);
  check_export_size(options, size, 1);  // it is checked again with its layers
}

void send_download(const std::string& target, const Recipe& recipe, const Terrain& terrain,
                   const Path& folder, Job& job) {
  std::string advice = write_download(target, terrain, folder, job.progress());
  if (const auto& part = recipe.start.window) {
    const Grid& grid = terrain.grid();
    advice = fmt::format(
        "This is {} x {} samples, {:.4g} m apart. A recipe makes the same with size = {} and window = [{}, "
        "{}, {}, {}].\n{}",
        grid.size.width, grid.size.height, grid.widest_cell(), grid.place().map.longer_side(), part->x,
        part->y, part->size.width, part->size.height, advice);
  }
  for (const std::string& note : stale_export_notes(recipe, {target}))
    advice += fmt::format("Note: {}.\n", note);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / target)) {
    if (entry.is_regular_file())
      send_file(entry.path(), entry.path().lexically_relative(folder / target).generic_string(), job);
  }
  job.send(Frame({{"type", "advice"}, {"text", advice}}));
}

}  // namespace hogback::session
