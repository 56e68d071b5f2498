#pragma once

// What std::filesystem lacks.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <system_error>

namespace hogback::platform {

/// The longest name of one file or folder, in bytes.
std::size_t longest_file_name();

/// Why this process may not read the file, or no error.
std::error_code read_denied(const std::filesystem::path& file);

/// Why this process may not make files in the folder, or no error.
std::error_code write_denied(const std::filesystem::path& folder);

/// Whether a file can be renamed from one of these folders to the other.
bool on_same_disk(const std::filesystem::path& a, const std::filesystem::path& b);

/// Waits until the file's bytes are on the disk. A full disk may show only here.
std::error_code flush_to_disk(const std::filesystem::path& file);

/// Returns false for anything but an empty folder, including a link to one.
bool remove_empty_folder(const std::filesystem::path& folder);

/// Waits for, and then holds, a lock that other processes see too. It does nothing on a file system without
/// locks.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  FolderLock(FolderLock&&) = delete;
  FolderLock& operator=(FolderLock&&) = delete;

 private:
  std::intptr_t handle_ = -1;
};

}  // namespace hogback::platform
