/* Writes the trace of a harness to standard output, in the form that
 * engine/explain/trace.h reads. Each line is written at once, unbuffered, so
 * that a crash loses nothing. */

#define _DEFAULT_SOURCE 1

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { shown_bytes = 48 };

/* As __builtin_classify_type numbers them. */
enum { class_integer = 1, class_boolean = 4, class_pointer, class_real = 8 };

__attribute__((weak)) void *__asan_region_is_poisoned(void *start, size_t size);

static int trace_file = -1;
static int probe_pipe[2] = {-1, -1};
static unsigned long serial;
static char line[16384];
static size_t used;

/* What the library prints goes to standard error, and not into the trace. */
__attribute__((constructor)) static void take_standard_output(void) {
  trace_file = dup(STDOUT_FILENO);
  if (dup2(STDERR_FILENO, STDOUT_FILENO) < 0 || pipe(probe_pipe) != 0)
    perror("trace");
}

/* Leaves room for the end of the line. */
__attribute__((format(printf, 1, 2))) static void put(const char *format, ...) {
  const size_t room = sizeof(line) - 4 - used;
  va_list arguments;
  va_start(arguments, format);
  const int wanted = vsnprintf(line + used, room, format, arguments);
  va_end(arguments);
  if (wanted > 0)
    used += (size_t)wanted < room ? (size_t)wanted : room - 1;
}

static void put_quoted(const unsigned char *bytes, size_t count) {
  static const char meanings[] = "\"\\\n\r\t";
  put("\"");
  for (size_t index = 0; index < count && index < shown_bytes; index++) {
    const char *meaning = memchr(meanings, bytes[index], sizeof(meanings) - 1);
    if (meaning)
      put("\\%c", "\"\\nrt"[meaning - meanings]);
    else if (bytes[index] >= ' ' && bytes[index] <= '~')
      put("%c", bytes[index]);
    else
      put("\\x%02x", bytes[index]);
  }
  put("\"%s", count > shown_bytes ? "..." : "");
}

static void put_address(uintptr_t address) {
  if (address)
    put("0x%" PRIxPTR, address);
  else
    put("NULL");
}

/* Only AddressSanitizer knows where an object ends, and only the kernel knows
 * what is mapped: a write from a bad address fails, where a load would crash.
 */
static int peek(const char *at, unsigned char *byte) {
  return __asan_region_is_poisoned &&
         !__asan_region_is_poisoned((void *)at, 1) &&
         write(probe_pipe[1], at, 1) == 1 && read(probe_pipe[0], byte, 1) == 1;
}

static uint64_t bits_of(const void *object, size_t size, int is_signed) {
  const uint64_t sign = is_signed ? UINT64_C(1) << (size * 8 - 1) : 0;
  const uint64_t bits = size == 1   ? *(const uint8_t *)object
                        : size == 2 ? *(const uint16_t *)object
                        : size == 4 ? *(const uint32_t *)object
                                    : *(const uint64_t *)object;
  return (bits ^ sign) - sign;
}

void fuzz_trace_begin(char event, int call) {
  if (event == 'C' || event == 'S')
    serial++;
  used = 0;
  put("%c %lu %d", event, serial, call);
}

void fuzz_trace_turn(int turn) { put(" %d", turn + 1); }

void fuzz_trace_field(const char *name, const char *label) {
  put("\t%s\t%s\t", name, label);
}

void fuzz_trace_bytes(const void *bytes, size_t count) {
  put_quoted(bytes, count);
}

void fuzz_trace_string(const char *text) {
  unsigned char bytes[shown_bytes + 1];
  size_t count = 0;
  int readable = 0;
  while (text && count < sizeof(bytes) &&
         (readable = peek(text + count, &bytes[count])) && bytes[count] != 0)
    count++;
  if (readable || count > 0)
    put_quoted(bytes, count);
  else
    put_address((uintptr_t)text);
}

void fuzz_trace_object(int type_class, int is_signed, const void *object,
                       size_t size) {
  const int is_whole =
      type_class >= class_integer && type_class <= class_boolean && size <= 8;
  if (type_class == class_pointer)
    put_address((uintptr_t)bits_of(object, size, 0));
  else if (is_whole && is_signed)
    put("%" PRId64, (int64_t)bits_of(object, size, 1));
  else if (is_whole)
    put("%" PRIu64, bits_of(object, size, 0));
  else if (type_class == class_real && size == sizeof(float))
    put("%.9g", *(const float *)object);
  else if (type_class == class_real && size == sizeof(double))
    put("%.17g", *(const double *)object);
  else
    put("{...}");
}

void fuzz_trace_end(void) {
  memcpy(line + used, "\t;\n", 3);
  if (write(trace_file, line, used + 3) < 0)
    perror("trace");
}
