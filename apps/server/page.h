#pragma once

#include <string_view>
#include <vector>

namespace hogback::server {

struct PageFile {
  std::string_view path;
  std::string_view type;
  std::string_view text;
};

/// The files of the page; none where Hogback was built without it.
const std::vector<PageFile>& page_files();

}  // namespace hogback::server
