/* `size` bytes that repeat the given ones, or zeroes if there are none. */
FUZZ_HELPER void *fuzz_filled(size_t size, const void *bytes, size_t count) {
  if (count == 0)
    return fuzz_zeroed(size);
  uint8_t *buffer = (uint8_t *)fuzz_hold(malloc(size), free);
  size_t done = count < size ? count : size;
  memcpy(buffer, bytes, done);
  for (; done < size; done *= 2)
    memcpy(buffer + done, buffer, done < size - done ? done : size - done);
  return buffer;
}
