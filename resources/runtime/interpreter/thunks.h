/* Stands in the generated file of thunks, after the library's headers. It is
 * both C and C++. A thunk gets the addresses of its arguments, and a place for
 * its result. */

/* NOLINTBEGIN: this is C */

#ifdef __cplusplus
#include <exception>
#include <new>

template <class Object> static void assay_destroy(Object *object) {
  object->~Object();
}
extern "C" {
#endif

struct assay_thunk {
  void (*run)(void **assay_in, void *assay_out);
  int describes; /* with no arguments it gives a shape */
};
extern const struct assay_thunk assay_thunks[];
extern const unsigned assay_thunk_count;

void assay_describe(void *shape, int type_class, size_t size, int is_signed);
void assay_stub(unsigned trampoline, void **arguments, void *result);
void assay_resume(void **attempt);
uint64_t assay_bits(double real);
extern char assay_nothing;

#ifdef __cplusplus
}
#endif

/* The compiler decides what an expression is. Both arms of a choice must be
 * well-formed, so each is given the expression only if it suits. */
#define ASSAY_CLASS(e) __builtin_classify_type(e)
#define ASSAY_IS_WHOLE(e) (ASSAY_CLASS(e) >= 1 && ASSAY_CLASS(e) <= 4)
#define ASSAY_IS_REAL(e) (ASSAY_CLASS(e) == 8)
#define ASSAY_IS_RECORD(e) (ASSAY_CLASS(e) > 8)
#define ASSAY_IF __builtin_choose_expr

/* The comma turns a bit-field into a plain value. */
#define ASSAY_TYPE_OF(e) __typeof__(((void)0, e))
#define ASSAY_WHOLE(e) ASSAY_TYPE_OF(ASSAY_IF(ASSAY_IS_WHOLE(e), e, 0ul))
#define ASSAY_DESCRIBE(e, size)                                                \
  assay_describe(assay_out, ASSAY_CLASS(e), size,                              \
                 (double)(ASSAY_WHOLE(e))(-1) < 0)

#define ASSAY_TYPE(...)                                                        \
  ASSAY_DESCRIBE((*(__typeof__(__VA_ARGS__) *)0), sizeof(__VA_ARGS__))

#define ASSAY_READ(e)                                                          \
  if (!assay_in)                                                               \
    ASSAY_DESCRIBE(e, sizeof(ASSAY_WHOLE(e)));                                 \
  else                                                                         \
    *(uint64_t *)assay_out = ASSAY_IF(                                         \
        ASSAY_IS_REAL(e), assay_bits(ASSAY_IF(ASSAY_IS_REAL(e), e, 0)),        \
        ASSAY_IF(ASSAY_IS_RECORD(e),                                           \
                 (uint64_t)&ASSAY_IF(ASSAY_IS_RECORD(e), e, assay_nothing),    \
                 (uint64_t)ASSAY_IF(ASSAY_IS_RECORD(e), 0, e)))

#define ASSAY_WRITE(e)                                                         \
  e = (ASSAY_TYPE_OF(e))ASSAY_IF(ASSAY_IS_REAL(e), *(double *)assay_in[1],     \
                                 *(uint64_t *)assay_in[1])

/* NOLINTEND */
