#pragma once

// Files made for one consumer each, in a folder of its name.

#include "recipe/land.h"

namespace hogback {

struct ExportOptions {
  std::vector<std::string> targets{};
  std::optional<double> simplify{};  ///< the error allowed in meshes, in metres
};

/// Throws an InputError for an unknown target, or an option that no target uses.
void check_exports(const ExportOptions& options);

/// Throws an InputError where a terrain of this size could not be exported.
void check_export_size(const ExportOptions& options, Size size);

/// The files of all the targets, from the output folder.
std::vector<std::string> export_files(const ExportOptions& options);

/// Writes those files aside. Returns what the user needs to know to import them.
std::string write_exports(const Terrain& terrain, const ExportOptions& options, const Staging& staging,
                          const Progress& progress);

}  // namespace hogback
