#include "codecs/raw.h"

#include <fmt/format.h>

#include <bit>
#include <istream>

#include "core/error.h"
#include "core/memory.h"

namespace hogback {
namespace {

static_assert(std::endian::native == std::endian::little, "raw files are written as they lie in memory");

struct RawForm {
  std::size_t bytes = 2;  ///< of a sample; 4 is a float
  bool big_endian = false;
  bool is_signed = false;  ///< such samples are heights, and not levels from black to white
};

RawForm raw_form(Encoding encoding) {
  switch (encoding) {
    case Encoding::uint8:
      return {1};
    case Encoding::uint16:
    case Encoding::uint16_be:
      return {2, encoding == Encoding::uint16_be};
    case Encoding::int16:
    case Encoding::int16_be:
      return {2, encoding == Encoding::int16_be, true};
    case Encoding::float32:
    case Encoding::float32_be:
      return {4, encoding == Encoding::float32_be};
    default:
      throw InputError(fmt::format("--encoding {} is for colour pictures, and this is a raw file",
                                   encoding_name(encoding)));
  }
}

Field read_values(std::istream& file, Size size, RawForm form) {
  require_reading_memory(size);
  Buffer<unsigned char> bytes(size.cells() * form.bytes);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size())))
    fail_as_damaged("samples are missing");
  return map_cells(size, [&](std::size_t i) {
    std::uint32_t bits = 0;
    for (std::size_t n = 0; n < form.bytes; ++n)
      bits = bits << 8U | bytes[i * form.bytes + (form.big_endian ? n : form.bytes - 1 - n)];
    if (form.is_signed) return static_cast<float>(static_cast<std::int16_t>(bits));
    return form.bytes == 4 ? std::bit_cast<float>(bits) : static_cast<float>(bits);
  });
}

std::optional<std::int64_t> square_side(std::uintmax_t length, std::size_t bytes) {
  const auto side = static_cast<std::uintmax_t>(std::llround(std::sqrt(length / bytes)));
  return side * side * bytes == length ? std::optional<std::int64_t>(side) : std::nullopt;
}

Size square_size(std::uintmax_t length, RawForm form) {
  if (const auto side = square_side(length, form.bytes)) return checked_size(*side, *side);
  std::string message =
      fmt::format("its {} bytes make no square of {}-bit samples; give its size with --raw-size WxH", length,
                  8 * form.bytes);
  for (const Encoding other : {Encoding::uint8, Encoding::uint16, Encoding::float32}) {
    if (const auto side = square_side(length, raw_form(other).bytes))
      message += fmt::format(", or --encoding {0} if it is {1} x {1}", encoding_name(other), *side);
  }
  throw InputError(message);
}

/// Whether the land would be far smoother with the two bytes of each sample swapped.
bool looks_swapped(const Field& values) {
  const auto roughness = [&](bool swap) {
    const auto at = [&](std::size_t i) {
      const auto level = static_cast<int>(values[i]);
      return swap ? level % 256 * 256 + level / 256 : level;
    };
    return sum_cells(values.cells() - 1, [&](std::size_t i) { return std::abs(at(i + 1) - at(i)); });
  };
  // Steps of a tenth of the whole range, on average, are noise and not land.
  return roughness(false) > std::max(4 * roughness(true), 6554.0 * static_cast<double>(values.cells()));
}

std::int64_t pgm_number(std::istream& file) {
  for (std::string comment; (file >> std::ws).peek() == '#';) std::getline(file, comment);
  std::int64_t number = 0;
  if (!(file >> number) || number < 0) fail_as_damaged("a number is missing");
  return number;
}

template <class T>
void write_as_stored(const OutputFile& file, const Raster<T>& values) {
  file.write(std::string_view{reinterpret_cast<const char*>(values.data()), sizeof(T) * values.cells()});
}

}  // namespace

Samples read_raw(const InputFile& input, std::optional<Encoding> encoding, std::optional<Size> size) {
  const RawForm form =
      raw_form(encoding.value_or(extension_of(input.name) == ".r32" ? Encoding::float32 : Encoding::uint16));
  const std::uintmax_t length = input.length;
  if (size && size->cells() * form.bytes != length) {
    throw InputError(fmt::format(
        "{} x {} samples of {} bits take {} bytes, and it has {}; check --raw-size and --encoding",
        size->width, size->height, 8 * form.bytes, size->cells() * form.bytes, length));
  }
  std::istream& file = input.bytes;
  Samples samples{.values = read_values(file, size ? *size : square_size(length, form), form)};
  if (form.bytes < 4 && !form.is_signed) {
    samples.white = form.bytes == 1 ? 255 : 65535;
    samples.picture = true;
  }
  if (!size) {
    samples.notes.push_back(fmt::format("it is taken as {0} x {0} samples of {1} bits, with north first",
                                        samples.values.width(), 8 * form.bytes));
  }
  if (!encoding && form.bytes == 2 && looks_swapped(samples.values)) {
    samples.notes.emplace_back(
        "it reads as noise, and would be smooth as big-endian (Mac byte order); try --encoding uint16-be");
  }
  return samples;
}

Samples read_pgm(const InputFile& input) {
  std::istream& file = input.bytes;
  const bool text = file.ignore().get() == '2';
  const std::int64_t width = pgm_number(file);
  const Size size = checked_size(width, pgm_number(file));
  const std::int64_t white = pgm_number(file);
  if (white < 1 || white > 65535) fail_as_damaged("white must be from 1 to 65535");
  if (size.cells() > input.length) fail_as_damaged("samples are missing");
  Samples samples{.values = {}, .white = static_cast<float>(white), .picture = true};
  if (text) {
    require_reading_memory(size);
    samples.values = Field(size);
    for (std::size_t i = 0; i < size.cells(); ++i) samples.values[i] = static_cast<float>(pgm_number(file));
    return samples;
  }
  const RawForm form{white > 255 ? 2U : 1U, true};
  // One space ends the header, or two where the line ends as on Windows.
  const auto rest = input.length - static_cast<std::uintmax_t>(file.tellg());
  file.ignore(file.peek() == '\r' && rest == size.cells() * form.bytes + 2 ? 2 : 1);
  samples.values = read_values(file, size, form);
  return samples;
}

void write_raw(const OutputFile& file, const Raster<std::uint16_t>& levels) { write_as_stored(file, levels); }
void write_raw(const OutputFile& file, const Field& values) { write_as_stored(file, values); }

}  // namespace hogback
