/* Says what a harness hands to a library, as AddressSanitizer sees it when each
 * call starts. The wrappers that follow this text (ld --wrap) call it. Each
 * line on standard error is "assay-trace:", a word and three numbers:
 *
 *   input ADDRESS SIZE 0
 *   call FUNCTION SERIAL 0
 *   argument VALUE EXTENT ENDS  EXTENT bytes may be touched; ENDS: one is a NUL
 *   gave ADDRESS 0 0            through a pointer to a pointer
 *   result VALUE 0 0
 *   free ADDRESS 0 0            between calls */
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

void *__asan_region_is_poisoned(void *start, size_t size);
int __sanitizer_install_malloc_and_free_hooks(
    void (*on_malloc)(const volatile void *, size_t),
    void (*on_free)(const volatile void *));
int __real_LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { STRIDE = 4096, FURTHEST = 1 << 24 };

static _Thread_local uintptr_t open_frame; /* of the call that is running */
static unsigned long long serial;

static void say(const char *word, unsigned long long first,
                unsigned long long second, int third) {
  char line[96];
  const int size =
      snprintf(line, sizeof line, "\nassay-trace: %s %llu %llu %d\n", word,
               first, second, third);
  const ssize_t written = write(STDERR_FILENO, line, (size_t)size);
  (void)written;
}

/* FURTHEST for memory whose end the sanitizer does not know. */
static size_t extent_of(uintptr_t start) {
  for (size_t size = 0; size < FURTHEST; size += STRIDE) {
    const void *bad = __asan_region_is_poisoned((void *)(start + size), STRIDE);
    if (bad)
      return (uintptr_t)bad - start;
  }
  return FURTHEST;
}

static void trace_pointer(uintptr_t start) {
  const size_t extent = start < STRIDE ? 0 : extent_of(start);
  int ends = extent == FURTHEST;
  for (size_t at = 0; at < extent && !ends; ++at)
    ends = ((const volatile char *)start)[at] == 0;
  say("argument", start, extent, ends);
}

static void trace_number(unsigned long long number) {
  say("argument", number, 0, 0);
}

static void trace_gift(uintptr_t slot) {
  if (slot >= STRIDE && !__asan_region_is_poisoned((void *)slot, sizeof slot))
    say("gave", *(uintptr_t *)slot, 0, 0);
}

/* The library's calls of itself are no part of the trace. They are known by
 * their frames, since a longjmp or an exception would spoil a count. */
static int trace_call(int function, void *frame) {
  if ((uintptr_t)frame < open_frame)
    return 0;
  open_frame = (uintptr_t)frame;
  say("call", (unsigned)function, serial++, 0);
  return 1;
}

static void trace_result(uintptr_t value) {
  open_frame = 0;
  say("result", value, 0, 0);
}

static void on_malloc(const volatile void *block, size_t size) {
  (void)block;
  (void)size;
}

static void on_free(const volatile void *block) {
  if (!open_frame && serial > 0)
    say("free", (uintptr_t)block, 0, 0);
}

int __wrap_LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
  say("input", (uintptr_t)data, size, 0);
  return __real_LLVMFuzzerTestOneInput(data, size);
}
