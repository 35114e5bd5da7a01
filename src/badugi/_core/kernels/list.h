/* The kernels, the fastest first. Each is a file in this folder. */
#include "kernel.h"

#define EACH_KERNEL(f) f(avx512) f(avx2) f(neon) f(portable)

#define DECLARED(name) extern const Kernel badugi_##name;
#define LISTED(name) &badugi_##name,
EACH_KERNEL(DECLARED)
static const Kernel *const KERNELS[] = {EACH_KERNEL(LISTED) NULL};
