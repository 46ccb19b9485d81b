/* Works out the values of a plan. */

static uint64_t order_of(uint64_t left, uint64_t right,
                         const struct code_shape *shape) {
  if (shape->type_class == CLASS_REAL) {
    if (real_of(left) == real_of(right))
      return ORDER_EQUAL;
    if (real_of(left) < real_of(right))
      return ORDER_LESS;
    return real_of(left) > real_of(right) ? ORDER_GREATER : ORDER_NONE;
  }
  if (left == right)
    return ORDER_EQUAL;
  const int is_less =
      shape->is_signed ? (int64_t)left < (int64_t)right : left < right;
  return is_less ? ORDER_LESS : ORDER_GREATER;
}

static uint64_t flags_of(uint64_t bits, uint64_t list) {
  uint64_t mask = 0;
  for (uint64_t index = 0; index < COUNT(list); index++)
    mask |= bits >> index & 1 ? evaluate(ITEM(list, index)) : 0;
  return mask;
}

static uint64_t all_hold(uint64_t list) {
  for (uint64_t index = 0; index < COUNT(list); index++) {
    if (!evaluate(ITEM(list, index)))
      return 0;
  }
  return 1;
}

static uint64_t through_thunk(uint64_t thunk, uint64_t operand) {
  void *argument = POINTER(operand);
  uint64_t result = 0;
  assay_thunks[thunk].run(&argument, &result);
  return result;
}

static uint64_t evaluate(uint64_t index) {
  const struct code_value *value = NODE(value, index);
  const uint64_t operand = value->operand ? evaluate(value->operand) : 0;
  switch (value->kind) {
  case VALUE_START:
    return use(value->variable)->start;
  case VALUE_LENGTH:
    return use(value->variable)->length;
  case VALUE_END:
    return use(value->variable)->start + use(value->variable)->length;
  case VALUE_CREATED:
    return use(value->variable)->created;
  case VALUE_LOAD:
    return load(POINTER(operand), &value->shape);
  case VALUE_THUNK:
    return through_thunk(value->number, operand);
  case VALUE_ONE_OF:
    return evaluate(ITEM(value->list, operand % COUNT(value->list)));
  case VALUE_FLAGS:
    return flags_of(operand, value->list);
  case VALUE_BOUNDED:
    return (value->count ? operand % value->count : operand) + value->number;
  case VALUE_TO_REAL:
    return assay_bits(value->shape.is_signed ? (double)(int64_t)operand
                                             : (double)operand);
  case VALUE_TO_WHOLE:
    return real_of(operand) < 0 ? (uint64_t)(int64_t)real_of(operand)
                                : (uint64_t)real_of(operand);
  case VALUE_NARROWED:
    return narrowed(operand, &value->shape);
  case VALUE_ALL:
    return all_hold(value->list);
  case VALUE_COMPARISON:
    return (order_of(evaluate(ITEM(value->list, 0)),
                     evaluate(ITEM(value->list, 1)), &value->shape) &
            value->number) != 0;
  case VALUE_SOMETIMES:
    return fuzz_one_in((uint32_t)value->count, (uint32_t)value->number);
  default:
    return value->number;
  }
}
