/* The attempts that are open, to the innermost of which an error jumps. */
static struct fuzz_attempt {
  jmp_buf *target;
  jmp_buf own;   /* the target; or else what an outer attempt had put in it */
  int is_shared; /* with an outer attempt */
} fuzz_attempts[32];
static int fuzz_depth;

/* Keeps a variable in memory, where a longjmp cannot undo a change to it.
 * Unlike `volatile` it leaves the type alone, so the address can be passed. */
#define FUZZ_PIN(variable) __asm__ volatile("" : : "r"(&(variable)) : "memory")

/* `theirs` is the library's own jmp_buf, or NULL. */
FUZZ_HELPER jmp_buf *fuzz_enter(void *theirs) {
  struct fuzz_attempt *attempt = &fuzz_attempts[fuzz_depth];
  attempt->target = theirs ? (jmp_buf *)theirs : &attempt->own;
  attempt->is_shared = 0;
  for (int outer = 0; outer < fuzz_depth; outer++)
    attempt->is_shared |= fuzz_attempts[outer].target == attempt->target;
  if (attempt->is_shared)
    memcpy(attempt->own, theirs, sizeof(jmp_buf));
  fuzz_depth++;
  return attempt->target;
}

/* Closes attempts until `depth` are left open. */
FUZZ_HELPER void fuzz_unwind(int depth) {
  while (fuzz_depth > depth) {
    struct fuzz_attempt *attempt = &fuzz_attempts[--fuzz_depth];
    if (attempt->is_shared)
      memcpy(attempt->target, attempt->own, sizeof(jmp_buf));
  }
}

/* Returns only if no attempt is open. */
FUZZ_HELPER void fuzz_escape(void) {
  if (fuzz_depth > 0)
    longjmp(*fuzz_attempts[fuzz_depth - 1].target, 1);
}
