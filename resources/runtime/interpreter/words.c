/* Moves values between words and memory of any scalar type. The machine is
 * little-endian. */

char assay_nothing;

uint64_t assay_bits(double real) {
  uint64_t bits;
  memcpy(&bits, &real, sizeof bits);
  return bits;
}

static double real_of(uint64_t bits) {
  double real;
  memcpy(&real, &bits, sizeof real);
  return real;
}

static uint64_t narrowed(uint64_t word, const struct code_shape *shape) {
  if (shape->type_class == CLASS_BOOL)
    return word != 0;
  if (shape->size >= sizeof word)
    return word;
  const unsigned spare = 64 - 8 * (unsigned)shape->size;
  return shape->is_signed ? (uint64_t)((int64_t)(word << spare) >> spare)
                          : word << spare >> spare;
}

static uint64_t load(const void *from, const struct code_shape *shape) {
  if (shape->type_class == CLASS_REAL)
    return assay_bits(shape->size == sizeof(float) ? *(const float *)from
                      : shape->size == sizeof(double)
                          ? *(const double *)from
                          : *(const long double *)from);
  switch (shape->size) {
  case 1:
    return narrowed(*(const uint8_t *)from, shape);
  case 2:
    return narrowed(*(const uint16_t *)from, shape);
  case 4:
    return narrowed(*(const uint32_t *)from, shape);
  default:
    return *(const uint64_t *)from;
  }
}

static void store_real(void *to, uint64_t size, double real) {
  if (size == sizeof(float))
    *(float *)to = (float)real;
  else if (size == sizeof(double))
    *(double *)to = real;
  else
    *(long double *)to = real;
}

static void store(void *to, const struct code_shape *shape, uint64_t word) {
  if (shape->type_class == CLASS_REAL)
    store_real(to, shape->size, real_of(word));
  else if (shape->size == 1)
    *(uint8_t *)to = (uint8_t)narrowed(word, shape);
  else if (shape->size == 2)
    *(uint16_t *)to = (uint16_t)word;
  else if (shape->size == 4)
    *(uint32_t *)to = (uint32_t)word;
  else
    *(uint64_t *)to = word;
  if (shape->type_class == CLASS_WHOLE && shape->size > sizeof word)
    ((int64_t *)to)[1] = shape->is_signed ? (int64_t)word >> 63 : 0;
}

/* `type_class` is that of __builtin_classify_type. */
void assay_describe(void *shape, int type_class, size_t size, int is_signed) {
  enum code_class ours = type_class > 8 ? CLASS_RECORD : CLASS_POINTER;
  if (type_class >= 1 && type_class <= 4)
    ours = type_class == 4 ? CLASS_BOOL : CLASS_WHOLE;
  else if (type_class == 8)
    ours = CLASS_REAL;
  *(struct code_shape *)shape = (struct code_shape){ours, size, is_signed};
}
