#pragma once

// Files made for one consumer each, in a folder of its name.

#include <span>

#include "formats/ownership.h"
#include "recipe/derived.h"
#include "recipe/recipe.h"

namespace hogback {

struct ExportTarget {
  std::string_view name;
  std::string_view summary;  ///< one line
};

std::span<const ExportTarget> export_targets();

struct ExportOptions {
  std::vector<std::string> targets{};
  std::optional<double> simplify{};  ///< the error allowed in meshes, in metres
  std::optional<Range> range{};      ///< the heights of black and white in 16 bits
  std::optional<int> tile{};         ///< about how many samples a side each tile has
};

struct Exported {
  std::string target;
  FileNames files{};     ///< from the output folder, such as "unity/height.raw"
  std::string advice{};  ///< the text of import.txt
  std::vector<std::string> warnings{};
};

/// Throws an InputError for an unknown target, or an option that no target uses.
void check_exports(const ExportOptions& options);

/// Throws an InputError where a terrain of this size could not be exported.
void check_export_size(const ExportOptions& options, Size size, std::size_t layers);

/// Writes each target into its folder in `folder`, whole or not at all, in the place of the last export
/// there. Throws an InputError rather than replace one of `inputs`, or a file that Hogback did not write.
std::vector<Exported> export_land(const Terrain& terrain, const ExportOptions& options, const Path& folder,
                                  const Progress& progress = {}, const std::vector<Path>& inputs = {});

// The pieces of that, for a run, which moves the exports in together with its own files.

/// The file that lists a target's others, from the output folder.
Path export_list(std::string_view target);

/// The files that are known before any is written.
FileNames certain_export_files(const ExportOptions& options);

/// Writes the files aside.
std::vector<Exported> stage_exports(Derived& land, const ExportOptions& options, const Staging& staging,
                                    const Progress& progress);

}  // namespace hogback
