/* Adds two observations to AddressSanitizer's first report, and ends the run:
 *
 *   assay-watch: wrote 58..41     the bytes that changed at the bad address
 *   assay-watch: neighbour 24     the size of the block that glibc would have
 *                                 had there, or 0 if none
 *
 * The target is built with -fsanitize-recover=address, so that the write takes
 * place, and with -fsanitize-coverage=trace-pc, so that this is called straight
 * after it. The sanitizer's heap is unlike glibc's, so every allocation is made
 * in glibc's too, only to see where it lands. */
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

void __asan_set_error_report_callback(void (*)(const char *));
void *__asan_get_report_address(void);
size_t __asan_get_report_access_size(void);
const char *__asan_locate_address(void *address, char *name, size_t name_size,
                                  void **start, size_t *size);
int __sanitizer_install_malloc_and_free_hooks(
    void (*on_malloc)(const volatile void *, size_t),
    void (*on_free)(const volatile void *));
__attribute__((weak)) void *__libc_malloc(size_t size);
__attribute__((weak)) void __libc_free(void *block);

enum { MOST_BYTES = 64, SLOTS = 1 << 16, ADJACENT = 32 };

struct twin {
  const volatile void *block;
  char *in_glibc;
  size_t size;
  int is_live;
};

static struct twin twins[SLOTS];
static size_t twin_count;
static char busy;

static volatile int reported;
static const volatile unsigned char *bad_address;
static unsigned char before[MOST_BYTES];
static size_t watched;

static struct twin *twin_of(const volatile void *block) {
  size_t slot = (uintptr_t)block / 16 * 40503 % SLOTS;
  while (twins[slot].block && twins[slot].block != block)
    slot = (slot + 1) % SLOTS;
  return &twins[slot];
}

static int has_every_twin(void) {
  return __libc_malloc && twin_count < SLOTS / 2;
}

static void say_neighbour(void) {
  char name[8];
  void *start = NULL;
  size_t size = 0, neighbour = 0;
  __asan_locate_address((void *)bad_address, name, sizeof name, &start, &size);
  const struct twin *own = twin_of(start);
  if (!has_every_twin() || !own->block)
    return;
  const char *there = own->in_glibc + (bad_address - (unsigned char *)start);
  for (const struct twin *each = twins; each < twins + SLOTS; ++each) {
    if (each->is_live && each != own && there + ADJACENT >= each->in_glibc &&
        there < each->in_glibc + each->size)
      neighbour = each->size;
  }
  dprintf(STDERR_FILENO, "assay-watch: neighbour %zu\n", neighbour);
}

static void say_written_and_exit(void) {
  static char digits[2 * MOST_BYTES + 1];
  reported = 0;
  for (size_t at = 0; at < watched; ++at) {
    const unsigned char now = bad_address[at];
    digits[2 * at] = now == before[at] ? '.' : "0123456789abcdef"[now / 16];
    digits[2 * at + 1] = now == before[at] ? '.' : "0123456789abcdef"[now % 16];
  }
  dprintf(STDERR_FILENO, "assay-watch: wrote %s\n", digits);
  _exit(1);
}

void __sanitizer_cov_trace_pc(void) {
  if (reported)
    say_written_and_exit();
}

static void on_report(const char *text) {
  (void)text;
  __sanitizer_cov_trace_pc();
  const size_t size = __asan_get_report_access_size();
  bad_address = __asan_get_report_address();
  if (!bad_address || size == 0)
    _exit(1);
  say_neighbour();
  watched = size < MOST_BYTES ? size : MOST_BYTES;
  for (size_t at = 0; at < watched; ++at)
    before[at] = bad_address[at];
  reported = 1;
}

static void on_malloc(const volatile void *block, size_t size) {
  while (__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE))
    ;
  if (has_every_twin()) {
    *twin_of(block) = (struct twin){block, __libc_malloc(size), size, 1};
    ++twin_count;
  }
  __atomic_clear(&busy, __ATOMIC_RELEASE);
}

static void on_free(const volatile void *block) {
  __sanitizer_cov_trace_pc();
  while (__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE))
    ;
  struct twin *twin = twin_of(block);
  if (twin->is_live)
    __libc_free(twin->in_glibc);
  twin->is_live = 0;
  __atomic_clear(&busy, __ATOMIC_RELEASE);
}

__attribute__((constructor)) static void start_watching(void) {
  __asan_set_error_report_callback(on_report);
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}
