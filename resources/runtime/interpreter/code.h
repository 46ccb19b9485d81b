/* What Assay and the interpreter's runtime hand each other. Both sides include
 * this file. Everything is an array of 64-bit words: a node is referred to by
 * the index of its first word, and 0 refers to nothing or is the empty list. A
 * list is a count and then that many words. */
#ifndef ASSAY_INTERPRETER_CODE_H
#define ASSAY_INTERPRETER_CODE_H

#include <stdint.h>

/* NOLINTBEGIN: this is C */

enum code_class {
  CLASS_WHOLE,
  CLASS_BOOL,
  CLASS_REAL,
  CLASS_POINTER,
  CLASS_RECORD
};

/* A type, as the compiler of the thunks sees it. */
struct code_shape {
  uint64_t type_class, size, is_signed;
};

enum code_variable_kind {
  VARIABLE_FRONT_NUMBER,
  VARIABLE_STREAM_NUMBER,
  VARIABLE_SALTED_NUMBER,
  VARIABLE_TURN_NUMBER,
  VARIABLE_FRONT_BYTES,
  VARIABLE_WINDOW,
  VARIABLE_SAMPLE,
  VARIABLE_PIECE,
  VARIABLE_BLOCK, /* zeroed memory: any object, number or pointer of the
                     harness's */
  VARIABLE_TEXT,
  VARIABLE_FILLED,
  VARIABLE_PATH,
  VARIABLE_STREAM,
  VARIABLE_DESCRIPTOR,
  VARIABLE_CURSOR /* how far a stub has got in its source */
};

/* Variables are numbered from 1, and made when an execution first uses them. */
struct code_variable {
  uint64_t kind;
  uint64_t size;   /* a number's width, a slice's most bytes, a block's size */
  uint64_t offset; /* in the input, or in the stream of draws */
  uint64_t salt, is_sparse;
  uint64_t is_copy, is_terminated; /* a copy is allocated for each execution */
  uint64_t source;                 /* a variable */
  uint64_t texts; /* a list of byte strings, each a length and then the bytes */
  uint64_t setup; /* a list of steps, which give it its first value */
  uint64_t owns;  /* it holds a pointer that is freed at the end */
  uint64_t destructor; /* a thunk, for a C++ object */
};

/* A value is one word: a pointer, a sign-extended integer, or a double. */
enum code_value_kind {
  VALUE_LITERAL,    /* `number` */
  VALUE_START,      /* where `variable` starts, or the number that it is */
  VALUE_LENGTH,     /* of `variable` */
  VALUE_END,        /* of `variable` */
  VALUE_CREATED,    /* the flag of `variable` */
  VALUE_LOAD,       /* the `shape` that `operand` points to */
  VALUE_THUNK,      /* what thunk `number` makes of `operand` */
  VALUE_ONE_OF,     /* `operand` picks from `list` */
  VALUE_FLAGS,      /* the bits of `operand` pick from `list` */
  VALUE_BOUNDED,    /* `operand` modulo `count`, plus `number` */
  VALUE_TO_REAL,    /* `operand`, which is of `shape` */
  VALUE_TO_WHOLE,   /* `operand` */
  VALUE_NARROWED,   /* `operand` as a `shape` */
  VALUE_ALL,        /* whether no value in `list` is 0 */
  VALUE_COMPARISON, /* whether the two in `list`, as `shape`, are in an order in
                       `number` */
  VALUE_SOMETIMES   /* one time in `count`, with the salt `number` */
};

enum code_order {
  ORDER_LESS = 1,
  ORDER_EQUAL = 2,
  ORDER_GREATER = 4,
  ORDER_NONE = 8
};

struct code_value {
  uint64_t kind, number, count, variable, operand, list;
  struct code_shape shape;
};

/* For a record the value is its address. */
struct code_argument {
  uint64_t value;
  struct code_shape shape;
};

enum { MOST_ARGUMENTS = 64, MOST_DEPTH = 128, MOST_ATTEMPTS = 32 };

