static uint64_t fuzz_read_le(const uint8_t *bytes, size_t width) {
  uint64_t number = 0;
  while (width > 0)
    number = number << 8 | bytes[--width];
  return number;
}
