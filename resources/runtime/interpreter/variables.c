/* Makes a plan's variables when an execution first uses them, and ends them. */

enum {
  BLOCK_MARGIN = 64,
  SMALLEST_UNKEPT_BLOCK = 1 << 20 /* calloc maps these, which beats clearing */
};

static const struct code_variable *declared(uint64_t variable) {
  return NODE(variable, ITEM(machine.plan->variables, variable - 1));
}

static void load_plan(const struct code_plan *plan) {
  const uint64_t count = COUNT(plan->variables) + 1;
  machine.plan = plan;
  machine.slots = map_zeroes(count * sizeof *machine.slots, MAP_PRIVATE);
  machine.used = map_zeroes(count * sizeof *machine.used, MAP_PRIVATE);
  machine.has_run = map_zeroes(plan->tally_count + 1, MAP_PRIVATE);
  fuzz_zeroed(1); /* so that the list of what is held is made before any run */
  fuzz_release_held();
}

/* It stands for a local or static variable, so it starts inside its allocation,
 * where freeing it is an error. */
static void *kept_block(uint64_t size) {
  void *memory = NULL;
  machine.is_keeping = 1;
  if (posix_memalign(&memory, BLOCK_MARGIN, BLOCK_MARGIN + size) != 0)
    abort();
  machine.is_keeping = 0;
  if (__lsan_ignore_object)
    __lsan_ignore_object(memory);
  if (__asan_poison_memory_region)
    __asan_poison_memory_region(memory, BLOCK_MARGIN);
  return memset((char *)memory + BLOCK_MARGIN, 0, size);
}

static void *zeroed_block(struct slot *slot, uint64_t size) {
  if (size >= SMALLEST_UNKEPT_BLOCK)
    return fuzz_zeroed(size);
  if (!slot->block)
    slot->block = kept_block(size);
  return slot->block;
}

static uint64_t streamed_number(const struct code_variable *slice) {
  uint32_t state =
      fuzz_hash(machine.data, machine.size) ^ (uint32_t)fuzz_mix(machine.roll);
  for (uint64_t skipped = 0; skipped < slice->offset; skipped++)
    fuzz_draw(&state);
  const uint64_t first = fuzz_draw(&state);
  return slice->size == sizeof first ? first << 32 | fuzz_draw(&state) : first;
}

static uint64_t number_of(const struct code_variable *slice) {
  const struct code_shape shape = {CLASS_WHOLE, slice->size, 0};
  if (slice->kind == VARIABLE_FRONT_NUMBER)
    return fuzz_read_le(machine.data + slice->offset, slice->size);
  if (slice->kind == VARIABLE_STREAM_NUMBER)
    return narrowed(streamed_number(slice), &shape);
  const uint32_t salt = (uint32_t)slice->salt;
  const uint64_t draw = slice->kind == VARIABLE_TURN_NUMBER
                            ? fuzz_this_turn(salt)
                            : fuzz_salted(salt);
  return narrowed(slice->is_sparse ? fuzz_sparse(draw) : draw, &shape);
}

static void set_bytes(struct slot *slot, const struct code_variable *slice,
                      const void *bytes, size_t count) {
  if (slice->is_terminated)
    bytes = fuzz_text(bytes, count);
  else if (slice->is_copy)
    bytes = fuzz_bytes(bytes, count);
  slot->start = (uintptr_t)bytes;
  slot->length = count;
}

static void cut_slice(struct slot *slot, const struct code_variable *slice) {
  const uint32_t salt = (uint32_t)slice->salt;
  if (slice->kind == VARIABLE_SAMPLE) {
    const uint64_t *text =
        code + ITEM(slice->texts, fuzz_pick(COUNT(slice->texts), salt));
    set_bytes(slot, slice, text + 1, text[0]);
  } else if (slice->kind == VARIABLE_WINDOW) {
    const size_t count = fuzz_window_size(machine.size, slice->size, salt);
    set_bytes(slot, slice, fuzz_window(machine.data, machine.size, count, salt),
              count);
  } else {
    const size_t offset = least_of(slice->offset, machine.size);
    set_bytes(slot, slice, machine.data + offset,
              least_of(slice->size, machine.size - offset));
  }
}

