/* Shows AFL++ what memcmp and its like compare (ld --wrap), as its own compiler
 * pass would. That pass loads only into the clang that it was built for. */
#include <strings.h>

extern void *__afl_cmp_map;
void __cmplog_rtn_hook(const void *first, const void *second);

/* AFL++ files a comparison under the address that its hook returns to, and
 * keeps few for each. So the callers are spread over many such addresses. */
#define SITE(n)                                                                \
  case n:                                                                      \
    __attribute__((nomerge)) __cmplog_rtn_hook(first, second);                 \
    __asm__ volatile("");                                                      \
    break;
#define SITES4(n) SITE(n) SITE(n + 1) SITE(n + 2) SITE(n + 3)
#define SITES16(n) SITES4(n) SITES4(n + 4) SITES4(n + 8) SITES4(n + 12)
#define SITES64(n) SITES16(n) SITES16(n + 16) SITES16(n + 32) SITES16(n + 48)

static void show(const void *caller, const void *first, const void *second) {
  if (!__afl_cmp_map)
    return;
  switch (hash_of(&caller, sizeof caller) % 251) {
    SITES64(0) SITES64(64) SITES64(128) SITES64(192)
  }
}

#define WRAP(name, parameters, ...)                                            \
  int __real_##name parameters;                                                \
  int __wrap_##name parameters {                                               \
    show(__builtin_return_address(0), a, b);                                   \
    return __real_##name(__VA_ARGS__);                                         \
  }

WRAP(memcmp, (const void *a, const void *b, size_t size), a, b, size)
WRAP(bcmp, (const void *a, const void *b, size_t size), a, b, size)
WRAP(strcmp, (const char *a, const char *b), a, b)
WRAP(strncmp, (const char *a, const char *b, size_t size), a, b, size)
WRAP(strcasecmp, (const char *a, const char *b), a, b)
WRAP(strncasecmp, (const char *a, const char *b, size_t size), a, b, size)
