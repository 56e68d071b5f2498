#pragma once

// Deflate (RFC 1951) for the filtered rows of pictures. Land seldom repeats itself, so this looks only for
// runs of zeros and spends its time on Huffman codes. Libraries search for repeats even at their fastest,
// which takes several times as long and gives no smaller a picture of land.

#include <cstdint>
#include <span>
#include <string>

namespace hogback {

/// Replaces `packed` with blocks that end on a whole byte, so that pieces packed apart can be joined.
void deflate_piece(std::span<const std::uint8_t> bytes, std::string& packed);

/// The empty block that follows the last piece.
inline constexpr std::string_view kDeflateEnd{"\x01\x00\x00\xFF\xFF", 5};

}  // namespace hogback
