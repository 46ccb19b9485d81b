FUZZ_HELPER void fuzz_require(int holds, const char *what) {
  if (!holds) {
    perror(what);
    abort();
  }
}

FUZZ_HELPER void fuzz_put(int file, const void *bytes, size_t count) {
  fuzz_require(file >= 0 && pwrite(file, bytes, count, 0) == (ssize_t)count,
               "the harness cannot write a temporary file");
}

FUZZ_HELPER void fuzz_remove(void *path) {
  remove((const char *)path);
  free(path);
}

/* The name of a private file that holds the bytes. */
FUZZ_HELPER char *fuzz_file(const void *bytes, size_t count) {
  const char *folder = getenv("TMPDIR");
  folder = folder && *folder ? folder : "/tmp";
  const size_t room = strlen(folder) + sizeof("/fuzz-XXXXXX");
  char *path = (char *)fuzz_hold(malloc(room), fuzz_remove);
  snprintf(path, room, "%s/fuzz-XXXXXX", folder);
  const int file = mkstemp(path);
  fuzz_put(file, bytes, count);
  close(file);
  return path;
}

FUZZ_HELPER void fuzz_close_stream(void *stream) { fclose((FILE *)stream); }

/* Reads the bytes. With NULL for them, it takes whatever is written. */
FUZZ_HELPER FILE *fuzz_stream(const void *bytes, size_t count) {
  FILE *stream = count > 0 ? fmemopen((void *)(uintptr_t)bytes, count, "rb")
                           : fopen("/dev/null", bytes ? "rb" : "r+b");
  fuzz_require(stream != NULL, "the harness cannot open a stream");
  return (FILE *)fuzz_hold(stream, fuzz_close_stream);
}

/* How a descriptor is held. */
#define FUZZ_DESCRIPTOR(file) ((void *)((intptr_t)(file) + 1))

FUZZ_HELPER void fuzz_close_descriptor(void *held) {
  close((int)((intptr_t)held - 1));
}

/* Reads the bytes, and can be written. */
FUZZ_HELPER int fuzz_descriptor(const void *bytes, size_t count) {
  const int file = (int)syscall(SYS_memfd_create, "fuzz", 0);
  fuzz_put(file, bytes, count);
  fuzz_hold(FUZZ_DESCRIPTOR(file), fuzz_close_descriptor);
  return file;
}
