static char fuzz_path[4096];

/* Aborts on failure: a run that never saw its input must not look clean. */
static void fuzz_write_file(const uint8_t *bytes, size_t count) {
  const char *folder = getenv("TMPDIR");
  snprintf(fuzz_path, sizeof(fuzz_path), "%s/fuzz-XXXXXX",
           folder && *folder ? folder : "/tmp");
  FILE *file = fdopen(mkstemp(fuzz_path), "wb");
  if (!file || fwrite(bytes, 1, count, file) != count || fclose(file) != 0) {
    perror(fuzz_path);
    abort();
  }
}
