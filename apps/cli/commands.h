#pragma once

// Each command with its arguments as typed. They throw InputError, Cancelled or another exception.

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "formats/read.h"

namespace hogback::cli {

using Text = std::optional<std::string>;

/// What an input file may not say of itself.
struct InputArguments {
  Text cell;
  Text range;
  Text sea_level;

  /// Changes only what was given.
  void apply_to(ReadOptions& options) const;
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
  InputArguments input;
  int threads = 0;
  std::string simd = "best";
  bool quiet = false;
};

struct ConvertArguments {
  std::string from;
  std::string to;
  Text size;
  Text out_range;
  InputArguments input;
  bool quiet = false;
};

struct InfoArguments {
  std::string file;
  InputArguments input;
  bool json = false;
};

struct PassesArguments {
  Text kind;
  bool json = false;
  bool markdown = false;
};

void run(const RunArguments& arguments, const std::atomic<bool>& stop);
void convert(const ConvertArguments& arguments, const std::atomic<bool>& stop);
void info(const InfoArguments& arguments);
void passes(const PassesArguments& arguments);
void recipes(const Text& name);

}  // namespace hogback::cli
