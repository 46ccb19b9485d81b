/* With no seeds, libFuzzer keeps to inputs of a few bytes for minutes, unless
 * the harness has a mutator. This one is libFuzzer's own. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *, size_t, size_t);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t most,
                               unsigned seed) {
  (void)seed;
  return LLVMFuzzerMutate(bytes, count, most);
}
#ifdef __cplusplus
}
#endif
