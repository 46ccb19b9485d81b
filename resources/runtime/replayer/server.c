/* The fork server: it starts the target once, and forks for each input. It uses
 * no heap between runs, so each child starts from the same memory. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

/* A program under test has its own main renamed with -Dmain=NAME. */
#undef main

/* It skips the handlers of pthread_atfork. AddressSanitizer's touch a thousand
 * pages, which is most of what a run would cost. */
__attribute__((weak)) pid_t _Fork(void);
__attribute__((weak)) void __sanitizer_print_stack_trace(void);

enum {
  REQUESTS = 200, /* descriptors that are out of the target's way */
  REPLIES,
  INPUT,
  ERRORS,
  CHILD_ENDED,
  TICK_MILLISECONDS = 10,
  REPORT_MICROSECONDS = 5000000,
  KEPT_START = 1 << 16, /* of a flood on standard error */
  KEPT_END = 1 << 18
};

static const char initialise_each[] = "ASSAY_INITIALISE_EACH_RUN";
static char buffer[sizeof(struct replay_reply) + KEPT_START + KEPT_END];
static sigset_t targets_signals;

static void move_descriptor(int from, int to) {
  if (from < 0 || dup2(from, to) < 0) {
    perror("The fork server cannot start");
    _exit(2);
  }
  close(from);
}

static void receive(void *bytes, size_t size) {
  for (char *at = bytes; size > 0;) {
    const ssize_t got = read(REQUESTS, at, size);
    if (got == 0 || (got < 0 && errno != EINTR))
      _exit(0);
    at += got > 0 ? got : 0;
    size -= got > 0 ? (size_t)got : 0;
  }
}

static void put(int file, const char *bytes, size_t size) {
  while (size > 0) {
    const ssize_t sent = write(file, bytes, size);
    if (sent < 0 && errno != EINTR)
      _exit(2);
    bytes += sent > 0 ? sent : 0;
    size -= sent > 0 ? (size_t)sent : 0;
  }
}

static void receive_input(void) {
  lseek(INPUT, 0, SEEK_SET);
  for (size_t left = request.input_size; left > 0;) {
    const size_t size = left < KEPT_START ? left : KEPT_START;
    receive(buffer, size);
    put(INPUT, buffer, size);
    left -= size;
  }
}

static int64_t microseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

static const char *text_of(const char *path) {
  static char text[4096];
  const int file = open(path, O_RDONLY);
  const ssize_t size = read(file, text, sizeof text - 1);
  close(file);
  text[size > 0 ? size : 0] = '\0';
  return text;
}

static int uses_too_much_memory(pid_t child) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/statm", child);
  const char *resident = strchr(text_of(path), ' ');
  return request.resident_mb != 0 && resident &&
         atoll(resident) * getpagesize() >> 20 >= request.resident_mb;
}

static int has_threads(void) {
  const char *count = strstr(text_of("/proc/self/status"), "Threads:");
  return count && atoi(count + strlen("Threads:")) > 1;
}

static void drop_middle_of_errors(void) {
  const off_t size = lseek(ERRORS, 0, SEEK_END);
  if (size > KEPT_START + KEPT_END)
    fallocate(ERRORS, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, KEPT_START,
              size - KEPT_START - KEPT_END);
}

/* Reads what is kept of the run's standard error, and empties the file. */
static uint32_t take_errors(char *into) {
  const off_t size = lseek(ERRORS, 0, SEEK_END);
  if (size <= 0)
    return 0;
  const off_t rest =
      size - KEPT_END > KEPT_START ? size - KEPT_END : KEPT_START;
  const ssize_t start = pread(ERRORS, into, KEPT_START, 0);
  const ssize_t end =
      size > KEPT_START ? pread(ERRORS, into + KEPT_START, KEPT_END, rest) : 0;
  return ftruncate(ERRORS, 0) == 0 && start > 0 && end >= 0
             ? (uint32_t)(start + end)
             : 0;
}

/* A child that is printing a report, or looking for leaks, is given time. */
static void enforce_limits(pid_t child, int64_t elapsed, int64_t *kill_at) {
  const int is_late = elapsed / 1000 >= request.milliseconds;
  if (*kill_at != 0) {
    if (elapsed > *kill_at)
      kill(child, SIGKILL);
  } else if (*ending != REPLAY_ENDED_EARLY) {
    *kill_at = elapsed + REPORT_MICROSECONDS + request.milliseconds * 1000LL;
  } else if (is_late || uses_too_much_memory(child)) {
    *ending = is_late ? REPLAY_TIMED_OUT : REPLAY_OUT_OF_MEMORY;
    *kill_at = elapsed + REPORT_MICROSECONDS;
    kill(child, LIMIT_SIGNAL);
  }
}

