/* A field as a pointer of some type: itself if it is one, or its address. */
#define FUZZ_FIELD(field, type)                                                \
  ((type) __builtin_choose_expr(                                               \
      __builtin_classify_type(field) == __builtin_classify_type((void *)0) &&  \
          !__builtin_types_compatible_p(__typeof__(&(field)), type),           \
      (field), &(field)))
