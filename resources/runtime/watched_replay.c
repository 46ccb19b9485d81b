/* Replays inputs through a harness while valgrind watches. It is never shipped.
 *
 *   harness SECONDS FILE...
 *
 * An input that takes longer than SECONDS ends the run with SIGALRM. The file
 * "probe.log" gets the S and T lines that probe.c describes. */
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
__attribute__((weak)) int LLVMFuzzerInitialize(int *argc, char ***argv);
int assay_canary(const uint8_t *data, size_t size);

static long long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

/* Into a block of the exact size, so that a read one byte past it shows. */
static uint8_t *read_input(int folder, const char *name, size_t *size) {
  struct stat status;
  const int file = openat(folder, name, O_RDONLY);
  if (file < 0 || fstat(file, &status) != 0)
    _exit(2);
  *size = (size_t)status.st_size;
  uint8_t *bytes = malloc(*size);
  if (read(file, bytes, *size) != status.st_size)
    _exit(2);
  close(file);
  return bytes;
}

int main(int argc, char **argv) {
  const int folder = open(".", O_RDONLY | O_CLOEXEC);
  const int log = open("probe.log", O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  if (LLVMFuzzerInitialize) {
    int count = 1;
    char **arguments = argv;
    LLVMFuzzerInitialize(&count, &arguments);
  }
  dprintf(log, "S\n");
  for (int index = 2; index < argc; ++index) {
    size_t size = 0;
    uint8_t *input = read_input(folder, argv[index], &size);
    const long long started = now();
    alarm((unsigned)atoi(argv[1]));
    if (!assay_canary(input, size))
      LLVMFuzzerTestOneInput(input, size);
    alarm(0);
    free(input);
    dprintf(log, "T %lld\n", now() - started);
  }
  return 0;
}
