#include "export/large/summaries.h"

#include <fmt/format.h>

#include "import/file_list.h"

namespace hogback {
namespace {

const Path kSummariesFolder = ".summaries";

Path summary_file(const Window& part) { return kSummariesFolder / fmt::format("{}_{}.json", part.x, part.y); }

LandSummary read_summary(const PartsFolder& kept, const Path& name) {
  try {
    return LandSummary::parse(read_text(kept.path(name), kMaxListBytes));
  } catch (const std::runtime_error&) {
    std::filesystem::remove(kept.path(name));
    throw std::runtime_error(
        fmt::format("{} was damaged, and is removed; run this again", kept.path(name).string()));
  }
}

}  // namespace

bool has_summary(const PartsFolder& kept, const Window& part) { return kept.has(summary_file(part)); }

void keep_summary(const PartsFolder& kept, const Window& part, const LandSummary& summary) {
  OutputFile{kept, summary_file(part)}.write(summary.text());
}

LandSummary whole_summary(const PartsFolder& kept, Size map) {
  const Path name = kSummariesFolder / "whole.json";
  if (kept.has(name)) return read_summary(kept, name);
  LandSummary whole;
  for (const Window& part : parts_of(map)) whole.add(read_summary(kept, summary_file(part)));
  OutputFile{kept, name}.write(whole.text());
  return whole;
}

}  // namespace hogback
