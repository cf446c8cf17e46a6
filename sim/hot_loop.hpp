#pragma once

// Marks a function that a tick spends its time in. Where the loader can choose between builds of a function, there is
// one for any x86-64 and one with AVX2. Integer code gives the same results in both.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__)
#define MUSTER_HOT_LOOP [[gnu::flatten, gnu::target_clones("default", "arch=x86-64-v3")]]
#else
#define MUSTER_HOT_LOOP
#endif
