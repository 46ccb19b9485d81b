/* The calls with which a traced harness reports. They are in trace.c. */
void fuzz_trace_begin(char event, int call);
void fuzz_trace_turn(int turn);
void fuzz_trace_field(const char *name, const char *label);
void fuzz_trace_bytes(const void *bytes, size_t count);
void fuzz_trace_string(const char *text);
void fuzz_trace_object(int type_class, int is_signed, const void *object,
                       size_t size);
void fuzz_trace_end(void);

/* Of any type. The comma turns an array or a bit-field into a plain value. */
#define FUZZ_TRACE_VALUE(value)                                                \
  do {                                                                         \
    __auto_type fuzz_copy = ((void)0, (value));                                \
    fuzz_trace_object(__builtin_classify_type(fuzz_copy),                      \
                      _Generic(fuzz_copy,                                      \
                          char: (char)-1 < 0,                                  \
                          signed char: 1,                                      \
                          short: 1,                                            \
                          int: 1,                                              \
                          long: 1,                                             \
                          long long: 1,                                        \
                          default: 0),                                         \
                      &fuzz_copy, sizeof(fuzz_copy));                          \
  } while (0)
