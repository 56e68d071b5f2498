#include "formats/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <utility>

#include "core/error.h"
#include "core/hash.h"
#include "core/text.h"

namespace hogback {
namespace fs = std::filesystem;

namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

}  // namespace

void require_file(const Path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  std::string problem;
  if (status.type() == fs::file_type::not_found) {
    problem = "there is no such file";
  } else if (error) {
    problem = error.message();
  } else if (fs::is_directory(status)) {
    problem = "this is a folder, where a file is needed";
    if (fs::exists(path / "height.tif", error)) problem += ", such as its height.tif or recipe.toml";
  } else if (!fs::is_regular_file(status)) {
    problem = "this is not an ordinary file";
  } else if (access(path.c_str(), R_OK) != 0) {
    problem = last_system_error();
  } else if (fs::file_size(path) == 0) {
    problem = "the file is empty";
  } else {
    return;
  }
  throw InputError(fmt::format("{}: {}", path.string(), problem));
}

std::string extension_of(const Path& path) { return lower_case(path.extension().string()); }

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

void write_text(const Path& path, std::string_view text) {
  FileWriter file(path);
  file.add(text);
  file.close();
}

FileWriter::FileWriter(Path path) : path_(std::move(path)), file_(std::fopen(path_.c_str(), "wbe")) {
  if (file_ == nullptr) fail_to_write(path_, last_system_error());
}

FileWriter::~FileWriter() {
  if (file_ != nullptr) static_cast<void>(std::fclose(file_));
}

void FileWriter::add(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file_) != 1)
    fail_to_write(path_, last_system_error());
}

void FileWriter::close() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail_to_write(path_, last_system_error());
}

void fail_as_damaged(std::string_view reason) {
  throw InputError(fmt::format("the file is cut short or damaged ({})", reason));
}

void fail_to_write(const Path& path, std::string_view reason) {
  throw std::runtime_error(fmt::format("cannot write {}: {}", path.filename().string(), reason));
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
