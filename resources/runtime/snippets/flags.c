/* Bit N of `bits` switches the Nth flag on. */
static uint64_t fuzz_flags(uint64_t bits, const uint64_t *flags, size_t count) {
  uint64_t mask = 0;
  for (size_t index = 0; index < count; index++)
    mask |= bits >> index & 1 ? flags[index] : 0;
  return mask;
}
