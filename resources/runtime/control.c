/* Drives a harness that is linked with the planted copy of a library, for the
 * gates D2 and D4. It is never shipped.
 *
 *   harness BIT_BYTES MILLISECONDS                    trace
 *   harness BIT_BYTES MILLISECONDS SITE:STRENGTH...   try these mutants
 *
 * "inputs" holds each input after a line with its length. "marks" has a row for
 * each input, which a trace fills in. For each mutant a line is added to
 * "fates": a letter, the inputs run, and the inputs that reach its site.
 *   S survived   K killed   H hung   B the clean copy faults too
 * What the Nth mutant printed on its last input is left in "log-N".
 *
 * Inputs run only in forked children, so each mutant starts from a process that
 * has run nothing. Budgets count processor time, so that a busy machine gets
 * the same answers. Buffers are static, since MemorySanitizer does not see this
 * file write to its stack. */
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
__attribute__((weak)) int LLVMFuzzerInitialize(int *argc, char ***argv);
__attribute__((weak)) int __sanitizer_get_ownership(const volatile void *block);

enum { NOT_RUN, FAULTED, CLEAN, HUNG };
enum {
  TRACE_LIMIT_US = 3000000, /* for one input */
  MUTANT_LIMIT_US = 300000, /* beside four times what it took when clean */
  ASLEEP_LIMIT_S = 30,
  WALL_TIME_FACTOR = 10
};

struct row {
  uint8_t state;
  uint8_t undefined; /* it drew a report of undefined behaviour */
  uint16_t unused;
  uint32_t microseconds;
  uint8_t bits[];
};

struct input {
  const char *bytes;
  size_t size;
};

/* What a child tells its parent, even if it dies. */
struct progress {
  size_t started;
  int finished;
};

static struct input *inputs;
static size_t input_count;
static char *rows;
static size_t row_bytes;
static volatile struct progress *progress;
static int64_t budget_us;

static uint8_t *marks; /* null unless an input is being traced */
static unsigned active_site = -1u;
static int strength;
static int undefined_seen;

int __assay_site(unsigned site) {
  const uint8_t bit = 1 << site % 8;
  if (marks && !(marks[site / 8] & bit))
    __atomic_fetch_or(&marks[site / 8], bit, __ATOMIC_RELAXED);
  return site == active_site ? strength : 0;
}

unsigned long __assay_size(unsigned site, unsigned long size) {
  const unsigned long divisor = __assay_site(site);
  if (divisor == 0 || size == 0)
    return size;
  return size / divisor > 0 ? size / divisor : 1;
}

/* A piece of a pool cannot be freed by itself, so there the site is not met. */
void __assay_block(unsigned site, const volatile void *block) {
  if (!block || (!marks && site != active_site))
    return;
  if (__sanitizer_get_ownership && !__sanitizer_get_ownership(block))
    return;
  if (__assay_site(site))
    free((void *)block);
}

void __ubsan_on_report(void) { undefined_seen = 1; }

static void fail(const char *what) {
  perror(what);
  _exit(1);
}