static int await_end(pid_t child, int64_t started) {
  struct pollfd watched[] = {{CHILD_ENDED, POLLIN, 0}, {REQUESTS, POLLIN, 0}};
  int64_t kill_at = 0;
  int status = 0;
  for (;;) {
    struct signalfd_siginfo taken;
    poll(watched, 2, TICK_MILLISECONDS);
    const ssize_t ignored = read(CHILD_ENDED, &taken, sizeof taken);
    (void)ignored;
    const int is_abandoned = watched[1].revents != 0;
    if (is_abandoned)
      kill(child, SIGKILL);
    if (waitpid(child, &status, is_abandoned ? 0 : WNOHANG) != 0)
      return status;
    enforce_limits(child, microseconds() - started, &kill_at);
    drop_middle_of_errors();
  }
}

static int has_children(void) {
  siginfo_t ended;
  return waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* Orphans become the server's children, even those that left the group. */
static int end_orphans(pid_t group) {
  const int had_any = has_children();
  if (had_any && group != 0)
    kill(-group, SIGKILL);
  while (has_children()) {
    const pid_t orphan = atoi(text_of("/proc/thread-self/children"));
    if (orphan <= 0 || kill(orphan, SIGKILL) != 0)
      break;
    waitpid(orphan, NULL, 0);
  }
  return had_any;
}

__attribute__((noreturn)) static void become_child(int initialises) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigprocmask(SIG_SETMASK, &targets_signals, NULL);
  move_descriptor(ERRORS, STDERR_FILENO);
  close(REQUESTS);
  close(REPLIES);
  close(CHILD_ENDED);
  if (initialises)
    initialise_target();
  run_input(INPUT);
}

static void serve_run(int initialises, pid_t (*fork_child)(void)) {
  struct replay_reply reply = {0};
  receive_input();
  *ending = REPLAY_ENDED_EARLY;
  const int64_t started = microseconds();
  const pid_t child = fork_child();
  if (child == 0)
    become_child(initialises);
  if (child < 0) {
    perror("The fork server cannot fork");
    _exit(2);
  }
  const int status = await_end(child, started);
  const int64_t elapsed = microseconds() - started;
  reply.microseconds = elapsed < UINT32_MAX ? (uint32_t)elapsed : UINT32_MAX;
  reply.forked = (uint32_t)end_orphans(child);
  reply.ending = *ending;
  reply.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  reply.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  reply.errors_size = take_errors(buffer + sizeof reply);
  memcpy(buffer, &reply, sizeof reply);
  put(REPLIES, buffer, sizeof reply + reply.errors_size);
}

static void take_standard_streams(void) {
  move_descriptor(dup(STDIN_FILENO), REQUESTS);
  move_descriptor(dup(STDOUT_FILENO), REPLIES);
  move_descriptor(open("/dev/null", O_RDONLY), STDIN_FILENO);
  move_descriptor(open("/dev/null", O_WRONLY), STDOUT_FILENO);
}

/* Threads and children do not follow a fork, so a target whose set-up starts
 * any is started again, and set up in each run. */
static void initialise_once(char **argv) {
  const int had_threads = has_threads();
  initialise_target();
  if (has_threads() == had_threads && !has_children())
    return;
  end_orphans(0);
  setenv(initialise_each, "1", 1);
  execv("/proc/self/exe", argv);
}

static void open_files(void) {
  sigset_t child_ended;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  signal(SIGCHLD, SIG_DFL);
  sigprocmask(SIG_BLOCK, &child_ended, &targets_signals);
  move_descriptor(signalfd(-1, &child_ended, SFD_NONBLOCK), CHILD_ENDED);
  move_descriptor(memfd_create("input", 0), INPUT);
  move_descriptor(memfd_create("errors", 0), ERRORS);
  fcntl(ERRORS, F_SETFL, O_APPEND);
  ending = mmap(NULL, sizeof *ending, PROT_READ | PROT_WRITE,
                MAP_SHARED | MAP_ANONYMOUS, -1, 0);
}

/* Done here, these need not be done in each child: a sanitizer lists the
 * modules for its first stack, and sets up a quarantine for its first free. The
 * block is of an uncommon size, so that it is seldom the neighbour of a
 * target's. */
static void warm_up(void) {
  const int errors = dup(STDERR_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  if (__sanitizer_print_stack_trace)
    __sanitizer_print_stack_trace();
  move_descriptor(errors, STDERR_FILENO);
  void *volatile block = malloc(7500);
  free(block);
  fflush(NULL);
}

int main(int argc, char **argv) {
  const int initialises_each = getenv(initialise_each) != NULL;
  leave_target();
  argument_count = argc;
  arguments = argv;
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (!initialises_each) {
    take_standard_streams();
    initialise_once(argv);
  }
  open_files();
  prepare_reports();
  prepare_runs();
  warm_up();
  pid_t (*const fork_child)(void) = _Fork && !has_threads() ? _Fork : fork;
  put(REPLIES, REPLAY_GREETING, strlen(REPLAY_GREETING));
  for (;;) {
    receive(&request, sizeof request);
    if (request.verb == REPLAY_RUN)
      serve_run(initialises_each, fork_child);
  }
}
