#include "session/workspace.h"

#include <fmt/format.h>

#include <fstream>
#include <regex>

#include "disk/staging.h"
#include "io/text_file.h"
#include "platform/file_system.h"
#include "recipe/parse.h"
#include "session/random_name.h"
#include "session/refusal.h"

namespace hogback::session {
namespace {

namespace fs = std::filesystem;

/// The number is the version of the store's layout: a folder for each batch of files.
const Path kStore = ".hogback/1";
constexpr std::chrono::days kKeptFor{30};

bool lies_in(const Path& folder, const Path& path) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

void check_plain_name(const std::string& name) {
  if (name.empty() || name == "." || name == ".." ||
      name.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos) {
    throw Refusal(kForbidden, fmt::format("'{}' is not the plain name of a file in the workspace", name));
  }
  if (name.size() > platform::longest_file_name()) throw InputError("the file's name is too long");
}

bool same_bytes(const Path& a, const Path& b) {
  if (!fs::is_regular_file(b) || fs::file_size(a) != fs::file_size(b)) return false;
  std::ifstream first(a, std::ios::binary);
  std::ifstream second(b, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

bool is_taken(const Path& path) { return fs::exists(fs::symlink_status(path)); }

}  // namespace

Workspace::Workspace(const Path& root, const Path& home)
    : root_(fs::canonical(root)), home_(fs::canonical(home)) {}

Path Workspace::find(const Path& name) const {
  // Part by part, because a link may follow a ".." that follows a folder that does not exist.
  Path path = home_;
  std::error_code error;
  for (const Path& part : name) {
    path = fs::weakly_canonical(path / part, error);
    if (error) throw InputError(fmt::format("{}: {}", name.string(), error.message()));
  }
  const bool dangling = fs::is_symlink(path, error);
  if (!lies_in(root_, path) || dangling || name.string().find('\0') != std::string::npos) {
    throw Refusal(kForbidden,
                  fmt::format("{} lies outside the workspace, {}; copy it there, or drop it on the page",
                              name.string(), root_.string()));
  }
  return path;
}

Recipe Workspace::parse(const std::string& text, const std::string& name) const {
  if (text.size() > kMaxRecipeBytes) throw Refusal(kTooLarge, "the recipe is over the limit of 1 MB");
  Recipe recipe = parse_recipe(text, name, home_);
  recipe.name = name;
  for (const Path& file : files_read(recipe)) {
    if (file.empty()) continue;
    const Path found = find(file);
    for (const Path& sidecar : with_sidecars(file)) static_cast<void>(find(sidecar));
    std::error_code ignored;
    if (fs::is_directory(found, ignored)) {  // a run's folder, whose files could be links to elsewhere
      for (const auto& entry : fs::recursive_directory_iterator(found, ignored))
        static_cast<void>(find(entry.path()));
    }
    if (lies_in(home_ / kStore, found))  // in use, so not to be tidied away
      fs::last_write_time(found.parent_path(), fs::file_time_type::clock::now(), ignored);
  }
  return recipe;
}

std::string Workspace::with_short_names(std::string message) const {
  static const std::regex stored(R"(\.hogback[/\\]1[/\\]\w{1,64}[/\\])");
  const std::string prefix = (home_ / "").string();
  for (std::size_t at = message.find(prefix); at != std::string::npos; at = message.find(prefix, at))
    message.erase(at, prefix.size());
  return std::regex_replace(message, stored, "");
}

std::vector<std::string> Workspace::recipes() const {
  std::vector<std::string> names;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(home_, error)) {
    if (extension_of(entry.path()) == ".toml" && entry.is_regular_file(error))
      names.push_back(entry.path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<std::string> Workspace::sidecars(const std::string& name) const {
  const Path file = find(name);
  require_file(file);
  std::vector<std::string> names;
  for (const Path& each : with_sidecars(file)) {
    if (each != file && fs::is_regular_file(each)) names.push_back(each.filename().string());
  }
  return names;
}

void Workspace::save(const std::string& name, const std::string& text,
                     const std::optional<std::string>& known, bool replace) const {
  check_plain_name(name);
  if (extension_of(name) != ".toml") throw InputError("the name of a recipe must end in .toml");
  if (text.size() > kMaxRecipeBytes) throw Refusal(kTooLarge, "the recipe is over the limit of 1 MB");
  const Path path = find(name);
  check_destination(path);
  const Staging staging(path.parent_path());
  const Path fresh = staging.path_for(path.filename());
  if (is_taken(path) && !replace) {
    if (!known) throw Refusal(kConflict, fmt::format("{} already exists", name));
    // The page holds the text decoded, whatever the file's encoding.
    const std::uintmax_t length = fs::file_size(path);
    if (length > kMaxRecipeBytes ||
        as_utf8(length > 0 ? read_text(path, kMaxRecipeBytes) : "") != as_utf8(*known))
      throw Refusal(kConflict, fmt::format("{} has changed on disk since it was opened", name));
  }
  write_text(fresh, text);
  if (is_taken(path)) fs::permissions(fresh, fs::status(path).permissions());
  staging.publish(path.filename());
}

Path Workspace::make_store() const {
  Path folder = find(kStore);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) fail_to_write(home_, error.message());
  const Path ignore = find(kStore.parent_path() / ".gitignore");
  if (!is_taken(ignore) || fs::is_empty(ignore)) write_text(ignore, "*\n");
  return folder;
}

std::string Workspace::store(const std::string& batch, const std::string& name,
                             const std::function<void(const Path&)>& write) const {
  check_plain_name(name);
  if (batch.empty() || batch.size() > 64 || batch.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw Refusal(kForbidden, "a batch is named in hexadecimal");
  const Path folder = find(kStore / batch);
  with_scratch([&](const Path& scratch) {
    write(scratch / name);
    fs::create_directory(folder);
    fs::rename(scratch / name, folder / name);
  });
  return (kStore / batch / name).generic_string();
}

std::string Workspace::keep(const std::string& name) const {
  if (!lies_in(kStore, Path(name).lexically_normal())) return name;
  const Path file = find(name);
  require_file(file);
  const std::vector<Path> files = with_sidecars(file);
  const Staging staging(home_);
  for (int attempt = 1;; ++attempt) {
    const auto copy_of = [&](const Path& each) {
      std::string copy = each.filename().string();
      if (attempt > 1) copy.insert(std::min(copy.find('.', 1), copy.size()), fmt::format("-{}", attempt));
      return copy;
    };
    const auto clashes = [&](const Path& each) {
      return is_taken(home_ / copy_of(each)) && !same_bytes(each, home_ / copy_of(each));
    };
    if (std::any_of(files.begin(), files.end(), clashes)) continue;
    for (const Path& each : files) {
      if (is_taken(home_ / copy_of(each))) continue;
      fs::copy_file(find(each), staging.path_for(copy_of(each)));
      staging.publish(copy_of(each));
    }
    return copy_of(file);
  }
}

void Workspace::with_scratch(const std::function<void(const Path&)>& use) const {
  const Staging staging(make_store() / random_name());
  use(staging.path_for(""));
}

void Workspace::tidy() const {
  const Path folder = home_ / kStore;
  std::error_code error;
  if (fs::canonical(folder, error) != folder) return;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    const auto used = entry.last_write_time(error);
    if (!error && used < fs::file_time_type::clock::now() - kKeptFor) fs::remove_all(entry.path(), error);
  }
  if (!fs::remove(folder, error)) return;  // it removes only an empty folder
  fs::remove(folder.parent_path() / ".gitignore", error);
  fs::remove(folder.parent_path(), error);
}

}  // namespace hogback::session
