#include "formats/ownership.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

void check_folder(const Path& folder) {
  std::error_code error;
  Path nearest = folder;
  while (nearest.has_relative_path() && !fs::exists(nearest, error)) nearest = nearest.parent_path();
  if (!nearest.empty() && !fs::is_directory(nearest, error)) {
    throw InputError(fmt::format("{} is a file, where the output needs a folder; choose another with -o",
                                 nearest.string()));
  }
}

}  // namespace

FileNames owned_files(const Path& folder, const Path& list) {
  const Path path = folder / list;
  std::error_code error;
  if (!fs::is_regular_file(path, error) || fs::file_size(path) == 0 || fs::file_size(path) > kMaxListBytes)
    return {};
  const auto json = nlohmann::ordered_json::parse(read_text(path, kMaxListBytes), nullptr, false);
  if (!json.contains("hogback") || !json.contains("files")) return {};
  FileNames names{list.string()};
  for (const auto& entry : json["files"]) {
    if (!entry.is_string()) continue;
    const Path name = entry.get<std::string>();
    // A name that leads out of the folder is not believed.
    if (name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end())
      names.insert((list.parent_path() / name).string());
  }
  return names;
}

void check_replaceable(const Path& folder, const FileNames& fresh, const FileNames& owned,
                       const std::vector<Path>& inputs) {
  if (folder.empty()) throw InputError("the output folder has no name; for the current one, use -o .");
  for (const std::string& name : fresh) check_folder((folder / name).parent_path());
  FileNames touched = fresh;
  touched.insert(owned.begin(), owned.end());
  for (const std::string& name : touched) {
    const Path path = folder / name;
    std::error_code error;
    const bool input =
        std::any_of(inputs.begin(), inputs.end(), [&](const Path& file) { return same_file(file, path); });
    if (input || (!owned.contains(name) && fs::exists(fs::symlink_status(path, error)))) {
      throw InputError(fmt::format("the result would replace {}, which {}; choose another folder with -o",
                                   path.string(), input ? "this run reads" : "no run in that folder wrote"));
    }
  }
}

void replace_files(const Staging& staging, const Path& list, const FileNames& fresh, const FileNames& owned) {
  FileNames both = fresh;
  both.insert(owned.begin(), owned.end());
  const Path staged = staging.path_for(list);
  const Path whole = Path(staged) += ".whole";
  auto moving = nlohmann::ordered_json::parse(read_text(staged, kMaxListBytes));
  moving["incomplete"] = true;
  moving["files"].clear();
  for (const std::string& name : both)
    moving["files"].push_back(Path(name).lexically_proximate(list.parent_path()).string());
  fs::rename(staged, whole);
  write_text(staged, moving.dump(2) + "\n");
  staging.publish(list);

  for (const std::string& name : fresh) {
    if (name != list) staging.publish(name);
  }
  for (const std::string& name : owned) {
    const Path path = staging.folder() / name;
    std::error_code ignored;
    if (fresh.contains(name) || !fs::is_regular_file(path, ignored)) continue;
    fs::remove(path);
    if (Path(name).has_parent_path() && !fs::is_symlink(path.parent_path()))
      fs::remove(path.parent_path(), ignored);  // only if it is empty
  }
  fs::rename(whole, staged);
  staging.publish(list);
}

void warn_of_leftovers(const Path& file, std::vector<std::string>& warnings) {
  for (const char* ending : {".ovr", ".aux.xml"}) {
    const Path leftover = Path(file) += ending;
    if (std::error_code error; fs::exists(leftover, error)) {
      warnings.push_back(fmt::format("{} describes the earlier land, and a GIS will believe it; delete it",
                                     leftover.string()));
    }
  }
}

}  // namespace hogback
