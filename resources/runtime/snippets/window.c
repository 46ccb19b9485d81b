/* The length of a part of the input: mostly short, at times empty, and at times
 * anything up to `most`. A `most` of 0 is no limit. */
FUZZ_HELPER size_t fuzz_window_size(size_t size, size_t most, uint32_t salt) {
  static const size_t reaches[] = {4, 8, 8, 16, 16, 32, 256, SIZE_MAX};
  const uint64_t draw = fuzz_salted(salt);
  size_t reach = reaches[draw % 8];
  reach = reach < size ? reach : size;
  reach = most == 0 || reach < most ? reach : most;
  if (reach == 0 || (draw >> 3) % 32 == 0)
    return 0;
  return 1 + (size_t)((draw >> 8) % reach);
}

FUZZ_HELPER const uint8_t *fuzz_window(const uint8_t *data, size_t size,
                                       size_t length, uint32_t salt) {
  return data + fuzz_mix(fuzz_salted(salt)) % (size - length + 1);
}
