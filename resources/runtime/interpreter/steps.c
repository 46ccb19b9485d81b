/* Runs the steps of a plan. */

enum flow { GO_ON, LEAVE_LOOP, LEAVE_HARNESS };

/* An optional step whose time is running. One that an error abandons is closed
 * by the attempt around it. */
static struct timing {
  uint64_t tally, since;
} timings[MOST_DEPTH];
static int timing_count;

struct attempt {
  const struct code_step *step;

  uint64_t catches_entered;
  int flow, was_caught;
};

static void close_timings(int left_open) {
  for (; timing_count > left_open; timing_count--) {
    const struct timing *last = &timings[timing_count - 1];
    machine.tallies[last->tally].time +=
        nanoseconds(CLOCK_THREAD_CPUTIME_ID) - last->since;
  }
}

static void count_run(const struct code_step *step) {
  if (machine.tallies)
    machine.tallies[step->tally].runs++;
}

static void count_success(const struct code_step *step) {
  if (!machine.tallies)
    return;
  struct code_tally *tally = &machine.tallies[step->tally];
  tally->successes += step->kind == STEP_CALL;
  if (machine.run < TALLIED_RUNS)
    tally->succeeded_in[machine.run / 64] |= UINT64_C(1) << machine.run % 64;
}

static void set(const struct code_step *step, uint64_t word) {
  store(POINTER(use(step->variable)->start), &step->shape, word);
}

static int run_optional(const struct code_step *step) {
  if (!evaluate(step->value))
    return run_steps(step->otherwise);
  count_run(step);
  count_success(step);
  const int were_open = timing_count;
  if (machine.tallies)
    timings[timing_count++] =
        (struct timing){step->tally, nanoseconds(CLOCK_THREAD_CPUTIME_ID)};
  const int flow = run_steps(step->body);
  close_timings(were_open);
  return flow;
}

static int run_loop(const struct code_step *step) {
  uint64_t turns = step->value ? evaluate(step->value) : step->count;
  turns =
      step->is_signed && (int64_t)turns < 0 ? 0 : least_of(turns, step->count);
  for (uint64_t turn = 0; turn < turns; turn++) {
    fuzz_turns++;
    set(step, turn);
    const int flow = run_steps(step->body);
    if (flow != GO_ON)
      return flow == LEAVE_LOOP ? GO_ON : flow;
  }
  return GO_ON;
}

/* Each thunk that catches calls this again from inside its `try`. */
void assay_resume(void **opaque) {
  struct attempt *attempt = (struct attempt *)opaque;
  const uint64_t catches = attempt->step->list;
  if (attempt->catches_entered < COUNT(catches))
    assay_thunks[ITEM(catches, attempt->catches_entered++)].run(
        opaque, &attempt->was_caught);
  else
    attempt->flow = run_steps(attempt->step->body);
}

__attribute__((noinline)) static int run_attempt(const struct code_step *step) {
  struct attempt attempt = {.step = step};
  const int were_open = timing_count;
  const int outer_attempts = fuzz_depth;
  void *theirs = step->value ? POINTER(evaluate(step->value)) : NULL;
  set(step, 0);
  if (setjmp(*fuzz_enter(theirs)) == 0)
    assay_resume((void **)&attempt);
  else
    attempt.was_caught = 1;
  fuzz_unwind(outer_attempts);
  close_timings(were_open);
  set(step, (uint64_t)attempt.was_caught);
  return attempt.was_caught ? GO_ON : attempt.flow;
}

static void advance(const struct code_step *step) {
  const size_t wanted = evaluate(step->value);
  struct slot *piece = use(step->target);
  const uint8_t *start = piece->rest.next;
  set_bytes(piece, declared(step->target), start,
            fuzz_skip(&piece->rest, wanted));
  set(step, piece->rest.left == 0);
}

static void set_field(const struct code_step *step) {
  uint64_t word = evaluate(step->value);
  void *arguments[] = {POINTER(evaluate(step->target)), &word};
  assay_thunks[step->thunk].run(arguments, NULL);
}

static void let_go(uint64_t variable) {
  const uint64_t file = use(variable)->start;
  fuzz_let_go(declared(variable)->kind == VARIABLE_DESCRIPTOR
                  ? FUZZ_DESCRIPTOR(file)
                  : POINTER(file));
}

static int act(const struct code_step *step) {
  switch (step->kind) {
  case STEP_CALL:
    make_call(step);
    run_steps(step->body);
    if (machine.tallies && evaluate(step->success))
      count_success(step);
    break;
  case STEP_STORE:
    set(step, evaluate(step->value));
    run_steps(step->body);
    break;
  case STEP_SET_FIELD:
    set_field(step);
    break;
  case STEP_MARK:
    use(step->variable)->created = evaluate(step->value);
    break;
  case STEP_ADVANCE:
    advance(step);
    break;
  case STEP_LET_GO:
    let_go(step->variable);
    break;
  case STEP_DESTROY:
    destroy(step->variable);
    break;
  case STEP_CHOICE:
    return run_steps(evaluate(step->value) ? step->body : step->otherwise);
  case STEP_LOOP:
    return run_loop(step);
  case STEP_ATTEMPT:
    return run_attempt(step);
  default:
    return step->kind == STEP_LEAVE_LOOP ? LEAVE_LOOP : LEAVE_HARNESS;
  }
  return GO_ON;
}

static int run_step(const struct code_step *step) {
  if (step->is_optional)
    return run_optional(step);
  if ((step->guard && !evaluate(step->guard)) ||
      (step->once && machine.has_run[step->tally]))
    return GO_ON;
  if (step->tally) {
    machine.has_run[step->tally] = 1;
    *machine.step = step->tally;
    count_run(step);
    if (step->kind != STEP_CALL)
      count_success(step);
  }
  return act(step);
}

static int run_steps(uint64_t list) {
  int flow = GO_ON;
  for (uint64_t index = 0; flow == GO_ON && index < COUNT(list); index++)
    flow = run_step(NODE(step, ITEM(list, index)));
  return flow;
}

static void execute(const uint8_t *data, size_t size, uint32_t roll) {
  const struct code_plan *plan = machine.plan;
  if (size < plan->least_size || (plan->most_size && size > plan->most_size))
    return;
  machine.execution++;
  machine.data = data;
  machine.size = size;
  machine.roll = roll;
  fuzz_start(data, size);
  fuzz_seed ^= fuzz_mix(roll); /* which is 0 for roll 0 */
  run_steps(plan->body);
  *machine.step = 0;
  end_variables();
}
