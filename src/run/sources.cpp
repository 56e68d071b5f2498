#include "run/sources.h"

#include <fmt/format.h>

#include "core/hash.h"
#include "recipe/resolved.h"
#include "run/survey_crop.h"

namespace hogback {
namespace {

Source from_memory(const Recipe& recipe, Terrain terrain, FileRole role, const ReadOptions& options) {
  if (role == FileRole::photo || role == FileRole::painting) {
    throw InputError(fmt::format("{} needs a {} here, so give the path of a picture, and not land",
                                 recipe.name, role == FileRole::photo ? "photo" : "painting"));
  }
  if (options.sea_level) terrain.set_sea_level(*options.sea_level);
  return {std::move(terrain)};
}

class SourceReader {
 public:
  SourceReader(const Recipe& recipe, const Files& files, StepCache* cache)
      : recipe_(recipe), files_(files), cache_(cache) {}

  [[nodiscard]] Source read(const Path& file, FileRole role, const ReadOptions& options) const {
    if (const auto given = recipe_.in_memory.find(file); given != recipe_.in_memory.end())
      return with_keys(from_memory(recipe_, given->second, role, options));
    if (cache_ == nullptr) return from_file(file, role, options);
    const std::string how = resolved_text({.name = "", .start = {.file = file, .reading = options}}, ".");
    Key key = hash(hash(hash(files_.stamp(file), file.string()), how), static_cast<Key>(role));
    if (const auto& part = options.window)
      key = hash(hash(hash(key, part->x), part->y), grid_key({part->size}));
    if (std::optional<Source> cached = cache_->find<Source>(key)) return std::move(*cached);
    Source source = with_keys(from_file(file, role, options));
    cache_->keep(key, source);
    return source;
  }

 private:
  [[nodiscard]] Source from_file(const Path& file, FileRole role, const ReadOptions& options) const {
    std::vector<std::string> notes;
    Terrain terrain = files_.read(file, role, options, notes);
    return {std::move(terrain), std::move(notes)};
  }

  [[nodiscard]] Source with_keys(Source source) const {
    if (cache_ != nullptr) source.keys = content_keys(source.terrain);
    return source;
  }

  const Recipe& recipe_;
  const Files& files_;
  StepCache* cache_;
};

void add_input(Sources& sources, const std::string& name, Source source) {
  Key key = grid_key(source.terrain.grid());
  for (const auto& [layer, layer_key] : source.keys) key = hash(hash(key, layer), layer_key);
  sources.input_keys[name] = key;
  sources.notes.insert(sources.notes.end(), source.notes.begin(), source.notes.end());
  sources.inputs.emplace(name, std::move(source.terrain));
}

void look_for_sea(Terrain& start, float level, std::vector<std::string>& notes) {
  if (start.grid().sea_level) return;
  const Field& height = start.height();
  bool found = false;
  for (int x = 0; x < height.width(); ++x)
    found = found || height(x, 0) < level || height(x, height.height() - 1) < level;
  for (int y = 0; y < height.height(); ++y)
    found = found || height(0, y) < level || height(height.width() - 1, y) < level;
  if (!found) return;
  start.set_sea_level(level);
  notes.push_back(fmt::format(
      "the ground below {:g} m that reaches the edge is taken for sea; --sea-level gives another level",
      level));
}

void read_start(const Recipe& recipe, const Files& files, const SourceReader& reader, Sources& sources) {
  const Path& file = recipe.start.file.value();
  ReadOptions options = recipe.start.reading;
  const std::optional<Grid> survey = recipe.start.window && !recipe.in_memory.contains(file)
                                         ? files.grid_of_survey(file, options)
                                         : std::nullopt;
  if (std::optional<SurveyCrop> crop = survey ? crop_for_window(recipe, *survey) : std::nullopt) {
    options.window = crop->read;
    sources.cropped = std::move(crop->start);
    sources.notes.push_back(std::move(crop->note));
  }
  sources.start = reader.read(file, FileRole::heightmap, options);
}

}  // namespace

Sources read_sources(const Recipe& recipe, const Files& files, StepCache* cache) {
  const SourceReader reader(recipe, files, cache);
  Sources sources;
  const ReadOptions options{.cell = recipe.start.file ? std::nullopt : recipe.start.reading.cell};
  for (const Input& input : recipe.inputs) {
    if (!input.file.empty()) {
      add_input(sources, input.name, reader.read(input.file, role_of(recipe, input.name), options));
    } else if (!input.optional) {
      throw InputError(
          fmt::format("{0} needs the input '{1}'; give it with -i {1}=FILE", recipe.name, input.name));
    }
  }
  for (const Step& step : recipe.steps) {
    for (const std::string& file : file_settings(step)) {
      if (!recipe.runs(step) || sources.inputs.contains(file) || recipe.find_input(file) != nullptr) continue;
      add_input(sources, file,
                blaming(step.place, [&] { return reader.read(file, role_of(recipe, file), {}); }));
    }
  }
  if (recipe.start.file) {
    read_start(recipe, files, reader, sources);
    sources.notes.insert(sources.notes.end(), sources.start->notes.begin(), sources.start->notes.end());
    if (recipe.start.file_sea_level)
      look_for_sea(sources.start->terrain, *recipe.start.file_sea_level, sources.notes);
  }
  return sources;
}

std::uint64_t inputs_stamp(const Recipe& recipe, const Files& files) {
  std::uint64_t stamp = 0;
  for (const Path& file : files_read(recipe)) {
    if (!recipe.in_memory.contains(file)) stamp = hash(stamp, files.stamp(file));
  }
  return stamp;
}

}  // namespace hogback
