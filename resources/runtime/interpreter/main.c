/* The program is a libFuzzer target for the plan in the file PROGRAM.plan,
 * unless its one argument is "describe" or "try". */

extern const char __start_assay_runtime[], __stop_assay_runtime[];

static void map_code(const char *name) {
  struct stat status;
  const int file = open(name, O_RDONLY);
  if (file < 0 || fstat(file, &status) != 0 ||
      (code = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file,
                   0)) == MAP_FAILED) {
    perror(name);
    _exit(2);
  }
  close(file);
}

static int take_first_base(struct dl_phdr_info *module, size_t size,
                           void *base) {
  (void)size;
  *(uintptr_t *)base = module->dlpi_addr;
  return 1;
}

static int describe(void) {
  FILE *file = fopen("description", "wb");
  if (!file)
    return 0;
  uintptr_t base = 0;
  dl_iterate_phdr(take_first_base, &base);
  const struct code_description description = {
      edge_count(), (uintptr_t)__start_assay_runtime - base,
      (uintptr_t)__stop_assay_runtime - base};
  fwrite(&description, sizeof description, 1, file);
  for (unsigned index = 0; index < assay_thunk_count; index++) {
    struct code_shape shape = {0};
    if (assay_thunks[index].describes)
      assay_thunks[index].run(NULL, &shape);
    fwrite(&shape, sizeof shape, 1, file);
  }
  return !ferror(file) && fclose(file) == 0;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
  const char *mode = *count == 2 ? (*arguments)[1] : "";
  if (strcmp(mode, "describe") == 0)
    _exit(describe() ? 0 : 2);
  if (strcmp(mode, "try") == 0) {
    map_code("batch");
    _exit(try_batch(NODE(batch, 1)) ? 0 : 2);
  }

  static uint64_t step;
  char name[4200];
  snprintf(name, sizeof name, "%s.plan", (*arguments)[0]);
  map_code(name);
  load_plan(NODE(plan, 1));
  machine.step = &step;
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  execute(data, size, 0);
  return 0;
}
