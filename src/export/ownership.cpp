#include "export/ownership.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

bool is_input(const Path& path, const std::vector<Path>& inputs) {
  return std::any_of(inputs.begin(), inputs.end(), [&](const Path& file) { return same_file(file, path); });
}

}  // namespace

void check_not_input(const Path& path, const std::vector<Path>& inputs) {
  if (is_input(path, inputs))
    throw InputError(
        fmt::format("{} is the input, and is never overwritten; choose another name", path.string()));
}

void check_replaceable(const Path& folder, const FileNames& fresh, const FileNames& owned,
                       const std::vector<Path>& inputs, const Path& list) {
  if (folder.empty()) throw InputError("the output folder has no name; for the current one, use -o .");
  FileNames touched = fresh;
  touched.insert(owned.begin(), owned.end());
  for (const std::string& name : touched) {
    const Path path = folder / name;
    std::error_code error;
    if (fresh.contains(name) || fs::is_regular_file(path, error)) check_destination(path);
    const bool input = is_input(path, inputs);
    if (input || (!owned.contains(name) && fs::exists(fs::symlink_status(path, error)))) {
      // A run publishes its list before its files.
      if (!input && !list.empty() && owned_files(folder, list).contains(name)) {
        throw InputError(
            fmt::format("another run is writing into {}, and lists its files in {}; wait for it to end, or "
                        "choose another folder with -o",
                        folder.string(), (folder / list).string()));
      }
      throw InputError(fmt::format("the result would replace {}, which {}; choose another folder with -o",
                                   path.string(), input ? "this run reads" : "no run in that folder wrote"));
    }
  }
}

void stage_finished(const Staging& staging, const FinishedFiles& files) {
  for (const auto& [name, path] : files) {
    std::error_code no_links;
    fs::create_hard_link(path, staging.path_for(name), no_links);
    if (no_links) fs::rename(path, staging.path_for(name));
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
    moving["files"].push_back(Path(name).lexically_proximate(list.parent_path()).generic_string());
  fs::rename(staged, whole);
  write_text(staged, moving.dump(2) + "\n");
  const auto held = Staging::moving();
  for (const std::string& name : fresh) staging.prepare(name);
  staging.publish(list);

  for (const std::string& name : fresh) {
    if (name != list) staging.publish(name);
  }
  for (const std::string& name : owned) {
    const Path path = staging.folder() / name;
    std::error_code ignored;
    if (fresh.contains(name) || !fs::is_regular_file(path, ignored)) continue;
    fs::remove(path);
    for (Path parent = Path(name).parent_path(); !parent.empty(); parent = parent.parent_path()) {
      if (fs::is_symlink(staging.folder() / parent)) break;
      fs::remove(staging.folder() / parent, ignored);  // only if it is empty
    }
  }
  fs::rename(whole, staged);
  staging.publish(list);
}

void note_written(const Path& file, bool replaced, std::vector<std::string>& notes) {
  if (replaced) notes.push_back(fmt::format("the earlier {} was replaced", file.string()));
  warn_of_leftovers(file, notes);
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
