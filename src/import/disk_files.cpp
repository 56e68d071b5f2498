#include "import/disk_files.h"

#include "core/hash.h"
#include "disk/file.h"
#include "gis/painting.h"
#include "gis/photo.h"
#include "import/land.h"
#include "import/read.h"

namespace hogback {
namespace {

class DiskFiles final : public Files {
 public:
  Terrain read(const Path& file, FileRole role, const ReadOptions& options,
               std::vector<std::string>& notes) const override {
    if (role == FileRole::heightmap) return read_terrain(file, options, notes);
    if (role == FileRole::run) return read_land(file, options, notes).terrain;
    if (role == FileRole::layer) return read_layer_file(file, options, notes);
    return role == FileRole::photo ? read_photo(file) : read_painting(file, options.cell);
  }

  [[nodiscard]] std::optional<Grid> grid_of_survey(const Path& file,
                                                   const ReadOptions& options) const override {
    const std::optional<Survey> survey = Survey::open(file, options);
    return survey ? std::optional(survey->grid()) : std::nullopt;
  }

  [[nodiscard]] std::uint64_t stamp(const Path& path) const override {
    std::uint64_t all = stamp_of_file(path);
    for (const Path& file : files_of_land(path)) {
      if (file != path) all += hash(stamp_of_file(file), file.filename().string());
    }
    return all;
  }

 private:
  static std::uint64_t stamp_of_file(const Path& file) {
    namespace fs = std::filesystem;
    std::error_code ignored;  // reading the file will report it
    const std::uint64_t target = file_stamp(fs::weakly_canonical(file, ignored));
    if (!fs::is_symlink(file, ignored)) return target;
    // Sidecars are looked for beside the link, and not beside its target.
    const Path folder = fs::weakly_canonical(fs::absolute(file).parent_path(), ignored);
    return hash(target, file_stamp(folder / file.filename()));
  }
};

}  // namespace

const Files& disk_files() {
  static const DiskFiles files;
  return files;
}

}  // namespace hogback
