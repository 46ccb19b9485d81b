FUZZ_HELPER size_t fuzz_least(size_t one, size_t other) {
  return one < other ? one : other;
}
