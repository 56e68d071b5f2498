#include "formats/deflate.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <vector>

namespace hogback {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t kSymbols = 286;  // the bytes, the end of a block, and the lengths of repeats
constexpr std::size_t kEndOfBlock = 256;
constexpr unsigned kLongestCode = 14;  // four of these and a part of a byte fit in 64 bits
constexpr std::size_t kWord = 8;

using SymbolCounts = std::array<std::uint32_t, kSymbols>;

struct Code {
  std::uint16_t bits = 0;  ///< the first to be sent is the lowest
  std::uint16_t length = 0;
};
using Codes = std::array<Code, kSymbols>;

/// The depth of each symbol in a Huffman tree. At least two must be in use.
SymbolCounts tree_depths(const SymbolCounts& counts) {
  struct Node {
    std::uint64_t weight;
    std::size_t symbol = 0;
    std::size_t parent = 0;
  };
  std::vector<Node> nodes;
  for (std::size_t symbol = 0; symbol < kSymbols; ++symbol) {
    if (counts[symbol] > 0) nodes.push_back({counts[symbol], symbol});
  }
  std::stable_sort(nodes.begin(), nodes.end(),
                   [](const Node& a, const Node& b) { return a.weight < b.weight; });
  // Joints are made in order of weight too, so the lightest node heads one of two queues.
  const std::size_t leaves = nodes.size();
  for (std::size_t leaf = 0, joint = leaves; nodes.size() < 2 * leaves - 1;) {
    std::uint64_t weight = 0;
    for (int child = 0; child < 2; ++child) {
      const bool from_leaves =
          leaf < leaves && (joint == nodes.size() || nodes[leaf].weight <= nodes[joint].weight);
      Node& node = nodes[from_leaves ? leaf++ : joint++];
      node.parent = nodes.size();
      weight += node.weight;
    }
    nodes.push_back({weight});
  }
  std::vector<std::uint32_t> depth(nodes.size());
  SymbolCounts depths{};
  for (std::size_t n = nodes.size() - 1; n-- > 0;) {
    depth[n] = depth[nodes[n].parent] + 1;
    if (n < leaves) depths[nodes[n].symbol] = depth[n];
  }
  return depths;
}

std::uint16_t reversed(unsigned bits, unsigned length) {
  unsigned turned = 0;
  for (unsigned n = 0; n < length; ++n) turned = turned << 1U | (bits >> n & 1U);
  return static_cast<std::uint16_t>(turned);
}

Codes huffman_codes(SymbolCounts counts) {
  SymbolCounts depths = tree_depths(counts);
  // Counting the rarest symbols as more common makes the tree shallower.
  for (std::uint32_t least = 8; *std::max_element(depths.begin(), depths.end()) > kLongestCode; least *= 2) {
    for (std::uint32_t& count : counts) count = count > 0 ? std::max(count, least) : 0;
    depths = tree_depths(counts);
  }
  Codes codes;
  unsigned next = 0;
  for (std::uint16_t length = 1; length <= kLongestCode; ++length, next *= 2) {
    for (std::size_t symbol = 0; symbol < kSymbols; ++symbol) {
      if (depths[symbol] == length) codes[symbol] = {reversed(next++, length), length};
    }
  }
  return codes;
}

/// The symbol for a repeat of 3 to 257 bytes, and the bits that follow it.
struct Repeat {
  explicit Repeat(std::size_t length) {
    const auto beyond = static_cast<unsigned>(length - 3);
    const unsigned spare = std::max<unsigned>(std::bit_width(beyond), 3) - 3;
    symbol = kEndOfBlock + 1 + 4 * std::size_t{spare} + (beyond >> spare);
    extra = {static_cast<std::uint16_t>(beyond & ((1U << spare) - 1)), static_cast<std::uint16_t>(spare)};
  }
  std::size_t symbol;
  Code extra;
};

/// Goes through the bytes as words, as runs of zeros that follow a zero, and as single bytes at the end.
template <class Word, class Run, class Byte>
void scan(std::span<const std::uint8_t> bytes, const Word& take_word, const Run& take_run,
          const Byte& take_byte) {
  const auto word_at = [&](std::size_t place) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data() + place, kWord);
    return word;
  };
  std::size_t at = 0;
  while (at + kWord <= bytes.size()) {
    if (const std::uint64_t word = word_at(at); word != 0 || at == 0 || bytes[at - 1] != 0) {
      take_word(word);
      at += kWord;
      continue;
    }
    const std::size_t start = at;
    while (at - start < 256 && at + kWord <= bytes.size() && word_at(at) == 0) at += kWord;
    take_run(Repeat(at - start));
  }
  for (; at < bytes.size(); ++at) take_byte(bytes[at]);
}

