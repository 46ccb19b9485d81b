/* Does the work of every stub, for the trampolines that the library calls. */

struct invocation {
  const struct code_stub *stub;
  void **arguments;
};

static const struct code_parameter *parameter_of(const struct invocation *call,
                                                 uint64_t number) {
  return NODE(parameter, ITEM(call->stub->parameters, number - 1));
}

static void *pointer_in(const struct invocation *call, uint64_t number) {
  return *(void **)call->arguments[number - 1];
}

static uint64_t number_in(const struct invocation *call, uint64_t number) {
  const struct code_parameter *parameter = parameter_of(call, number);
  const void *place = parameter->is_indirect ? pointer_in(call, number)
                                             : call->arguments[number - 1];
  return place ? load(place, &parameter->shape) : 0;
}

static size_t product_of_factors(const struct invocation *call) {
  size_t product = 1;
  for (uint64_t index = 0; index < COUNT(call->stub->factors); index++)
    product *= number_in(call, ITEM(call->stub->factors, index));
  return product;
}

/* The sanitizer checks what memcpy reads, though not this file's own reads. */
static void look(const char *bytes, size_t count) {
  static void *(*volatile copy)(void *, const void *, size_t) = memcpy;
  char seen[1024];
  for (size_t done = 0; done < count; done += sizeof seen)
    copy(seen, bytes + done, least_of(count - done, sizeof seen));
}

/* A negative one is none. */
static uint64_t count_in(const struct invocation *call, uint64_t number) {
  const uint64_t count = number_in(call, number);
  return parameter_of(call, number)->shape.is_signed && (int64_t)count < 0
             ? 0
             : count;
}

/* Gives the last length that it was shown. */
static uint64_t observe(const struct invocation *call) {
  uint64_t shown = 0;
  for (uint64_t index = 0; index < COUNT(call->stub->buffers); index++) {
    const struct code_buffer *buffer =
        NODE(buffer, ITEM(call->stub->buffers, index));
    const char *bytes = pointer_in(call, buffer->pointer);
    if (buffer->length)
      shown = number_in(call, buffer->length);
    if (bytes)
      look(bytes, buffer->length
                      ? count_in(call, buffer->length) * buffer->element_size
                      : strlen(bytes) + 1);
  }
  return shown;
}

static uint64_t supply(const struct invocation *call) {
  const struct code_stub *stub = call->stub;
  const struct code_buffer *buffer = NODE(buffer, ITEM(stub->buffers, 0));
  char *bytes = pointer_in(call, buffer->pointer);
  const size_t wanted = count_in(call, buffer->length) * buffer->element_size;
  const size_t count = fuzz_supply(&use(stub->cursor)->rest, bytes, wanted);
  if (count < wanted && stub->may_jump) {
    memset(bytes + count, 0, wanted - count);
    fuzz_escape();
  }
  return count / buffer->element_size;
}

/* Gives the memory or the count that the stub has to report. */
static uint64_t serve(const struct invocation *call) {
  switch (call->stub->kind) {
  case STUB_OBSERVE:
    return observe(call);
  case STUB_SUPPLY:
    return supply(call);
  case STUB_ALLOCATE:
    return (uintptr_t)calloc(1, product_of_factors(call));
  case STUB_REALLOCATE:
    return (uintptr_t)realloc(pointer_in(call, call->stub->memory),
                              product_of_factors(call));
  case STUB_RELEASE:
    free(pointer_in(call, call->stub->memory));
    return 0;
  default:
    fuzz_escape();
    abort(); /* it must not return, and has nowhere to go */
  }
}

void assay_stub(unsigned trampoline, void **arguments, void *result) {
  struct invocation call = {NULL, arguments};
  for (uint64_t index = 0; !call.stub || call.stub->trampoline != trampoline;
       index++)
    call.stub = NODE(stub, ITEM(machine.plan->stubs, index));
  const struct code_stub *stub = call.stub;
  const uint64_t made = serve(&call);
  if (stub->count_through && pointer_in(&call, stub->count_through))
    store(pointer_in(&call, stub->count_through),
          &parameter_of(&call, stub->count_through)->shape, made);
  if (stub->result.size > 0)
    store(result, &stub->result,
          stub->returns ? evaluate(stub->returns) : made);
}
