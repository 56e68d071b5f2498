#pragma once

// The folder that a run writes. It is written aside and moved into place only when whole.

#include "export/exports.h"
#include "export/ownership.h"
#include "export/products.h"
#include "run/runner.h"

namespace hogback {

inline constexpr std::string_view kViewFile = "view.png";

/// Throws an InputError if writing the run would replace an input, or a file that Hogback did not write.
/// Call it before the run too, so that no work is wasted.
void check_output(const Recipe& recipe, const ExportOptions& exports, const Path& folder);

/// Whether the folder has the whole of this very run, made from its inputs as they are now.
bool holds_run(const Recipe& recipe, const ExportOptions& exports, const Path& folder, bool streamed = false);

/// The layers that `write_output` needs of a run.
LayerChoice layers_to_write(const Recipe& recipe, const ExportOptions& exports);

/// Writes the run, and removes what the last one there wrote and this one does not.
/// What the user should know of the files goes into `notes`, if given.
std::vector<Exported> write_output(const Recipe& recipe, const ExportOptions& exports,
                                   const RunResult& result, const Path& folder, const Progress& progress = {},
                                   std::vector<std::string>* notes = nullptr);

/// A hash of everything that decides what a run writes. `stamp` stands for its inputs.
std::string run_fingerprint(const Recipe& recipe, const ExportOptions& exports, const Path& folder,
                            std::uint64_t stamp);

struct StreamedFiles {
  Grid grid;
  Terrain sample;                    ///< any part of it, with all the scenery
  FinishedFiles finished{};          ///< its layers and its engines' tiles
  FileNames staged{};                ///< its points
  std::vector<Exported> exported{};  ///< whose other files are staged too
};

/// As `write_output`, for a run whose layers are files already. Its pictures and rivers are those of the
/// `overview`.
void write_streamed_output(const Recipe& recipe, const ExportOptions& exports, const RunResult& overview,
                           const StreamedFiles& files, const Staging& staging,
                           std::vector<std::string>& notes);

}  // namespace hogback
