/* Helpers stay out of line and out of the fuzzer's sight, so that their loops
 * and comparisons are not taken for the library's. */
#ifdef __clang__
#define FUZZ_WITHOUT(...) __attribute__((no_sanitize(__VA_ARGS__)))
#else
#define FUZZ_WITHOUT(...)
#endif
#define FUZZ_HELPER                                                            \
  __attribute__((noinline, unused)) FUZZ_WITHOUT("coverage", "integer") static
