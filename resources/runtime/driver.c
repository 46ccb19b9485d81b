/* Replays inputs through a libFuzzer harness, with no fuzzer: each FILE that is
 * named, or else standard input. Exits 2 if an input cannot be read.
 *
 * Written by Assay. This file is yours, to use and license as you wish. */

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A program under test has its own main renamed with -Dmain=NAME. */
#undef main

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
__attribute__((weak)) int LLVMFuzzerInitialize(int *argc, char ***argv);

/* Reads to the end, since a pipe has no size to ask for. NULL on failure. */
static uint8_t *read_all(FILE *file, size_t *size) {
  uint8_t *bytes = NULL;
  size_t capacity = 0;
  for (*size = 0; *size == capacity;) {
    uint8_t *larger = realloc(bytes, capacity = capacity * 2 + 4096);
    if (!larger)
      break;
    bytes = larger;
    *size += fread(bytes + *size, 1, capacity - *size, file);
  }
  if (feof(file) && !ferror(file))
    return bytes;
  free(bytes);
  return NULL;
}

static int replay(const char *name) {
  FILE *file = strcmp(name, "-") == 0 ? stdin : fopen(name, "rb");
  size_t size = 0;
  uint8_t *bytes = file ? read_all(file, &size) : NULL;
  /* Of the exact size, so that a sanitizer sees a read one byte past it. */
  uint8_t *input = bytes ? malloc(size) : NULL;
  if (input)
    memcpy(input, bytes, size);
  else
    fprintf(stderr, "Cannot read %s: %s\n", name, strerror(errno));
  free(bytes);
  if (file && file != stdin)
    fclose(file);
  if (!input)
    return 0;

  fprintf(stderr, "Running: %s\n", name);
  LLVMFuzzerTestOneInput(input, size);
  free(input);
  return 1;
}

int main(int argc, char **argv) {
  int index;
  if (LLVMFuzzerInitialize)
    LLVMFuzzerInitialize(&argc, &argv);
  if (argc < 2)
    return replay("-") ? 0 : 2;
  for (index = 1; index < argc; index++) {
    if (!replay(argv[index]))
      return 2;
  }
  return 0;
}