static void make_from_source(struct slot *slot,
                             const struct code_variable *variable) {
  const struct slot *source = variable->source ? use(variable->source) : NULL;
  const void *bytes = source ? POINTER(source->start) : NULL;
  const size_t count = source ? source->length : 0;
  fuzz_rewind(&slot->rest, bytes, count);
  if (variable->kind == VARIABLE_PIECE)
    set_bytes(slot, variable, bytes, 0);
  else if (variable->kind == VARIABLE_FILLED)
    slot->start = (uintptr_t)fuzz_filled(variable->size, bytes, count);
  else if (variable->kind == VARIABLE_PATH)
    slot->start = (uintptr_t)fuzz_file(bytes, count);
  else if (variable->kind == VARIABLE_STREAM)
    slot->start = (uintptr_t)fuzz_stream(bytes, count);
  else if (variable->kind == VARIABLE_DESCRIPTOR)
    slot->start = (uint64_t)fuzz_descriptor(bytes, count);
}

static void make(struct slot *slot, const struct code_variable *variable) {
  switch (variable->kind) {
  case VARIABLE_FRONT_NUMBER:
  case VARIABLE_STREAM_NUMBER:
  case VARIABLE_SALTED_NUMBER:
  case VARIABLE_TURN_NUMBER:
    slot->start = number_of(variable);
    break;
  case VARIABLE_FRONT_BYTES:
  case VARIABLE_WINDOW:
  case VARIABLE_SAMPLE:
    cut_slice(slot, variable);
    break;
  case VARIABLE_BLOCK:
    slot->start =
        (uintptr_t)(variable->is_copy ? fuzz_zeroed(variable->size)
                                      : zeroed_block(slot, variable->size));
    break;
  case VARIABLE_TEXT:
    slot->start = (uintptr_t)memcpy(zeroed_block(slot, variable->size),
                                    code + ITEM(variable->texts, 0) + 1,
                                    variable->size - 1);
    break;
  default:
    make_from_source(slot, variable);
  }
}

static struct slot *use(uint64_t variable) {
  struct slot *slot = &machine.slots[variable];
  if (slot->execution == machine.execution)
    return slot;
  const struct code_variable *declaration = declared(variable);
  slot->created = 0;
  make(slot, declaration);
  if (declaration->kind == VARIABLE_TURN_NUMBER) /* it is drawn at each use */
    return slot;
  slot->execution = machine.execution;
  machine.used[machine.used_count++] = variable;
  run_steps(declaration->setup);
  return slot;
}

static void destroy(uint64_t variable) {
  struct slot *slot = use(variable);
  const uint64_t destructor = declared(variable)->destructor;
  void *object = POINTER(slot->start);
  const int was_created = slot->created != 0;
  slot->created = 0;
  if (was_created && destructor)
    assay_thunks[destructor].run(&object, NULL);
}

/* Blocks are cleared now, not when next used, so that they hide no leak. */
static void end_variables(void) {
  for (uint64_t index = machine.used_count; index > 0; index--)
    destroy(machine.used[index - 1]);
  for (uint64_t index = 0; index < machine.used_count; index++) {
    const struct code_variable *variable = declared(machine.used[index]);
    const struct slot *slot = &machine.slots[machine.used[index]];
    if (variable->owns)
      free(*(void **)POINTER(slot->start));
  }
  fuzz_release_held();
  while (machine.used_count > 0) {
    const uint64_t variable = machine.used[--machine.used_count];
    const struct slot *slot = &machine.slots[variable];
    if (slot->block && declared(variable)->kind == VARIABLE_BLOCK)
      memset(slot->block, 0, declared(variable)->size);
    if (slot->spare)
      memset(slot->spare, 0, declared(variable)->size);
  }
}
