/* What the harness lends the library is held until the input is done with,
 * since the library may keep a pointer to it. */
static struct fuzz_holding {
  void *thing;
  void (*release)(void *);
} *fuzz_held;
static size_t fuzz_held_count;
static size_t fuzz_held_room;

/* Aborts on failure: a run that never saw its input must not look clean. */
FUZZ_HELPER void *fuzz_hold(void *thing, void (*release)(void *)) {
  if (fuzz_held_count == fuzz_held_room) {
    fuzz_held_room = fuzz_held_room * 2 + 64;
    fuzz_held = (struct fuzz_holding *)realloc(
        fuzz_held, fuzz_held_room * sizeof(*fuzz_held));
  }
  if (!thing || !fuzz_held)
    abort();
  fuzz_held[fuzz_held_count].thing = thing;
  fuzz_held[fuzz_held_count++].release = release;
  return thing;
}

/* The library has taken it over. */
FUZZ_HELPER void fuzz_let_go(const void *thing) {
  for (size_t index = 0; index < fuzz_held_count; index++) {
    if (fuzz_held[index].thing == thing)
      fuzz_held[index].thing = NULL;
  }
}

FUZZ_HELPER void fuzz_release_held(void) {
  while (fuzz_held_count > 0) {
    struct fuzz_holding *last = &fuzz_held[--fuzz_held_count];
    if (last->thing)
      last->release(last->thing);
    last->thing = NULL;
  }
}

FUZZ_HELPER void *fuzz_zeroed(size_t count) {
  return fuzz_hold(calloc(count, 1), free);
}

FUZZ_HELPER uint8_t *fuzz_bytes(const void *bytes, size_t count) {
  void *copy = fuzz_hold(malloc(count), free);
  return (uint8_t *)(count > 0 ? memcpy(copy, bytes, count) : copy);
}

FUZZ_HELPER char *fuzz_text(const void *bytes, size_t count) {
  char *text = (char *)fuzz_hold(malloc(count + 1), free);
  text[count] = '\0';
  return count > 0 ? (char *)memcpy(text, bytes, count) : text;
}
