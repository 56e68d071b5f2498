#pragma once

// Each command with its arguments as typed. They throw InputError, Cancelled or another exception.

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "recipe/exports.h"

namespace hogback::cli {

using Text = std::optional<std::string>;

/// What an input file may not say of itself.
struct InputArguments {
  Text cell;
  Text range;
  Text sea_level;
  Text encoding;
  Text raw_size;

  /// Changes only what was given.
  void apply_to(ReadOptions& options) const;
};

struct ExportArguments {
  std::vector<std::string> targets;
  Text simplify;
  Text out_range;
  Text tile;

  /// Each value is checked, but not whether a target uses it.
  [[nodiscard]] ExportOptions parsed() const;
};

struct RunArguments {
  std::string recipe;
  std::vector<std::string> inputs;
  Text folder;
  Text seed;
  Text size;
  std::vector<std::string> settings;
  Text until;
  Text layers;
  ExportArguments exports;
  InputArguments input;
  int threads = 0;
  std::string simd = "best";
  bool quiet = false;
};

struct ConvertArguments {
  std::string from;
  Text to;
  Text folder;
  ExportArguments exports;
  Text size;
  InputArguments input;
  bool quiet = false;
};

struct RenderArguments {
  std::string from;
  std::string picture;
  Text camera;
  Text size;
  Text samples;
  Text bearing;
  Text sun;
  InputArguments input;
  bool quiet = false;
};

struct InfoArguments {
  std::string file;
  InputArguments input;
  bool json = false;
};

struct StudioArguments {
  Text recipe;
  int port = 0;  ///< 0 for any that is free
  bool no_open = false;
};

struct PassesArguments {
  Text kind;
  bool json = false;
  bool markdown = false;
};

/// Prints what to type for each export. Its warnings go to standard error as well.
void report_exports(const std::vector<Exported>& exported, const Path& folder, bool quiet);

void run(const RunArguments& arguments, const std::atomic<bool>& stop);
void convert(const ConvertArguments& arguments, const std::atomic<bool>& stop);
void render(const RenderArguments& arguments, const std::atomic<bool>& stop);
void studio(const StudioArguments& arguments, const std::atomic<bool>& stop);
void info(const InfoArguments& arguments);
void passes(const PassesArguments& arguments);
void recipes(const Text& name);

}  // namespace hogback::cli
