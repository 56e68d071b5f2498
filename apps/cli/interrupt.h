#pragma once

#include <atomic>

namespace hogback::cli {

/// From now on, Ctrl+C or a request to terminate ends the process at once with status 130, whatever it is
/// doing. Staged files are removed, and moves into place that have begun are finished.
void end_on_interrupt();

/// For a command that runs until it is interrupted. The flag is then set, and the command has a moment to
/// return before the process is ended, with status 0.
const std::atomic<bool>& run_until_interrupt();

}  // namespace hogback::cli
