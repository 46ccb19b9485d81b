/* Runs the user's mutator and fix-up for afl-fuzz, over standard input. */
#include "afl_protocol.h"

WEAK size_t LLVMFuzzerCustomMutator(uint8_t *, size_t, size_t, unsigned);

static unsigned state;

static size_t below(size_t bound) { return (size_t)rand_r(&state) % bound; }

/* A mutator may call this, and AFL++ cannot lend its own: one small change. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most) {
  size = size < most ? size : most;
  if (size < most && (size == 0 || below(4) == 0)) {
    const size_t at = below(size + 1);
    memmove(data + at + 1, data + at, size - at);
    data[at] = (uint8_t)below(256);
    return size + 1;
  }
  if (size == 0)
    return 0;
  const size_t at = below(size);
  const size_t span = 1 + below(size - at);
  switch (below(5)) {
  case 0:
    if (span == size)
      return size;
    memmove(data + at, data + at + span, size - at - span);
    return size - span;
  case 1:
    memmove(data + below(size - span + 1), data + at, span);
    return size;
  case 2:
    data[at] ^= (uint8_t)(1u << below(8));
    return size;
  default:
    data[at] = (uint8_t)below(256);
    return size;
  }
}

static size_t answer(const struct header *asked, uint8_t *data) {
  const size_t size = asked->size < asked->most ? asked->size : asked->most;
  state = asked->seed;
  if (asked->errand == errand_fix_up)
    return assay_fix_up(data, size, asked->most);
  if (assay_attached_mutator)
    return assay_attached_mutator(data, size, asked->most, asked->seed);
  return LLVMFuzzerCustomMutator(data, size, asked->most, asked->seed);
}

int assay_serve_mutations(void) {
  static uint8_t data[largest_input];
  struct header header;
  while (read_packet(STDIN_FILENO, &header, data)) {
    const size_t size = answer(&header, data);
    header.size = size <= header.most ? (uint32_t)size : 0;
    send_packet(STDIN_FILENO, &header, data);
  }
  _exit(0);
}
