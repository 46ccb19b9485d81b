/* Tries candidates, each in a child process, and in another after each mishap.
 * Nothing of the library runs in the parent, so every child starts alike. */

extern uint8_t __start___sancov_cntrs[] WEAK;
extern uint8_t __stop___sancov_cntrs[] WEAK;

/* Shared with the children. */
struct progress {
  volatile uint64_t next_run, step, is_done;
  uint64_t time, clean_runs, finder_count;
};

struct trial {
  const struct code_candidate *candidate;
  uint64_t inputs;
  int reports;
  struct progress *progress;
  struct code_tally *tallies;
  struct code_mishap *mishaps;
  uint64_t mishap_count;
  uint64_t *finders;

  uint8_t *seen; /* for each edge */
};

static size_t edge_count(void) {
  return (size_t)(__stop___sancov_cntrs - __start___sancov_cntrs);
}

/* Whether any was new. The counters are not cleared: an edge that is set but
 * was not yet seen can only be the last run's. */
static int collect_edges(uint8_t *seen) {
  const size_t count = edge_count();
  const uint8_t *counters = __start___sancov_cntrs;
  uint8_t any = 0;
  for (size_t edge = 0; edge < count; edge++)
    any |= counters[edge] & ~seen[edge];
  for (size_t edge = 0; any && edge < count; edge++)
    seen[edge] |= counters[edge] ? 0xff : 0;
  return any != 0;
}

static void silence_library(void) {
  const int nowhere = open("/dev/null", O_RDWR);
  for (int descriptor = 0; descriptor <= 2; descriptor++)
    dup2(nowhere, descriptor);
  close(nowhere);
}

static void run_in_child(const struct trial *trial) {
  const struct code_candidate *candidate = trial->candidate;
  struct progress *progress = trial->progress;
  load_plan(NODE(plan, candidate->plan));
  machine.tallies = trial->tallies;

  machine.step = &progress->step;
  silence_library();
  start_watching(candidate, trial->reports);

  const uint64_t before = progress->time - nanoseconds(CLOCK_THREAD_CPUTIME_ID);
  while (progress->next_run < COUNT(candidate->runs) &&
         progress->time < candidate->time) {
    const uint64_t run = ITEM(candidate->runs, progress->next_run);
    const uint64_t *input = code + ITEM(trial->inputs, (uint32_t)run);
    machine.run = progress->next_run;
    run_checked((const uint8_t *)(input + 1), input[0], (uint32_t)(run >> 32));
    if (collect_edges(trial->seen))
      trial->finders[progress->finder_count++] = progress->next_run;
    progress->clean_runs++;
    progress->next_run++;
    progress->time = before + nanoseconds(CLOCK_THREAD_CPUTIME_ID);
  }
  progress->is_done = 1;
  _exit(0);
}

static sigset_t child_signal(void) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCHLD);
  return set;
}

/* The child times its own work. This is for one that sleeps, or is stuck. */
static int wait_for(pid_t child, const struct trial *trial,
                    struct rusage *usage) {
  const uint64_t patience = 4 * trial->candidate->time_each + 1000000000;
  const struct timespec pause = {0, 100000000};
  const sigset_t ended = child_signal();
  uint64_t run = trial->progress->next_run;
  uint64_t since = nanoseconds(CLOCK_MONOTONIC);
  int status = 0;
  while (wait4(child, &status, WNOHANG, usage) == 0) {
    const uint64_t now = nanoseconds(CLOCK_MONOTONIC);
    if (run != trial->progress->next_run) {
      run = trial->progress->next_run;
      since = now;
    } else if (now - since > patience) {
      kill(child, now - since > 3 * patience ? SIGKILL : SIGALRM);
    }
    sigtimedwait(&ended, NULL, &pause);
  }
  return status;
}

static uint64_t time_in(const struct rusage *usage) {
  return (uint64_t)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) *
             1000000000 +
         (uint64_t)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec) * 1000;
}

