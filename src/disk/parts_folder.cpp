#include "disk/parts_folder.h"

#include <fmt/format.h>

#include <random>

#include "platform/file_system.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kAsideFolder = ".partial";

}  // namespace

bool PartsFolder::open() const {
  const bool others = !fs::exists(root_) && fs::remove_all(root_.parent_path()) > 1;
  fs::remove_all(root_ / kAsideFolder);
  fs::create_directories(root_ / kAsideFolder);
  return others;
}

void PartsFolder::close() const { fs::remove_all(root_.parent_path()); }

double PartsFolder::bytes() const {
  double all = 0;
  if (!fs::exists(root_)) return all;
  for (const auto& entry : fs::recursive_directory_iterator(root_))
    all += entry.is_regular_file() ? static_cast<double>(entry.file_size()) : 0;
  return all;
}

void PartsFolder::keep(const Path& name, const std::function<void(const Path&)>& write) const {
  std::random_device random;
  const Path own = root_ / kAsideFolder / fmt::format("{:08x}{:08x}", random(), random());
  const Path aside = own / name.filename();
  std::error_code error;
  try {
    if (fs::create_directory(own, error); error) fail_to_write(name, error.message());
    write(aside);
    if ((error = platform::flush_to_disk(aside))) fail_to_write(name, error.message());
    fs::create_directories(path(name).parent_path());
    fs::rename(aside, path(name));
  } catch (...) {
    fs::remove_all(own, error);
    throw;
  }
  fs::remove_all(own, error);
}

void PartsFolder::write(const Path& name, const Encoder& encode) const {
  keep(name, [&](const Path& aside) { disk_file(aside).write(encode); });
}

}  // namespace hogback
