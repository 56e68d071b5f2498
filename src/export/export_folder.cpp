#include "export/export_folder.h"

namespace hogback {

Path export_list(std::string_view target) { return Path(target) / "import.json"; }

FileNames certain_export_files(const ExportOptions& options) {
  FileNames names;
  for (const std::string& target : options.targets)
    names.insert({export_list(target).string(), target + "/import.txt"});
  return names;
}

std::vector<Exported> stage_exports(DerivedLand& land, const ExportOptions& options, const Staging& staging,
                                    const Progress& progress) {
  std::vector<Exported> all = write_exports(land, options, staging, progress);
  for (Exported& each : all) {
    for (const std::string& name : each.files) warn_of_leftovers(staging.folder() / name, each.warnings);
  }
  return all;
}

std::vector<Exported> export_land(const Terrain& terrain, const ExportOptions& options, const Path& folder,
                                  const Progress& progress, const std::vector<Path>& inputs) {
  check_exports(options);
  const auto check = [&](const FileNames& fresh) {
    FileNames owned;
    for (const std::string& target : options.targets) owned.merge(owned_files(folder, export_list(target)));
    check_replaceable(folder, fresh, owned, inputs);
  };
  check(certain_export_files(options));
  const Staging staging(folder);
  DerivedLand land(terrain, progress);
  std::vector<Exported> all = stage_exports(land, options, staging, progress);
  progress.check();
  for (const Exported& each : all) check(each.files);
  for (const Exported& each : all) {
    const Path list = export_list(each.target);
    replace_files(staging, list, each.files, owned_files(folder, list));
  }
  return all;
}

}  // namespace hogback
