#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "commands.h"
#include "core/error.h"
#include "core/map_settings.h"
#include "interrupt.h"
#include "platform/memory.h"
#include "platform/process.h"
#include "recipe/catalogue.h"
#include "reference/reference.h"
#include "usage.h"

namespace hogback::cli {
namespace {

enum ExitStatus { kDone = 0, kFailed = 1, kBadInput = 2 };

/// An option that is kept as text, so that the engine's own checks and messages apply.
CLI::Option* add_text(CLI::App& command, const std::string& name, Text& text, const std::string& form,
                      const std::string& help) {
  return command
      .add_option_function<std::string>(
          name, [&text](const std::string& value) { text = value; }, help)
      ->type_name(form);
}

void add_input_options(CLI::App& command, InputText& input) {
  add_text(command, "--cell", input.cell, "METRES", "The width of the input's cells");
  add_text(command, "--range", input.range, "LOW:HIGH", "The heights of black and white in the input");
  add_text(command, "--sea-level", input.sea_level, "METRES",
           "Low ground joined to the edge is sea, and is left alone");
  add_text(command, "--encoding", input.encoding, "ENCODING",
           "terrain-rgb or terrarium for a colour tile; uint8, [u]int16[-be] or float32[-be] for a raw file");
  add_text(command, "--raw-size", input.raw_size, "WxH", "The samples in a raw file that is not square");
  add_text(command, "--height-unit", input.height_unit, "m|ft|us-ft|dm|cm|mm|km",
           "The unit of the input's heights");
}

void add_export_options(CLI::App& command, ExportText& exports) {
  std::string help = "Write a folder for this consumer:";
  for (const ExportTarget& target : export_targets())
    help += fmt::format("\n  {:<8}{}", target.name, target.summary);
  command.add_option("--export", exports.targets, help)->type_name("TARGET")->allow_extra_args(false);
  add_text(command, "--simplify", exports.simplify, "METRES",
           "Merge the mesh's triangles, to about this error");
  add_text(command, "--out-range", exports.out_range, "LOW:HIGH",
           "The heights of black and white in 16-bit output");
  add_text(command, "--tile", exports.tile, "N",
           "Cut unreal and unity into tiles of about this many samples a side");
  command.add_flag("--shared-edges", exports.shared_edges,
                   "Repeat the edges of unreal's tiles, for Unreal 4");
  command.add_option("--mask", exports.masks, "Also give an engine this layer, as mask_LAYER.png")
      ->type_name("LAYER")
      ->allow_extra_args(false);
  for (const Parameter& key : parameters_of<MapSettings>()) {
    const std::string name(key.name);
    const std::string form = key.type == ParameterType::choice ? std::string(key.choices)
                             : key.type == ParameterType::flag ? "true|false"
                             : key.numeric()                   ? (key.unit == "mm" ? "MM" : "METRES")
                                                               : "TEXT";
    add_text(command, "--map-" + name, exports.map[name], form,
             std::string(key.help.substr(0, key.help.size() - 1)));
  }
}

void add_window_option(CLI::App& command, Text& window) {
  add_text(command, "--window", window, "X,Y,WIDTH,HEIGHT",
           "Only this part of the final grid, in samples from the north-west");
}

void add_stream_option(CLI::App& command, bool& stream) {
  command.add_flag("--stream", stream,
                   "Work a part at a time, in little memory; the default over 8193 x 8193");
}

void add_threads_option(CLI::App& command, int& threads) {
  command.add_option("--threads", threads, "All cores by default; the land is the same")
      ->type_name("N")
      ->check(CLI::Range(0, 1024).description(""));
}

void add_run(CLI::App& app, RunArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("run", "Run a recipe, and write the land and its pictures to a folder");
  command.add_option("RECIPE", arguments.recipe, "A built-in name or a TOML file")->required()->type_name("");
  command.add_option("-i,--input", arguments.inputs, "The starting terrain, or one of the recipe's inputs")
      ->type_name("[NAME=]FILE")
      ->allow_extra_args(false);
  add_text(command, "-o,--output", arguments.folder, "DIR", "The folder to write; out/RECIPE by default");
  CLI::Option* seed = add_text(command, "--seed", arguments.seed, "N", "Another seed gives other land");
  add_text(command, "--seeds", arguments.seeds, "FIRST..LAST",
           "A folder for each seed and a contact sheet; finished seeds are skipped")
      ->excludes(seed);
  add_text(command, "--size", arguments.size, "N|WxH", "Samples along the longer side, or along both");
  add_window_option(command, arguments.window);
  add_stream_option(command, arguments.stream);
  command.add_option("--set", arguments.settings, "Change one value in the recipe")
      ->type_name("ID.KEY=VALUE")
      ->allow_extra_args(false);
  add_text(command, "--until", arguments.until, "ID", "Stop after this pass");
  add_text(command, "--layers", arguments.layers, "A,B|all|none", "The layers to write");
  add_export_options(command, arguments.exports);
  add_input_options(command, arguments.input);
  add_threads_option(command, arguments.threads);
  command.add_option("--simd", arguments.simd, "The instruction set; the land is the same")
      ->type_name("best|scalar|...");
  command.add_flag("-q,--quiet", arguments.quiet, "Print nothing but errors");
  command.callback([&] { run(arguments); });
}

void add_convert(CLI::App& app, ConvertArguments& arguments) {
  CLI::App& command =
      *app.add_subcommand("convert", "Write land in another format, or export it for an engine");
  command.add_option("IN", arguments.from, "A heightmap or a run's folder")->required()->type_name("");
  add_text(command, "OUT", arguments.to, "",
           "A name that ends in .tif, .png, .exr, .r16, .r32, .asc, .obj or .stl");
  add_text(command, "-o,--output", arguments.folder, "DIR", "The folder for exports, in place of OUT");
  add_export_options(command, arguments.exports);
  add_text(command, "--size", arguments.size, "N|WxH", "Resample to this longer side, or to both");
  add_window_option(command, arguments.window);
  add_stream_option(command, arguments.stream);
  add_input_options(command, arguments.input);
  add_threads_option(command, arguments.threads);
  command.add_flag("-q,--quiet", arguments.quiet, "Print nothing but errors");
  command.callback([&] { with_threads(arguments.threads, [&] { convert(arguments); }); });
}

void add_render(CLI::App& app, RenderArguments& arguments) {
  CLI::App& command = *app.add_subcommand("render", "Draw a perspective picture, with no GPU");
  command.add_option("IN", arguments.from, "A heightmap or a run's folder")->required()->type_name("");
  command.add_option("-o,--output", arguments.picture, "The PNG to write")->required()->type_name("PICTURE");
  add_text(command, "--camera", arguments.camera, "aerial|path",
           "From the air, or at eye height on the path");
  add_text(command, "--from", arguments.eye, "EAST,SOUTH[,HEIGHT]",
           "Where the camera is, in metres; with no height, at eye height");
  add_text(command, "--at", arguments.at, "EAST,SOUTH[,HEIGHT]", "The point to look at");
  add_text(command, "--fov", arguments.field_of_view, "DEGREES", "The angle of view across the longer side");
  add_text(command, "--bearing", arguments.bearing, "DEGREES", "The way to look, clockwise from north");
  add_text(command, "--surround", arguments.surround, "none|block|sea|land|mirror",
           "What lies beyond the edge; by default land, or the sea round an island");
  add_text(command, "--palette", arguments.palette, "temperate|alpine|desert|tropical|arctic",
           "Ready colours, in place of the land's own");
  add_text(command, "--sun", arguments.sun, "BEARING:ELEVATION", "Where the sun stands, in degrees");
  add_text(command, "--size", arguments.size, "W|WxH", "Pixels; 1280x720 by default");
  add_text(command, "--samples", arguments.samples, "N", "Rays a pixel: more is smoother; 3 by default");
  add_input_options(command, arguments.input);
  add_threads_option(command, arguments.threads);
  command.add_flag("-q,--quiet", arguments.quiet, "Print nothing but errors");
  command.callback([&] { with_threads(arguments.threads, [&] { render(arguments); }); });
}

void add_info(CLI::App& app, InfoArguments& arguments) {
  CLI::App& command = *app.add_subcommand("info", "Say what Hogback reads from a heightmap");
  command.add_option("FILE", arguments.file, "A heightmap or a run's folder")->required()->type_name("");
  command.add_flag("--json", arguments.json, "Print JSON");
  add_text(command, "--plots", arguments.plots, "DIR",
           "Plot slope against area, the hypsometry and the longest river");
  add_input_options(command, arguments.input);
  command.callback([&] { info(arguments); });
}

void add_studio(CLI::App& app, StudioArguments& arguments) {
  CLI::App& command = *app.add_subcommand("studio", "Open the studio in a browser");
  add_text(command, "RECIPE", arguments.recipe, "", "A built-in name or a TOML file to open");
  command
      .add_option("--port", arguments.port, "The port on this machine; 4622 by default, or any that is free")
      ->type_name("N")
      ->check(CLI::Range(0, 65535).description(""));
  command.add_flag("--no-open", arguments.no_open, "Print the address, and start no browser");
  command.callback([&] { studio(arguments); });
}

void add_lists(CLI::App& app, PassesArguments& arguments, RecipesArguments& recipe) {
  CLI::App& recipes_command = *app.add_subcommand("recipes", "List the built-in recipes, or print one");
  CLI::Option* name = add_text(recipes_command, "NAME", recipe.name, "", "The recipe to print");
  recipes_command.add_flag("--schema", recipe.schema, "Print the JSON schema of recipes, for editors")
      ->excludes(name);
  recipes_command.callback([&] { recipes(recipe); });

  CLI::App& command = *app.add_subcommand("passes", "List the passes, or describe one");
  add_text(command, "KIND", arguments.kind, "", "The pass to describe");
  command.add_flag("--json", arguments.json, "Print JSON");
  command.callback([&] { passes(arguments); });
}

/// For the build alone, and so hidden.
void add_manual(CLI::App& app) {
  app.add_subcommand("_manual")
      ->group("")
      ->add_option_function<std::string>(
          "FORM",
          [&app](const std::string& form) {
            if (form == "passes") return fmt::print("{}", passes_markdown(catalogue()));
            fmt::print("{}", form == "man" ? man_page(help_of(app)) : completions(form, help_of(app)));
          })
      ->check(CLI::IsMember({"passes", "man", "bash", "zsh", "fish"}));
}

int dispatch(int argc, char** argv) {
  check_tildes(std::span(argv, argc));
  CLI::App app("Hogback makes land that water has shaped.", "hogback");
  app.set_version_flag("--version", "hogback " HOGBACK_VERSION);
  app.allow_windows_style_options(false);  // or a path that starts with / would be an option there
  app.require_subcommand(1);
  app.get_formatter()->column_width(36);
  RunArguments run_arguments;
  ConvertArguments convert_arguments;
  RenderArguments render_arguments;
  InfoArguments info_arguments;
  StudioArguments studio_arguments;
  PassesArguments passes_arguments;
  RecipesArguments recipes_arguments;
  add_run(app, run_arguments);
  add_convert(app, convert_arguments);
  add_render(app, render_arguments);
  add_info(app, info_arguments);
  add_studio(app, studio_arguments);
  add_lists(app, passes_arguments, recipes_arguments);
  add_manual(app);
#ifdef HOGBACK_PORTABLE
  if (argc == 1 && Path(argv[0]).has_parent_path()) {  // a shell that finds it by its name gives no folder
    studio_from_double_click();
    return kDone;
  }
#endif
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError(usage_message(app, error));
  }
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return kDone;
}

int fail(ExitStatus status, const char* message) {
  static_cast<void>(std::fprintf(stderr, "hogback: %s\n", message));  // NOLINT(*-vararg): it cannot throw
  return status;
}

}  // namespace
}  // namespace hogback::cli

int main(int argc, char** argv) {
  using namespace hogback::cli;
  hogback::platform::survive_file_size_limit();
  hogback::platform::prepare_standard_streams();
  try {
    hogback::platform::spare_address_space();
    end_on_interrupt();
    return dispatch(argc, argv);
  } catch (const hogback::InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(kFailed, fmt::format("{}: {}", error.path1().string(), error.code().message()).c_str());
  } catch (const std::bad_alloc&) {
    return fail(kFailed, "out of memory; use a smaller size");
  } catch (const std::exception& error) {
    return fail(kFailed, error.what());
  }
}
