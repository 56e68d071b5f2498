#pragma once

#include "io/files.h"

namespace hogback {

/// The files on this machine's disks, in every format that Hogback reads.
const Files& disk_files();

}  // namespace hogback
