/* A custom mutator library for afl-fuzz. It leaves AFL++'s own mutations on,
 * counts what they change, and brings in the user's mutator and fix-up. */
#include "afl_protocol.h"
#include <sched.h>
#include <sys/file.h>
#include <sys/shm.h>

enum { users_mutants_a_turn = 128 };

static struct counts *counts;
static struct parent parent;
static struct parent newest; /* the latest find, while AFL++ times it */
static const char *entry;    /* the file of the queue that is being fuzzed */
static int in_havoc;
static int mutates, fixes_up, server;
static unsigned seed;
static uint32_t most;

/* It must not write into the maps that AFL++ shares with the target. */
static int start_server(void) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return -1;
  if (fork() == 0) {
    dup2(ends[1], STDIN_FILENO);
    unsetenv("__AFL_SHM_ID");
    unsetenv("__AFL_SHM_FUZZ_ID");
    unsetenv("__AFL_CMPLOG_SHM_ID");
    setenv("__AFL_DEFER_FORKSRV", "1", 1);
    setenv("ASSAY_SERVE_MUTATIONS", "1", 1);
    const char *program = getenv("ASSAY_PROGRAM");
    execl(program, program, (char *)NULL);
    _exit(1);
  }
  close(ends[1]);
  return ends[0];
}

static size_t ask(enum errand errand, uint8_t *data, size_t size,
                  uint8_t *answer) {
  struct header header = {errand, (uint32_t)size, most,
                          (uint32_t)rand_r(&seed)};
  if (!send_packet(server, &header, data) ||
      !read_packet(server, &header, answer)) {
    fputs("assay: the custom mutator or the fix-up has crashed\n", stderr);
    exit(1);
  }
  return header.size;
}

/* afl-fuzz and its target take turns, which is much quicker on one core. Its
 * own search for a free one cannot see out of a sandbox, so trials claim theirs
 * with a lock. With none free, this one floats. */
static void take_core(void) {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0)
    return;
  const int first = sched_getcpu();
  for (int turn = 0; turn < CPU_SETSIZE && first >= 0; ++turn) {
    const int core = (first + turn) % CPU_SETSIZE;
    if (!CPU_ISSET(core, &cores))
      continue;
    char name[64];
    snprintf(name, sizeof name, "/sys/devices/system/cpu/cpu%d", core);
    const int claim = open(name, O_RDONLY | O_CLOEXEC);
    if (flock(claim, LOCK_EX | LOCK_NB) == 0) {
      CPU_ZERO(&cores);
      CPU_SET(core, &cores);
      sched_setaffinity(0, sizeof cores, &cores);
      return;
    }
    close(claim);
  }
}

/* A killed afl-fuzz would leave its shared memory behind for good. Linux keeps
 * a removed segment, and lets others attach it, while it is in use. */
static void release_shared_memory_at_exit(void) {
  const char *names[] = {"__AFL_SHM_ID", "__AFL_SHM_FUZZ_ID",
                         "__AFL_CMPLOG_SHM_ID"};
  for (size_t at = 0; at < sizeof names / sizeof *names; ++at) {
    const char *id = getenv(names[at]);
    if (id && *id >= '0' && *id <= '9')
      shmctl(atoi(id), IPC_RMID, NULL);
  }
}

static void load(struct parent *into, const char *name) {
  const int file = open(name, O_RDONLY | O_CLOEXEC);
  struct stat status;
  resize(into, fstat(file, &status) == 0 ? (size_t)status.st_size : 0);
  if (read(file, into->bytes, into->size) != (ssize_t)into->size)
    into->size = 0;
  close(file);
}

/* AFL++ also runs its seeds, repeats each find, and tries to trim an entry.
 * Before its havoc stage only a trimmed input changes in length. */
static int is_generated(const uint8_t *data, size_t size) {
  if (!entry)
    return 0;
  if (size == newest.size && memcmp(data, newest.bytes, size) == 0)
    return 0;
  newest.size = 0;
  if (!in_havoc && size != parent.size)
    load(&parent, entry);
  return in_havoc || size == parent.size;
}

void *afl_custom_init(void *afl, unsigned first_seed) {
  (void)afl;
  if (setting("ASSAY_TAKE_CORE"))
    take_core();
  seed = first_seed;
  const long long length = setting("ASSAY_MAX_LENGTH");
  most = length > 0 && length < largest_input ? length : largest_input;
  mutates = (int)setting("ASSAY_MUTATES");
  fixes_up = (int)setting("ASSAY_FIXES_UP");
  if (mutates || fixes_up)
    server = start_server();
  counts = map_counts();
  counts->is_generated = 0;
  return counts;
}

void afl_custom_deinit(void *state) { (void)state; }

uint8_t afl_custom_queue_get(void *state, const char *file) {
  (void)state;
  if (!entry)
    release_shared_memory_at_exit();
  note_resident_bytes(&counts->fuzzer_bytes);
  entry = file;
  parent.size = 0;
  in_havoc = 0;
  return 1;
}

uint8_t afl_custom_queue_new_entry(void *state, const char *file,
                                   const char *from) {
  (void)state;
  if (from)
    load(&newest, file);
  return 0;
}

/* It is called just before havoc, with the entry as trimmed or spliced. */
uint32_t afl_custom_fuzz_count(void *state, const uint8_t *data, size_t size) {
  (void)state;
  resize(&parent, size);
  memcpy(parent.bytes, data, size);
  in_havoc = 1;
  return mutates ? users_mutants_a_turn : 0;
}

size_t afl_custom_fuzz(void *state, uint8_t *data, size_t size, uint8_t **out,
                       uint8_t *other, size_t other_size, size_t largest) {
  (void)state, (void)other, (void)other_size, (void)largest;
  static uint8_t mutant[largest_input];
  *out = mutant;
  return ask(errand_mutate, data, size, mutant);
}

/* AFL++ saves an input as this leaves it, but not a trimmed one, which is why
 * that gets no fix-up. */
size_t afl_custom_post_process(void *state, uint8_t *data, size_t size,
                               uint8_t **out) {
  (void)state;
  static uint8_t fixed[largest_input];
  *out = data;
  if (!is_generated(data, size))
    return size;
  count_generated(counts, mutated_bytes(parent.bytes, parent.size, data, size));
  const size_t fixed_size =
      fixes_up ? ask(errand_fix_up, data, size, fixed) : 0;
  if (fixed_size == 0)
    return size;
  *out = fixed;
  return fixed_size;
}