static void run_until_mishap(struct trial *trial) {
  struct progress *progress = trial->progress;
  const uint64_t time_before = progress->time;
  const off_t report_start = lseek(trial->reports, 0, SEEK_END);
  const sigset_t ended = child_signal();
  sigprocmask(SIG_BLOCK, &ended, NULL);
  const pid_t child = fork();
  if (child < 0) {
    perror("fork");
    _exit(2);
  }
  if (child == 0) {
    sigprocmask(SIG_UNBLOCK, &ended, NULL);
    run_in_child(trial);
  }

  struct rusage usage = {0};
  const int status = wait_for(child, trial, &usage);
  if (progress->is_done)
    return;
  trial->mishaps[trial->mishap_count++] = (struct code_mishap){
      progress->next_run++, progress->step, (uint64_t)report_start,
      (uint64_t)lseek(trial->reports, 0, SEEK_END),
      WIFSIGNALED(status) ? (uint64_t)WTERMSIG(status) : 0};
  progress->time = time_before + time_in(&usage);
}

/* Flushed at once, or a child that exits would write it again. */
static void write_outcome(const struct trial *trial, FILE *file) {
  const struct progress *progress = trial->progress;
  struct code_outcome outcome = {
      .runs = progress->clean_runs,
      .time = progress->time,
      .finder_count = progress->finder_count,
      .tally_count = NODE(plan, trial->candidate->plan)->tally_count,
      .mishap_count = trial->mishap_count};
  for (size_t edge = 0; edge < edge_count(); edge++)
    outcome.edge_count += trial->seen[edge] != 0;
  fwrite(&outcome, sizeof outcome, 1, file);
  for (uint64_t edge = 0; edge < edge_count(); edge++) {
    if (trial->seen[edge])
      fwrite_unlocked(&edge, sizeof edge, 1, file);
  }
  fwrite(trial->finders, sizeof *trial->finders, outcome.finder_count, file);
  fwrite(trial->mishaps, sizeof *trial->mishaps, outcome.mishap_count, file);
  fwrite(trial->tallies + 1, sizeof *trial->tallies, outcome.tally_count, file);
  fflush(file);
}

static void try_candidate(struct trial trial, FILE *outcomes) {
  const struct code_candidate *candidate = trial.candidate;
  const uint64_t runs = COUNT(candidate->runs);
  const uint64_t tallies = NODE(plan, candidate->plan)->tally_count + 1;
  const size_t size = sizeof *trial.progress + tallies * sizeof *trial.tallies +
                      runs * (sizeof *trial.mishaps + sizeof *trial.finders) +
                      edge_count();
  trial.progress = map_zeroes(size, MAP_SHARED);
  trial.tallies = (struct code_tally *)(trial.progress + 1);
  trial.mishaps = (struct code_mishap *)(trial.tallies + tallies);
  trial.finders = (uint64_t *)(trial.mishaps + runs);
  trial.seen = (uint8_t *)(trial.finders + runs);

  while (trial.progress->next_run < runs &&
         trial.progress->time < candidate->time &&
         trial.mishap_count < candidate->most_mishaps)
    run_until_mishap(&trial);
  write_outcome(&trial, outcomes);
  munmap(trial.progress, size + 1);
}

static int try_batch(const struct code_batch *batch) {
  FILE *outcomes = fopen("outcomes", "wb");
  struct trial trial = {
      .inputs = batch->inputs,

      .reports = open("reports", O_WRONLY | O_CREAT | O_APPEND, 0600)};
  if (!outcomes || trial.reports < 0)
    return 0;
  if (edge_count() > 0) /* static constructors have run */
    memset(__start___sancov_cntrs, 0, edge_count());
  for (uint64_t index = 0; index < COUNT(batch->candidates); index++) {
    trial.candidate = NODE(candidate, ITEM(batch->candidates, index));
    try_candidate(trial, outcomes);
  }
  return !ferror(outcomes) && fclose(outcomes) == 0;
}
