#include "disk/file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <utility>

#include "core/error.h"
#include "core/hash.h"
#include "core/text.h"
#include "platform/file_system.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

/// Names are paths from the working folder.
class DiskSink final : public Sink {
 public:
  void write(const Path& name, const Encoder& encode) const override {
    std::ofstream file;
    try {
      file.exceptions(std::ios::badbit | std::ios::failbit);
      file.open(name, std::ios::binary);
      encode(file);
      file.close();
    } catch (const std::exception&) {
      if (file) throw;  // the fault is the encoder's own
    }
    // The state is tested too, because some libraries swallow a failure as they finish.
    if (!file) fail_to_write(name, std::generic_category().message(errno));
  }

  [[nodiscard]] std::optional<Path> local_path(const Path& name) const override { return name; }
};

}  // namespace

void require_file(const Path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  std::string problem;
  if (status.type() == fs::file_type::not_found) {
    problem = "there is no such file";
    if (path.string().find_first_of("\b\t\n\f\r") != std::string::npos)  // as TOML reads "tiles\new.tif"
      problem += "; in a recipe's path, write / for \\, or use single quotes";
  } else if (error) {
    problem = error.message();
  } else if (fs::is_directory(status)) {
    problem = "this is a folder, where a file is needed";
    if (fs::exists(path / "height.tif", error)) problem += ", such as its height.tif or recipe.toml";
  } else if (!fs::is_regular_file(status)) {
    problem = "this is not an ordinary file";
  } else if (const std::error_code denied = platform::read_denied(path)) {
    problem = denied.message();
  } else if (fs::file_size(path) == 0) {
    problem = "the file is empty";
  } else {
    return;
  }
  throw InputError(fmt::format("{}: {}", path.string(), problem));
}

bool same_file(const Path& a, const Path& b) {
  std::error_code missing;
  return fs::equivalent(a, b, missing);
}

std::string read_text(const Path& path, std::size_t limit) {
  require_file(path);
  if (fs::file_size(path) > limit) {
    throw InputError(fmt::format("{}: the file has {} bytes, and the limit is {}", path.string(),
                                 fs::file_size(path), limit));
  }
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

void write_text(const Path& path, std::string_view text) { disk_file(path).write(text); }

OutputFile disk_file(const Path& path) {
  static const DiskSink disk;
  return {disk, path};
}

std::vector<Path> with_sidecars(const Path& file) {
  const std::string start = lower_case(file.stem().string()) + ".";
  std::vector<Path> files{file};
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(file.has_parent_path() ? file.parent_path() : ".", error)) {
    const Path name = entry.path().filename();
    if (name != file.filename() && lower_case(name.string()).starts_with(start) &&
        extension_of(name) != ".toml")
      files.push_back(entry.path());
  }
  for (const auto& entry : fs::directory_iterator(file, error)) files.push_back(entry.path());
  std::sort(files.begin() + 1, files.end());
  return files;
}

std::uint64_t file_stamp(const Path& file) {
  std::uint64_t stamp = 0;
  for (const Path& each : with_sidecars(file)) {
    std::error_code missing;  // reading the file will say so
    stamp = hash(hash(stamp, each.string()), fs::file_size(each, missing));
    stamp = hash(stamp, fs::last_write_time(each, missing).time_since_epoch().count());
  }
  return stamp;
}

}  // namespace hogback
