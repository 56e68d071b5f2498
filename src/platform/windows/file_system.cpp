#include "platform/file_system.h"

#include <windows.h>

#include <string>

namespace hogback::platform {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::error_code last_error() {
  const DWORD error = GetLastError();
  if (error == ERROR_SHARING_VIOLATION) return std::make_error_code(std::errc::device_or_resource_busy);
  return {static_cast<int>(error), std::system_category()};
}

/// Opens a file or a folder with these rights for as long as `use` takes, which returns whether it worked.
template <class Use>
std::error_code with_handle(const std::filesystem::path& path, DWORD rights, const Use& use) {
  HANDLE handle = CreateFileW(path.c_str(), rights, kShareAll, nullptr, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return last_error();
  const std::error_code error = use(handle) ? std::error_code() : last_error();
  CloseHandle(handle);
  return error;
}

BY_HANDLE_FILE_INFORMATION identity_of(const std::filesystem::path& path) {
  BY_HANDLE_FILE_INFORMATION identity{};
  with_handle(path, 0, [&](HANDLE handle) { return GetFileInformationByHandle(handle, &identity) != 0; });
  return identity;
}

}  // namespace

std::size_t longest_file_name() { return MAX_PATH - 5; }

std::error_code read_denied(const std::filesystem::path& file) {
  return with_handle(file, GENERIC_READ, [](HANDLE) { return true; });
}

std::error_code write_denied(const std::filesystem::path& folder) {
  return with_handle(folder, FILE_ADD_SUBDIRECTORY, [](HANDLE) { return true; });
}

bool on_same_disk(const std::filesystem::path& a, const std::filesystem::path& b) {
  return identity_of(a).dwVolumeSerialNumber == identity_of(b).dwVolumeSerialNumber;
}

std::error_code flush_to_disk(const std::filesystem::path& file) {
  return with_handle(file, GENERIC_WRITE, [](HANDLE handle) { return FlushFileBuffers(handle) != 0; });
}

bool remove_empty_folder(const std::filesystem::path& folder) {
  return (GetFileAttributesW(folder.c_str()) & FILE_ATTRIBUTE_REPARSE_POINT) == 0 &&
         RemoveDirectoryW(folder.c_str()) != 0;
}

// Windows cannot lock a folder, so a temporary file that is named for it stands in.
FolderLock::FolderLock(const std::filesystem::path& folder) {
  const BY_HANDLE_FILE_INFORMATION identity = identity_of(folder);
  std::string name = "hogback-lock";
  for (const DWORD part : {identity.dwVolumeSerialNumber, identity.nFileIndexHigh, identity.nFileIndexLow})
    name += "-" + std::to_string(part);
  std::error_code none;
  const std::filesystem::path file = std::filesystem::temp_directory_path(none) / name;
  // A file that is just being deleted is refused as one that may not be opened at all.
  for (int denials = 0; !none && denials < 20; Sleep(20)) {
    HANDLE handle =
        CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    handle_ = reinterpret_cast<std::intptr_t>(handle);
    if (handle != INVALID_HANDLE_VALUE) return;
    denials = GetLastError() == ERROR_SHARING_VIOLATION ? 0 : denials + 1;
  }
}

FolderLock::~FolderLock() {
  if (handle_ >= 0) CloseHandle(reinterpret_cast<HANDLE>(handle_));  // NOLINT(*-int-to-ptr)
}

}  // namespace hogback::platform
