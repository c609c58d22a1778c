/* Selects the kernels for the CPU at run time. */
#include "simd/kernels.h"
#include "util/error.h"
#include <stdatomic.h>

static const struct ms_kernels *const kernels_by_speed[] = {
#ifdef __x86_64__
    &ms_kernels_avx2,
    &ms_kernels_sse2,
#endif
    &ms_kernels_portable,
};

static const struct ms_kernels *_Atomic selected_kernels;

static bool is_supported(const struct ms_kernels *kernels) {
#ifdef __x86_64__
    /* This test is not in avx2.c, where the compiler could use AVX2 instructions for it. */
    if (kernels == &ms_kernels_avx2)
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#endif
    return kernels != nullptr;
}

static const struct ms_kernels *get_supported_kernels(size_t index) {
    for (size_t i = 0; i < MS_COUNT(kernels_by_speed); i++)
        if (is_supported(kernels_by_speed[i]) && index-- == 0) return kernels_by_speed[i];
    return nullptr;
}

const struct ms_kernels *ms_get_kernels(void) {
    const struct ms_kernels *kernels =
        atomic_load_explicit(&selected_kernels, memory_order_relaxed);
    if (!kernels)
        atomic_store_explicit(&selected_kernels, kernels = get_supported_kernels(0),
                              memory_order_relaxed);
    return kernels;
}

const char *ms_get_simd_level_name(size_t index) {
    const struct ms_kernels *kernels = get_supported_kernels(index);
    return kernels ? kernels->name : nullptr;
}

static const char *get_level_name(const void *, size_t index) {
    return ms_get_simd_level_name(index);
}

enum ms_status ms_set_simd_level(const char *name, struct ms_error *error) {
    size_t index;
    MS_TRY(ms_find_name("instruction set", name, get_level_name, nullptr, &index, error));
    atomic_store(&selected_kernels, get_supported_kernels(index));
    return MS_OK;
}
