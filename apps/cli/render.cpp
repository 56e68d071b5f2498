#include <fmt/format.h>

#include "commands.h"
#include "console.h"
#include "core/text.h"
#include "formats/memory.h"
#include "formats/ownership.h"
#include "formats/png_writer.h"
#include "recipe/derived.h"
#include "recipe/land.h"
#include "recipe/overrides.h"
#include "render/view.h"

namespace hogback::cli {
namespace {

constexpr Parameter kCamera{
    .name = "--camera", .choices = "aerial|path", .help = "", .type = ParameterType::choice};
constexpr Parameter kSamples{
    .name = "--samples", .range = {1, 4096}, .help = "", .type = ParameterType::integer};
constexpr Parameter kBearing{.name = "a bearing", .unit = "degrees", .range = {-360, 360}, .help = ""};
constexpr Parameter kElevation{.name = "an elevation", .unit = "degrees", .range = {0, 90}, .help = ""};

View view_of(const RenderArguments& arguments) {
  View view;
  if (arguments.camera && parse_value(kCamera, *arguments.camera) == Value("path"))
    view.viewpoint = Viewpoint::path;
  if (arguments.samples) view.samples = static_cast<int>(parse_quantity(kSamples, *arguments.samples));
  if (arguments.size) {
    const SizeRequest size =
        blaming("--size " + *arguments.size, [&] { return parse_size(*arguments.size); });
    const int* width = std::get_if<int>(&size);
    view.size = width != nullptr ? Size{*width, std::max(*width * 9 / 16, 1)} : std::get<Size>(size);
  }
  if (arguments.bearing)
    view.bearing = blaming("--bearing", [&] { return parse_quantity(kBearing, *arguments.bearing); });
  if (arguments.sun) {
    view.sun = blaming("--sun " + *arguments.sun, [&] {
      const std::vector<std::string> angles = split(*arguments.sun, ':');
      if (angles.size() != 2)
        throw InputError("give the sun's bearing and elevation in degrees, such as 240:25");
      return Direction{parse_quantity(kBearing, angles[0]), parse_quantity(kElevation, angles[1])};
    });
  }
  return view;
}

}  // namespace

void render(const RenderArguments& arguments) {
  const Path picture = arguments.picture;
  if (extension_of(picture) != ".png")
    throw InputError(fmt::format("{}: the picture's name must end in .png", arguments.picture));
  check_not_input(picture, {arguments.from});
  check_destination(picture);
  const View view = view_of(arguments);
  Console console(arguments.quiet);
  Land land = read_input(arguments.from, arguments.input, console);
  require_memory((kSceneBytesPerCell + 60) * static_cast<double>(land.terrain.size().cells()) +
                     kViewBytesPerPixel * static_cast<double>(view.size.cells()),
                 "the picture");

  console.progress("rendering", 0);
  land.terrain = dressed(land.terrain, {});
  const Picture drawn = Renderer(land.terrain, land.tiles).draw(view, {});
  const Staging staging(picture.parent_path());
  write_picture(staging.path_for(picture.filename()), drawn);
  staging.publish(picture.filename());
}

}  // namespace hogback::cli
