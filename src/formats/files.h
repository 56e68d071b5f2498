#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hogback {

using Path = std::filesystem::path;

/// Throws an InputError that says why, unless `path` is a readable file with something in it.
void require_file(const Path& path);

/// The extension in lower case, with its dot.
std::string extension_of(const Path& path);

/// Whether both exist and are one file, by whatever links.
bool same_file(const Path& a, const Path& b);

/// The file and those beside it that could describe it: land.png, land.json and land.png.aux.xml.
std::vector<Path> with_sidecars(const Path& file);

/// A number that changes whenever the file or a sidecar does.
std::uint64_t file_stamp(const Path& file);

/// Throws an InputError for a file of over `limit` bytes.
std::string read_text(const Path& path, std::size_t limit);

void write_text(const Path& path, std::string_view text);

/// Writes a file piece by piece. It is whole only after `close`, and every failure throws.
class FileWriter {
 public:
  explicit FileWriter(Path path);
  ~FileWriter();
  FileWriter(const FileWriter&) = delete;
  FileWriter& operator=(const FileWriter&) = delete;
  FileWriter(FileWriter&&) = delete;
  FileWriter& operator=(FileWriter&&) = delete;

  void add(std::string_view bytes);
  void close();

 private:
  Path path_;
  std::FILE* file_;
};

/// Throws the InputError for a file that cannot be decoded.
[[noreturn]] void fail_as_damaged(std::string_view reason);

/// Throws the error for a failed write, with the system's reason.
[[noreturn]] void fail_to_write(const Path& path, std::string_view reason);

}  // namespace hogback
