#include "server/page.h"

namespace hogback::server {

const std::vector<PageFile>& page_files() {
  static const std::vector<PageFile> files{
#ifdef HOGBACK_PAGE
#include HOGBACK_PAGE
#endif
  };
  return files;
}

}  // namespace hogback::server
