#include "export/export_folder.h"

namespace hogback {

Path export_list(std::string_view target) { return Path(target) / "import.json"; }

FileNames certain_export_files(const ExportOptions& options) {
  FileNames names;
  for (const std::string& target : options.targets)
    names.insert({export_list(target).generic_string(), target + "/import.txt"});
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

void check_export_folder(const ExportOptions& options, const Path& folder, const std::vector<Path>& inputs) {
  FileNames owned;
  for (const std::string& target : options.targets) owned.merge(owned_files(folder, export_list(target)));
  check_replaceable(folder, certain_export_files(options), owned, inputs);
}

void check_exported(const std::vector<Exported>& all, const Path& folder, const std::vector<Path>& inputs) {
  for (const Exported& each : all)
    check_replaceable(folder, each.files, owned_files(folder, export_list(each.target)), inputs);
}

void publish_exports(const std::vector<Exported>& all, const Staging& staging) {
  const Path& folder = staging.folder();
  for (const Exported& each : all) {
    const Path list = export_list(each.target);
    replace_files(staging, list, each.files, owned_files(folder, list));
  }
}

std::vector<Exported> export_land(const Terrain& terrain, const ExportOptions& options, const Path& folder,
                                  const Progress& progress, const std::vector<Path>& inputs) {
  check_exports(options);
  check_export_folder(options, folder, inputs);
  const Staging staging(folder);
  DerivedLand land(terrain, progress);
  std::vector<Exported> all = stage_exports(land, options, staging, progress);
  progress.check();
  check_exported(all, folder, inputs);
  publish_exports(all, staging);
  return all;
}

}  // namespace hogback
