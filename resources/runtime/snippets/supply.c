/* The bytes that are yet to be handed out. */
struct fuzz_source {
  const uint8_t *next;
  size_t left;
};

FUZZ_HELPER void fuzz_rewind(struct fuzz_source *source, const void *bytes,
                             size_t count) {
  source->next = (const uint8_t *)bytes;
  source->left = count;
}

/* Passes over `wanted` bytes, or all that are left, and says how many. */
FUZZ_HELPER size_t fuzz_skip(struct fuzz_source *source, size_t wanted) {
  const size_t count = wanted < source->left ? wanted : source->left;
  if (count > 0)
    source->next += count;
  source->left -= count;
  return count;
}

FUZZ_HELPER size_t fuzz_supply(struct fuzz_source *source, void *buffer,
                               size_t wanted) {
  const uint8_t *start = source->next;
  const size_t count = fuzz_skip(source, wanted);
  if (count > 0)
    memcpy(buffer, start, count);
  return count;
}
