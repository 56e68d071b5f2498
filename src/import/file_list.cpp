#include "import/file_list.h"

#include <nlohmann/json.hpp>

#include "disk/file.h"

namespace hogback {
namespace {

namespace fs = std::filesystem;

/// Null where it is missing or another program's. Ordered JSON would take too long over a large file.
nlohmann::json read_list(const Path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error) || fs::file_size(path) == 0 || fs::file_size(path) > kMaxListBytes)
    return nullptr;
  auto json = nlohmann::json::parse(read_text(path, kMaxListBytes), nullptr, false);
  if (!json.contains("hogback") || !json.contains("files")) return nullptr;
  return json;
}

/// As Hogback writes names. Any other could lead out of the folder, or be a second name for a fresh file.
bool is_listable(const Path& name) {
  return !name.has_root_path() && name.has_filename() &&
         name.string() == name.lexically_normal().generic_string() && *name.begin() != ".." && name != "." &&
         name.string().find('\0') == std::string::npos;
}

}  // namespace

FileNames owned_files(const Path& folder, const Path& list) {
  const nlohmann::json json = read_list(folder / list);
  if (json.is_null()) return {};
  FileNames names{list.generic_string()};
  for (const auto& entry : json["files"]) {
    if (entry.is_string() && is_listable(entry.get<std::string>()))
      names.insert((list.parent_path() / entry.get<std::string>()).generic_string());
  }
  return names;
}

bool is_incomplete(const Path& folder, const Path& list) {
  return read_list(folder / list).contains("incomplete");
}

}  // namespace hogback
