#include "formats/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <fmt/format.h>

#include <Iex.h>
#include <cerrno>
#include <fstream>

#include "core/error.h"
#include "formats/memory.h"

namespace hogback {
namespace {

std::string height_channel(const Imf::ChannelList& channels) {
  // Channels are stored by name, so the first in the file is alpha or blue. Blender puts a layer's name
  // first.
  for (const std::string wanted : {"R", "Y", "Z", "V"}) {
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
      std::string name = channel.name();
      if (name == wanted || name.ends_with("." + wanted)) return name;
    }
  }
  for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
    if (std::string_view(channel.name()) != "A") return channel.name();
  }
  return "A";
}

}  // namespace

Samples read_exr(const Path& path) {
  try {
    Imf::Header::setMaxImageSize(kMaxSide, kMaxSide);  // or the library would allocate for any size claimed
    Imf::Header::setMaxTileSize(kMaxSide, kMaxSide);
    Imf::InputFile file(path.c_str());
    const Imath::Box2i box = file.header().dataWindow();
    const Size size = checked_size(box.max.x - box.min.x + 1, box.max.y - box.min.y + 1);
    require_reading_memory(size);
    if (!file.isComplete()) fail_as_damaged("some rows are missing");
    const std::string name = height_channel(file.header().channels());
    Samples samples{.values = Field(size)};
    if (file.header().channels()[name].type == Imf::HALF)
      samples.notes.emplace_back("its floats are half size, so they step by a thousandth of their value");
    Imf::FrameBuffer frame;
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, samples.values.data(), box));
    file.setFrameBuffer(frame);
    file.readPixels(box.min.y, box.max.y);
    return samples;
  } catch (const Iex::BaseExc& error) {
    fail_as_damaged(error.what());
  }
}

void write_exr(const Path& path, const Field& values) {
  Imf::Header header(values.width(), values.height());
  header.compression() = Imf::NO_COMPRESSION;  // zip gives a third the size, in ten times the time
  Imf::FrameBuffer frame;
  for (const char* name : {"R", "G", "B"}) {
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), header.dataWindow()));
  }
  // The library keeps quiet about a failure as it closes a file, so the stream is ours.
  std::ofstream bytes(path, std::ios::binary);
  try {
    Imf::StdOFStream stream(bytes, path.c_str());
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(frame);
    file.writePixels(values.height());
  } catch (const Iex::BaseExc& error) {
    fail_to_write(path, error.what());
  }
  bytes.close();
  if (!bytes) fail_to_write(path, std::generic_category().message(errno));
}

}  // namespace hogback
