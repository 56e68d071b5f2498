#include "interrupt.h"

#include <chrono>
#include <string>
#include <thread>

#include "disk/staging.h"
#include "platform/process.h"

namespace hogback::cli {
namespace {

constexpr int kInterruptedStatus = 130;
constexpr std::chrono::milliseconds kTimeToReturn{600};

std::atomic<bool> interrupt_expected = false;
std::atomic<bool> interrupted = false;

void end_process() {
  interrupted = true;
  if (interrupt_expected) std::this_thread::sleep_for(kTimeToReturn);
  Staging::abandon_all();
  if (interrupt_expected) platform::exit_at_once(0);
  const std::string erase_line = platform::stderr_is_terminal() ? "\r\033[K" : "";
  platform::exit_at_once(kInterruptedStatus, erase_line + "hogback: interrupted\n");
}

}  // namespace

void end_on_interrupt() { platform::on_interrupt(end_process); }

const std::atomic<bool>& run_until_interrupt() {
  interrupt_expected = true;
  return interrupted;
}

}  // namespace hogback::cli