enum code_step_kind {
  STEP_CALL,
  STEP_STORE,     /* `value` as a `shape` into `variable` */
  STEP_SET_FIELD, /* `thunk` puts `value` into the object at `target` */
  STEP_MARK,      /* sets the flag of `variable` to `value` */
  STEP_CHOICE,    /* by `value`, `body` or `otherwise` */
  STEP_LOOP, /* `variable` counts the turns, up to `count` and to `value` */
  STEP_LEAVE_LOOP,
  STEP_LEAVE_HARNESS,
  STEP_ATTEMPT, /* `list` holds thunks that catch; `value` is a jump buffer */
  STEP_ADVANCE, /* the piece `target` by `value` */
  STEP_LET_GO,  /* the library has taken over `variable` */
  STEP_DESTROY  /* the object `variable`, if it was created */
};

struct code_step {
  uint64_t kind;
  uint64_t tally; /* its number in the plan, from 1; 0 if it is only a part of a
                     step */
  uint64_t guard; /* a value */
  uint64_t is_optional, once;
  uint64_t is_signed; /* a loop's `value` */
  uint64_t thunk, value, target, count;
  uint64_t
      variable; /* also where a call, attempt or advance leaves its result */
  uint64_t
      constructs;   /* that variable is an object, which the result replaces */
  uint64_t list;    /* of a call: its arguments */
  uint64_t cleared; /* of a call: variables that are zeroed before it */
  uint64_t before;  /* of a call: steps that run once its arguments are ready */
  uint64_t body,
      otherwise;    /* lists of steps; the body of a call or store follows it */
  uint64_t success; /* of a call: a value, which is read after its body */
  struct code_shape shape;
};

enum code_stub_kind {
  STUB_OBSERVE,
  STUB_SUPPLY,
  STUB_ALLOCATE,
  STUB_REALLOCATE,
  STUB_RELEASE,
  STUB_ESCAPE
};

/* A buffer among parameters, which are numbered from 1. */
struct code_buffer {
  uint64_t pointer;
  uint64_t length; /* 0: it is terminated */
  uint64_t element_size;
};

/* The shape is that of the number under the pointer, if it is indirect. */
struct code_parameter {
  uint64_t is_indirect;
  struct code_shape shape;
};

struct code_stub {
  uint64_t kind, trampoline;
  uint64_t parameters, buffers; /* lists */
  uint64_t factors;             /* the parameters whose product is a size */
  uint64_t memory;              /* the parameter that is released or grown */
  uint64_t cursor;              /* a variable */
  uint64_t returns; /* a value; with none, the memory or the count */
  uint64_t may_jump, count_through;
  struct code_shape result; /* of size 0 if there is none */
};

struct code_plan {
  uint64_t least_size, most_size;
  uint64_t variables, stubs, body; /* lists */
  uint64_t tally_count;
};

/* Times are in nanoseconds, and limits in bytes with 0 for none. */
struct code_candidate {
  uint64_t plan;
  uint64_t runs; /* a list: an input's index, with a roll in the upper half */
  uint64_t time, time_each, most_mishaps;
  uint64_t resident_limit, allocation_limit, detects_leaks;
};

/* At word 1 of the file "batch". A file for fuzzing has a code_plan there. */
struct code_batch {
  uint64_t inputs, candidates; /* lists */
};

enum { TALLIED_RUNS = 256 };

struct code_tally {
  uint64_t runs, successes, time;
  uint64_t succeeded_in[TALLIED_RUNS / 64]; /* a bit for each run */
};

struct code_mishap {
  uint64_t run, tally;
  uint64_t report_start, report_end; /* in the file "reports" */
  uint64_t signal;                   /* that ended the process, if one did */
};

/* In the file "outcomes", each before its edges, finders, mishaps and tallies.
 */
struct code_outcome {
  uint64_t runs, time;
  uint64_t edge_count, finder_count, tally_count, mishap_count;
};

/* In the file "description", before a shape for each thunk. */
struct code_description {
  uint64_t edge_count;
  uint64_t runtime_start,
      runtime_end; /* of its code, as a report's frames count */
};

/* NOLINTEND */

#endif
