#pragma once

// Each command with its arguments as typed. They throw InputError or another exception.

#include <optional>
#include <string>
#include <vector>

#include "console.h"
#include "export/option_text.h"
#include "import/land.h"

namespace hogback::cli {

struct RunArguments {
  std::string recipe;
  std::vector<std::string> inputs;
  Text folder;
  Text seed;
  Text seeds;
  Text size;
  Text window;
  bool stream = false;
  std::vector<std::string> settings;
  Text until;
  Text layers;
  ExportText exports;
  InputText input;
  int threads = 0;
  std::string simd = "best";
  bool quiet = false;
};

struct ConvertArguments {
  std::string from;
  Text to;
  Text folder;
  ExportText exports;
  Text size;
  Text window;
  bool stream = false;
  InputText input;
  int threads = 0;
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
  Text eye;
  Text at;
  Text field_of_view;
  Text surround;
  Text palette;
  InputText input;
  int threads = 0;
  bool quiet = false;
};

struct InfoArguments {
  std::string file;
  InputText input;
  Text plots;
  bool json = false;
};

struct StudioArguments {
  Text recipe;
  int port = 0;  ///< 0 for any that is free
  bool no_open = false;
};

struct RecipesArguments {
  Text name;
  bool schema = false;
};

struct PassesArguments {
  Text kind;
  bool json = false;
};

/// Reads a heightmap or a run's folder, and prints the notes on it.
Land read_input(const std::string& file, const InputText& arguments, Console& console,
                const std::optional<Window>& window = {});

/// Prints what to type for each export. Its warnings go to standard error as well.
void report_exports(const std::vector<Exported>& exported, const Path& folder, bool quiet);

void run(const RunArguments& arguments);
void convert(const ConvertArguments& arguments);
void render(const RenderArguments& arguments);
void studio(const StudioArguments& arguments);
/// What a download does when it is started by its path, with no arguments.
void studio_from_double_click();
void info(const InfoArguments& arguments);
void passes(const PassesArguments& arguments);
void recipes(const RecipesArguments& arguments);

}  // namespace hogback::cli
