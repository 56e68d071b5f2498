#pragma once

// Exports on disk, where they take the place of earlier ones.

#include "export/exports.h"
#include "export/ownership.h"

namespace hogback {

/// Writes each target into its folder in `folder`, whole or not at all, in the place of the last export
/// there. Throws an InputError rather than replace one of `inputs`, or a file that Hogback did not write.
std::vector<Exported> export_land(const Terrain& terrain, const ExportOptions& options, const Path& folder,
                                  const Progress& progress = {}, const std::vector<Path>& inputs = {});

// The pieces of that, for a run, which moves the exports in together with its own files, and for streaming.

/// Throws the InputError of export_land, for the files that are known before any is written.
void check_export_folder(const ExportOptions& options, const Path& folder, const std::vector<Path>& inputs);

/// The same for all of their files.
void check_exported(const std::vector<Exported>& all, const Path& folder, const std::vector<Path>& inputs);

/// Moves staged exports into place.
void publish_exports(const std::vector<Exported>& all, const Staging& staging);

/// The file that lists a target's others, from the output folder.
Path export_list(std::string_view target);

/// The files that are known before any is written.
FileNames certain_export_files(const ExportOptions& options);

/// Writes the files aside, and warns of stale files that a GIS has left beside their places.
std::vector<Exported> stage_exports(DerivedLand& land, const ExportOptions& options, const Staging& staging,
                                    const Progress& progress);

}  // namespace hogback
