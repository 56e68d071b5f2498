#include "disk/staging.h"

#include <fmt/format.h>

#include <set>

#include "core/error.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

struct LiveStagings {
  std::recursive_mutex mutex;
  std::set<const Staging*> all;
};

/// Never destroyed, as an interrupt may come while the process ends.
LiveStagings& live_stagings() {
  static auto* const live = new LiveStagings;
  return *live;
}

Path nearest_existing(Path path) {
  for (std::error_code error; path.has_relative_path() && !fs::exists(path, error);)
    path = path.parent_path();
  return path.empty() ? "." : path;
}

[[noreturn]] void fail_in_folder(const Path& folder, const std::error_code& error) {
  throw std::runtime_error(fmt::format("cannot write in {}: {}", folder.string(), error.message()));
}

}  // namespace

void check_destination(const Path& path) {
  const Path folder = nearest_existing(path.parent_path());
  std::error_code error;
  if (!fs::is_directory(folder, error)) {
    throw InputError(
        fmt::format("{} is a file, where the output needs a folder; choose another name", folder.string()));
  }
  if (fs::is_directory(fs::symlink_status(path, error)))
    throw InputError(fmt::format("{} is a folder, where the output needs a file", path.string()));
  if (error == std::errc::filename_too_long)
    throw InputError(fmt::format("{}: the name is too long", path.string()));
  if (const std::error_code denied = platform::write_denied(folder)) fail_in_folder(folder, denied);
}

Staging::Staging(Path folder)
    : folder_(folder.empty() ? "." : std::move(folder)),
      aside_(folder_ / ".hogback-partial"),
      existing_(nearest_existing(folder_)) {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) fail_in_folder(folder_, error);
  lock_.emplace(folder_);
  const auto held = moving();
  fs::remove_all(aside_, error);  // left by a run that was killed
  if (!error) fs::create_directories(aside_, error);
  if (error) fail_in_folder(folder_, error);
  live_stagings().all.insert(this);
}

Staging::~Staging() {
  const auto held = moving();
  live_stagings().all.erase(this);
  remove();
}

void Staging::remove() const {
  std::error_code error;
  // Another thread may be adding a file, if the process is being abandoned.
  for (int attempt = 0; attempt < 100 && fs::exists(aside_, error); ++attempt) fs::remove_all(aside_, error);
  Path made = folder_.has_filename() ? folder_ : folder_.parent_path();
  while (!same_file(made, existing_) && platform::remove_empty_folder(made)) made = made.parent_path();
}

Path Staging::path_for(const Path& name) const {
  const auto held = moving();
  std::error_code error;
  fs::create_directories((aside_ / name).parent_path(), error);
  if (error) fail_to_write(name, error.message());
  return aside_ / name;
}

void Staging::write(const Path& name, const Encoder& encode) const {
  disk_file(path_for(name)).write(encode);
}

void Staging::prepare(const Path& name) const {
  const Path path = folder_ / name;
  check_destination(path);
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error) fail_in_folder(path.parent_path(), error);
  if (!platform::on_same_disk(path.parent_path(), aside_))
    fail_in_folder(path.parent_path(), std::make_error_code(std::errc::cross_device_link));
}

void Staging::publish(const Path& name) const {
  const auto held = moving();
  prepare(name);
  std::error_code error;
  fs::rename(aside_ / name, folder_ / name, error);
  if (error) fail_to_write(name, error.message());
}

std::unique_lock<std::recursive_mutex> Staging::moving() { return std::unique_lock(live_stagings().mutex); }

void Staging::abandon_all() {
  moving().release();
  for (const Staging* staging : live_stagings().all) staging->remove();
}

}  // namespace hogback
