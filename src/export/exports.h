#pragma once

// Files made for one consumer each, in a folder of its name.

#include <span>

#include "export/derived.h"
#include "import/file_list.h"
#include "io/sink.h"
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
  bool shared_edges = false;         ///< whether Unreal's tiles repeat their edges, as Unreal 4 needs
  std::vector<std::string> masks{};  ///< layers to write as masks, besides those that always are
  Settings map{};                    ///< keys of MapSettings, which override the land's own
};

struct Exported {
  std::string target;
  FileNames files{};     ///< from the output folder, such as "unity/height.raw"
  std::string advice{};  ///< the text of import.txt
  std::vector<std::string> warnings{};
};

/// Differs for options that give other files.
std::string options_key(const ExportOptions& options);

/// Throws an InputError for an unknown target, or an option that no target uses.
void check_exports(const ExportOptions& options);

/// Throws an InputError for a mask that is not among these layers, or those that an export derives.
void check_masks(const ExportOptions& options, std::vector<std::string> layers);

/// Whether any of the targets is an engine, and so is given the scattered points.
bool takes_points(const ExportOptions& options);

/// Throws an InputError where a terrain of this size could not be exported.
void check_export_size(const ExportOptions& options, Size size, std::size_t layers);

/// Whether every target can be written a few tiles at a time.
bool can_stream(const ExportOptions& options);

/// Whether land of this size should be: it is large, and either tiles are asked for or it could not be
/// exported whole.
bool is_better_streamed(const ExportOptions& options, Size size, std::size_t layers);

/// Notes on the stale layers that these targets take from the recipe's land. The run itself has notes on
/// those that the recipe keeps, so they are left out.
std::vector<std::string> stale_export_notes(const Recipe& recipe, const std::vector<std::string>& targets);

/// Writes each target's files into a folder of its name in the sink.
std::vector<Exported> write_exports(DerivedLand& land, const ExportOptions& options, const Sink& sink,
                                    const Progress& progress);

}  // namespace hogback
