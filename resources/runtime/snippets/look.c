/* Reads what a callback is shown, so that a sanitizer sees a bad pointer. */
FUZZ_HELPER void fuzz_look(const void *bytes, size_t count) {
  static volatile uint8_t seen;
  uint8_t sum = seen;
  for (size_t index = 0; index < count; index++)
    sum ^= ((const uint8_t *)bytes)[index];
  seen = sum;
}

FUZZ_HELPER void fuzz_look_at_text(const void *text) {
  if (text)
    fuzz_look(text, strlen((const char *)text) + 1);
}