SymbolCounts count_symbols(std::span<const std::uint8_t> bytes) {
  // A table for each place in a word, or every count of a common byte would wait for the last.
  std::array<SymbolCounts, kWord> tables{};
  SymbolCounts& counts = tables[0];
  scan(
      bytes,
      [&](std::uint64_t word) {
        for (std::size_t n = 0; n < kWord; ++n) ++tables[n][word >> (8 * n) & 255U];
      },
      [&](const Repeat& run) { ++counts[run.symbol]; }, [&](std::uint8_t byte) { ++counts[byte]; });
  for (std::size_t n = 1; n < kWord; ++n) {
    for (std::size_t symbol = 0; symbol < kSymbols; ++symbol) counts[symbol] += tables[n][symbol];
  }
  counts[0] = std::max(counts[0], 1U);
  counts[kEndOfBlock] = 1;
  return counts;
}

/// Writes up to a word beyond what it has been given.
struct BitWriter {
  char* next;
  std::uint64_t held = 0;
  unsigned count = 0;

  /// Up to 56 bits between flushes.
  void add(std::uint64_t bits, unsigned length) {
    held |= bits << count;
    count += length;
  }
  void add(Code code) { add(code.bits, code.length); }
  void flush() {
    std::memcpy(next, &held, kWord);
    next += count / 8;
    held >>= count & ~7U;
    count %= 8;
  }
  void send(std::uint64_t bits, unsigned length) {
    add(bits, length);
    flush();
  }
};

/// The lengths of the codes are sent plainly, in four bits each.
void write_block_header(BitWriter& out, const Codes& codes) {
  out.send(0b100, 3);  // not the last block, and with codes of its own
  out.send(kSymbols - 257, 5);
  out.send(1, 5);   // two codes for distances
  out.send(15, 4);  // all 19 codes for lengths, of which the first three would mean repeats
  for (int n = 0; n < 19; ++n) out.send(n < 3 ? 0 : 4, 3);
  for (const Code code : codes) out.send(reversed(code.length, 4), 4);
  for (int distance = 0; distance < 2; ++distance) out.send(reversed(1, 4), 4);
}

}  // namespace

void deflate_piece(std::span<const std::uint8_t> bytes, std::string& packed) {
  const SymbolCounts counts = count_symbols(bytes);
  const Codes codes = huffman_codes(counts);
  std::size_t bits = 0;
  for (std::size_t symbol = 0; symbol < kSymbols; ++symbol)
    bits += std::size_t{counts[symbol]} * (codes[symbol].length + (symbol > kEndOfBlock ? 6 : 0));
  packed.resize(bits / 8 + 256);  // with room for the header and the end
  BitWriter header{packed.data()};
  write_block_header(header, codes);
  BitWriter out = header;  // a copy whose address is never taken stays in registers
  scan(
      bytes,
      [&](std::uint64_t word) {
        for (std::size_t n = 0; n < kWord; ++n) {
          out.add(codes[word >> (8 * n) & 255U]);
          if (n % 4 == 3) out.flush();
        }
      },
      [&](const Repeat& run) {
        out.add(codes[run.symbol]);
        out.add(run.extra);
        out.send(0, 1);  // from one byte back
      },
      [&](std::uint8_t byte) { out.send(codes[byte].bits, codes[byte].length); });
  out.add(codes[kEndOfBlock]);
  // An empty stored block runs on to the end of its byte.
  out.send(0, 3);
  out.send(0, (8 - out.count) % 8);
  out.send(0xFFFF0000, 32);
  packed.resize(out.next - packed.data());
}

}  // namespace hogback
