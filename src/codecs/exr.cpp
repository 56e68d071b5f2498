#include "codecs/exr.h"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <fmt/format.h>

#include "core/error.h"
#include "core/memory.h"

namespace hogback {
namespace {

// OpenEXR's own adapters take only streams on files.

class ExrSource final : public Imf::IStream {
 public:
  explicit ExrSource(const InputFile& input) : IStream(input.name.string().c_str()), bytes_(input.bytes) {}

  bool read(char* into, int count) override {
    if (!bytes_.read(into, count)) throw Iex::InputExc("The file ends early.");
    return true;
  }
  std::uint64_t tellg() override { return bytes_.tellg(); }
  void seekg(std::uint64_t position) override { bytes_.seekg(static_cast<std::streamoff>(position)); }
  void clear() override { bytes_.clear(); }

 private:
  std::istream& bytes_;
};

class ExrDestination final : public Imf::OStream {
 public:
  ExrDestination(const Path& name, std::ostream& bytes) : OStream(name.string().c_str()), bytes_(bytes) {}

  void write(const char* from, int count) override {
    bytes_.write(from, count);
    position_ += count;
  }
  /// This must not throw after a failed write, because the library calls it from a destructor.
  std::uint64_t tellp() override { return position_; }
  void seekp(std::uint64_t position) override {
    bytes_.seekp(static_cast<std::streamoff>(position));
    position_ = position;
  }

 private:
  std::ostream& bytes_;
  std::uint64_t position_ = 0;
};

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

Samples read_exr(const InputFile& input) {
  try {
    Imf::Header::setMaxImageSize(kMaxSide, kMaxSide);  // or the library would allocate for any size claimed
    Imf::Header::setMaxTileSize(kMaxSide, kMaxSide);
    ExrSource source(input);
    Imf::InputFile file(source);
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

void write_exr(const OutputFile& file, const Field& values) {
  Imf::Header header(values.width(), values.height());
  header.compression() = Imf::NO_COMPRESSION;  // zip gives a third the size, in ten times the time
  Imf::FrameBuffer frame;
  for (const char* name : {"R", "G", "B"}) {
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), header.dataWindow()));
  }
  file.write([&](std::ostream& out) {
    ExrDestination destination(file.name, out);
    Imf::OutputFile encoder(destination, header);
    encoder.setFrameBuffer(frame);
    encoder.writePixels(values.height());
  });
}

}  // namespace hogback
