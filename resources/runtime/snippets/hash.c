/* Options are drawn from a hash of the input, so that they take none of its
 * bytes and any file in the library's own format is a valid seed. */
static uint32_t fuzz_hash(const uint8_t *bytes, size_t count) {
  uint32_t state = 2166136261u;
  for (size_t index = 0; index < count; index++)
    state = (uint32_t)((state ^ bytes[index]) * UINT64_C(16777619));
  return state;
}

static uint32_t fuzz_draw(uint32_t *state) {
  uint32_t bits = *state = (uint32_t)(*state + UINT64_C(0x9e3779b9));
  bits = (uint32_t)((bits ^ bits >> 16) * UINT64_C(0x85ebca6b));
  bits = (uint32_t)((bits ^ bits >> 13) * UINT64_C(0xc2b2ae35));
  return bits ^ bits >> 16;
}
