/* One known defect for each detector. It is compiled as the library is, and
 * linked into the programs that the gates run. It is never shipped.
 *
 * It is both C89 and C++ and includes nothing, to suit any library's flags. */
#ifdef __cplusplus
extern "C"
#endif
    int
    assay_canary(const unsigned char *data, __SIZE_TYPE__ size);

static char *volatile assay_block;
static volatile int assay_number;

static void assay_allocate(void) { assay_block = (char *)__builtin_malloc(8); }

static void assay_read_past_end(void) {
  assay_allocate();
  assay_number = assay_block[8];
  __builtin_free(assay_block);
}

static void assay_shift_too_far(void) {
  assay_number = 99;
  assay_number = 1 << assay_number;
}

/* Several, since a stale register may still point to the last. */
static void assay_lose_blocks(void) {
  int turn;
  for (turn = 0; turn < 8; ++turn)
    assay_allocate();
  assay_block = 0;
}

static void assay_branch_on_unwritten(void) {
  assay_allocate();
  if (assay_block[0] == 'x')
    assay_number = 1;
  __builtin_free(assay_block);
}

/* Returns 0, having done nothing, unless the input asks for a defect. */
int assay_canary(const unsigned char *data, __SIZE_TYPE__ size) {
  static const char password[] = "Assay asks for the canary ";
  __SIZE_TYPE__ at;
  if (size != sizeof password)
    return 0;
  for (at = 0; at + 1 < size; ++at) {
    if (data[at] != password[at])
      return 0;
  }
  if (data[at] == 'o')
    assay_read_past_end();
  if (data[at] == 's')
    assay_shift_too_far();
  if (data[at] == 'l')
    assay_lose_blocks();
  if (data[at] == 'u')
    assay_branch_on_unwritten();
  return 1;
}
