#include "kernels/simd.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>

#include "core/error.h"
#include "core/text.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hogback::kernels::HWY_NAMESPACE {
std::int64_t target() { return HWY_TARGET; }
}  // namespace hogback::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hogback::kernels {
namespace {

HWY_EXPORT(target);

/// Newer releases of Highway add kinds of AVX-512, each with a lower bit.
bool has_avx512(std::int64_t target) { return HWY_ARCH_X86 != 0 && target <= HWY_AVX3; }

std::string name_of(std::int64_t target) {
  if (target == HWY_SCALAR || target == HWY_EMU128) return "scalar";
  return target == HWY_AVX3 ? "avx512" : lower_case(hwy::TargetName(target));
}

const std::vector<std::int64_t>& available() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : available()) names.push_back(name_of(target));
  return names;
}

void use_simd(std::string_view name) {
  for (const std::int64_t target : available()) {
    if (name != "best" && name != name_of(target)) continue;
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    return;
  }
  throw InputError(fmt::format("this machine has no instruction set '{}'; choose from best, {}", name,
                               fmt::join(simd_targets(), ", ")));
}

Vectors vectors_in_use() {
  const std::int64_t chosen = HWY_DYNAMIC_DISPATCH(target)();
  if (has_avx512(chosen)) return Vectors::avx512;
  return chosen == HWY_AVX2 ? Vectors::avx2 : Vectors::plain;
}

std::string simd_in_use() { return name_of(HWY_DYNAMIC_DISPATCH(target)()); }

}  // namespace hogback::kernels
#endif