static int64_t microseconds(clockid_t clock) {
  static struct timespec time;
  clock_gettime(clock, &time);
  return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static int64_t spent_by_children(void) {
  static struct rusage usage;
  getrusage(RUSAGE_CHILDREN, &usage);
  return (int64_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000 +
         usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
}

static int over_budget(int64_t spent_before, int64_t began) {
  return spent_before + microseconds(CLOCK_PROCESS_CPUTIME_ID) > budget_us ||
         microseconds(CLOCK_MONOTONIC) - began > budget_us * WALL_TIME_FACTOR;
}

static char *map_file(const char *name, size_t *size) {
  const int file = open(name, O_RDWR);
  char *bytes;
  *size = lseek(file, 0, SEEK_END);
  bytes = mmap(NULL, *size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (bytes == MAP_FAILED)
    fail(name);
  close(file);
  return bytes;
}

static void load(void) {
  size_t size, index;
  const char *next = map_file("inputs", &size);
  rows = map_file("marks", &size);
  input_count = size / row_bytes;
  inputs = calloc(input_count, sizeof *inputs);
  progress = mmap(NULL, sizeof *progress, PROT_READ | PROT_WRITE,
                  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (!inputs || progress == MAP_FAILED)
    fail("memory");
  for (index = 0; index < input_count; index++) {
    for (size = 0; *next != '\n'; next++)
      size = size * 10 + (*next - '0');
    inputs[index].bytes = ++next;
    inputs[index].size = size;
    next += size;
  }
}

static struct row *row_of(size_t index) {
  return (struct row *)(rows + index * row_bytes);
}

/* From a buffer of its exact size. Past the limit, a signal ends the child. */
static void run_input(size_t index, int64_t limit_us) {
  static struct itimerval limit;
  const size_t size = inputs[index].size;
  uint8_t *copy = malloc(size);
  memcpy(copy, inputs[index].bytes, size);
  limit.it_value.tv_sec = limit_us / 1000000;
  limit.it_value.tv_usec = limit_us % 1000000;
  setitimer(ITIMER_PROF, &limit, NULL);
  alarm(ASLEEP_LIMIT_S);
  LLVMFuzzerTestOneInput(copy, size);
  free(copy);
}

/* True in the child, whose standard error then goes to `log`. */
static int start_child(const char *log) {
  pid_t child;
  progress->finished = 0;
  child = fork();
  if (child < 0)
    fail("fork");
  if (child > 0)
    return 0;
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  dup2(open(log, O_WRONLY | O_CREAT | O_APPEND, 0600), STDERR_FILENO);
  return 1;
}

static void finish_child(void) {
  progress->finished = 1;
  _exit(0);
}

static int wait_for_child(void) {
  static int status;
  if (wait(&status) < 0)
    fail("wait");
  if (progress->finished)
    return CLEAN;
  return WIFSIGNALED(status) &&
                 (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)
             ? HUNG
             : FAULTED;
}

static void trace_the_rest(int64_t spent_before, int64_t began) {
  while (progress->started < input_count &&
         (progress->started == 0 || !over_budget(spent_before, began))) {
    const size_t index = progress->started++;
    const int64_t start = microseconds(CLOCK_PROCESS_CPUTIME_ID);
    struct row *row = row_of(index);
    marks = row->bits;
    run_input(index, TRACE_LIMIT_US);
    row->microseconds = microseconds(CLOCK_PROCESS_CPUTIME_ID) - start;
    row->undefined = undefined_seen;
    row->state = CLEAN;
  }
  finish_child();
}

/* A child that dies is followed by another, from the next input. */
static void trace(void) {
  const int64_t began = microseconds(CLOCK_MONOTONIC);
  for (;;) {
    const int64_t spent = spent_by_children();
    const size_t first = progress->started;
    int ending;
    if (start_child("/dev/null"))
      trace_the_rest(spent, began);
    ending = wait_for_child();
    if (ending == CLEAN || progress->started == first)
      return;
    row_of(progress->started - 1)->state = ending;
  }
}

static int reaches(size_t index, unsigned site) {
  const struct row *row = row_of(index);
  return row->state == CLEAN && (row->bits[site / 8] >> site % 8 & 1);
}

/* Undefined behaviour is a fault only if the clean copy had none anywhere. */
static int clean_copy_is_defined(void) {
  size_t index;
  for (index = 0; index < input_count; index++) {
    if (row_of(index)->undefined)
      return 0;
  }
  return 1;
}

/* Runs at most `most` of the inputs that reach a site, in a child. */
static int run_reaching(unsigned site, int with_strength, size_t most,
                        const char *log) {
  const int64_t began = microseconds(CLOCK_MONOTONIC);
  const int undefined_is_fault = clean_copy_is_defined();
  size_t index;
  progress->started = 0;
  if (!start_child(log))
    return wait_for_child();
  active_site = site;
  strength = with_strength;
  for (index = 0; index < input_count && progress->started < most; index++) {
    if (!reaches(index, site))
      continue;
    if (strength != 0 && progress->started > 0 && over_budget(0, began))
      break;
    progress->started++;
    if (ftruncate(STDERR_FILENO, 0) != 0) {
      /* a log that cannot be emptied is only longer */
    }
    run_input(index,
              MUTANT_LIMIT_US + 4 * (int64_t)row_of(index)->microseconds);
    if (undefined_seen && undefined_is_fault)
      _exit(1);
  }
  finish_child();
  return CLEAN;
}

static void try_mutant(int number, unsigned site, int with_strength) {
  static char text[80];
  size_t index, run, reaching = 0;
  int ending, fates, length;
  char fate;
  for (index = 0; index < input_count; index++)
    reaching += reaches(index, site);
  snprintf(text, sizeof text, "log-%d", number);
  unlink(text);
  ending = run_reaching(site, with_strength, reaching, text);
  run = progress->started;
  if (ending == FAULTED)
    fate = run_reaching(site, 0, run, "/dev/null") == CLEAN ? 'K' : 'B';
  else
    fate = ending == HUNG ? 'H' : 'S';

  length = snprintf(text, sizeof text, "%c %zu %zu\n", fate, run, reaching);
  fates = open("fates", O_WRONLY | O_APPEND);
  if (write(fates, text, length) != length)
    fail("fates");
  close(fates);
}

int main(int argc, char **argv) {
  int index;
  if (argc < 3)
    return 2;
  row_bytes = sizeof(struct row) + strtoul(argv[1], NULL, 10);
  budget_us = strtoll(argv[2], NULL, 10) * 1000;
  load();
  if (LLVMFuzzerInitialize)
    LLVMFuzzerInitialize(&argc, &argv);
  if (argc == 3)
    trace();
  for (index = 3; index < argc; index++)
    try_mutant(index - 3, strtoul(argv[index], NULL, 10),
               atoi(strchr(argv[index], ':') + 1));
  _exit(0);
}
