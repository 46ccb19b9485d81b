/* The calls with which a traced harness reports. They are in trace.c. */
#ifdef __cplusplus
extern "C" {
#endif
void fuzz_trace_begin(char event, int call);
void fuzz_trace_turn(int turn);
void fuzz_trace_field(const char *name, const char *label);
void fuzz_trace_bytes(const void *bytes, size_t count);
void fuzz_trace_string(const char *text);
void fuzz_trace_object(int type_class, int is_signed, const void *object,
                       size_t size);
void fuzz_trace_end(void);
#ifdef __cplusplus
}

template <class T> static void fuzz_trace_value(const T &value) {
  fuzz_trace_object(std::is_array<T>::value ? 0
                                            : __builtin_classify_type(value),
                    std::is_signed<T>::value || std::is_enum<T>::value,
                    __builtin_addressof(value), sizeof(value));
}
#define FUZZ_TRACE_VALUE(...) fuzz_trace_value(__VA_ARGS__)
#else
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
#endif
