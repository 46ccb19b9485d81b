/* What Assay and the fork server say to each other over the server's standard
 * input and output. The server's source is this file, reports.c, run.c and
 * server.c, joined in that order. */
#ifndef ASSAY_REPLAYER_PROTOCOL_H
#define ASSAY_REPLAYER_PROTOCOL_H

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdint.h>

/* Written once the server is ready. What comes before it is the target's. */
#define REPLAY_GREETING "\001assay-replayer-1\n"

enum replay_verb {
  REPLAY_RUN = 1,    /* the input follows, and a reply is owed */
  REPLAY_ABANDON = 2 /* ends the run in progress, if there is one */
};

struct replay_request {
  uint32_t verb;
  uint32_t input_size;
  uint32_t milliseconds;
  uint32_t resident_mb;   /* 0: no limit */
  uint32_t allocation_mb; /* likewise */
  uint32_t looks_for_leaks;
};

enum replay_ending {
  REPLAY_ENDED_EARLY = 0, /* the harness never returned */
  REPLAY_RETURNED = 1,
  REPLAY_TIMED_OUT = 2,
  REPLAY_OUT_OF_MEMORY = 3
};

struct replay_reply {
  uint32_t ending;
  int32_t signal; /* 0 if it exited */
  int32_t exit_code;
  uint32_t microseconds;
  uint32_t forked;
  uint32_t errors_size; /* its standard error follows */
};

#endif
