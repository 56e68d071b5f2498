#include "platform/file_system.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

namespace hogback::platform {
namespace {

std::error_code error_of(int result) { return {result == 0 ? 0 : errno, std::generic_category()}; }

dev_t disk_of(const std::filesystem::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? status.st_dev : 0;
}

}  // namespace

std::size_t longest_file_name() { return NAME_MAX; }

std::error_code read_denied(const std::filesystem::path& file) {
  return error_of(access(file.c_str(), R_OK));
}

std::error_code write_denied(const std::filesystem::path& folder) {
  return error_of(faccessat(AT_FDCWD, folder.c_str(), W_OK | X_OK, AT_EACCESS));
}

bool on_same_disk(const std::filesystem::path& a, const std::filesystem::path& b) {
  return disk_of(a) == disk_of(b);
}

std::error_code flush_to_disk(const std::filesystem::path& file) {
  const int handle = open(file.c_str(), O_RDONLY | O_CLOEXEC);
  const std::error_code error(handle < 0 || fsync(handle) != 0 ? errno : 0, std::generic_category());
  if (handle >= 0) close(handle);
  return error;
}

bool remove_empty_folder(const std::filesystem::path& folder) { return rmdir(folder.c_str()) == 0; }

FolderLock::FolderLock(const std::filesystem::path& folder)
    : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (handle_ >= 0) flock(static_cast<int>(handle_), LOCK_EX);
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

}  // namespace hogback::platform
