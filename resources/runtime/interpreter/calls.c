/* Makes a call into the library, through its thunk. */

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

  long double cells[MOST_ARGUMENTS];
  void *arguments[MOST_ARGUMENTS];
  for (uint64_t index = 0; index < count; index++) {
    const struct code_argument *argument =
        NODE(argument, ITEM(step->list, index));
    const uint64_t word = evaluate(argument->value);
    arguments[index] = POINTER(word);
    if (argument->shape.type_class != CLASS_RECORD)
      store(arguments[index] = &cells[index], &argument->shape, word);
  }
  for (uint64_t index = 0; index < COUNT(step->cleared); index++) {
    const uint64_t variable = ITEM(step->cleared, index);
    memset(POINTER(use(variable)->start), 0, declared(variable)->size);
  }
  run_steps(step->before);

  const struct slot *result = step->variable ? use(step->variable) : NULL;
  if (step->constructs && result->created)
    replace_object(step, arguments);
  else
    assay_thunks[step->thunk].run(arguments,
                                  result ? POINTER(result->start) : NULL);
  note_descriptors();
}
