/* Makes a call into the library, through its thunk. */

static void keep_tapped(const void *bytes, size_t size) {
  struct tapped *tapped = machine.tapped;
  if (size == 0 || size > LONGEST_TAPPED || tapped->count == MOST_TAPPED)
    return;
  for (uint64_t index = 0; index < tapped->count; index++) {
    if (tapped->items[index].size == size &&
        !memcmp(tapped->items[index].bytes, bytes, size))
      return;
  }
  memcpy(tapped->items[tapped->count].bytes, bytes, size);
  tapped->items[tapped->count++].size = size;
}

static void tap(uint64_t buffers, const uint64_t *words) {
  for (uint64_t index = 0; index < COUNT(buffers); index++) {
    const struct code_buffer *buffer = NODE(buffer, ITEM(buffers, index));
    const char *bytes = POINTER(words[buffer->pointer - 1]);
    if (bytes)
      keep_tapped(bytes, buffer->length
                             ? words[buffer->length - 1] * buffer->element_size
                             : strlen(bytes));
  }
}

/* The old object may be an argument, so it lives until the call has returned.
 */
static void replace_object(const struct code_step *step, void **arguments) {
  struct slot *slot = use(step->variable);
  if (!slot->spare)
    slot->spare = kept_block(declared(step->variable)->size);
  void *fresh = slot->spare;
  assay_thunks[step->thunk].run(arguments, fresh);
  destroy(step->variable);
  slot->spare = slot->block;
  slot->block = fresh;
  slot->start = (uintptr_t)fresh;
}

static void make_call(const struct code_step *step) {
  const uint64_t count = COUNT(step->list);
  uint64_t words[MOST_ARGUMENTS];
  long double cells[MOST_ARGUMENTS];
  void *arguments[MOST_ARGUMENTS];
  for (uint64_t index = 0; index < count; index++) {
    const struct code_argument *argument =
        NODE(argument, ITEM(step->list, index));
    words[index] = evaluate(argument->value);
    arguments[index] = POINTER(words[index]);
    if (argument->shape.type_class != CLASS_RECORD)
      store(arguments[index] = &cells[index], &argument->shape, words[index]);
  }
  for (uint64_t index = 0; index < COUNT(step->cleared); index++) {
    const uint64_t variable = ITEM(step->cleared, index);
    memset(POINTER(use(variable)->start), 0, declared(variable)->size);
  }
  if (machine.tapped)
    tap(step->taps, words);

  const struct slot *result = step->variable ? use(step->variable) : NULL;
  if (step->constructs && result->created)
    replace_object(step, arguments);
  else
    assay_thunks[step->thunk].run(arguments,
                                  result ? POINTER(result->start) : NULL);
  note_descriptors();
}
