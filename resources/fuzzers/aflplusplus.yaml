format: 1
name: aflplusplus
title: AFL++
aliases: [afl++, afl]
needs:
  afl_fuzz:
    find: [afl-fuzz]
    package: afl++
  afl_runtime:
    # The one that was installed with that afl-fuzz.
    find: ["{afl_fuzz}/../../lib/afl/afl-compiler-rt.o", "{afl_fuzz}/../afl-compiler-rt.o"]
    package: afl++
build:
  program:
    compile: [-fsanitize-coverage=trace-pc-guard]
    sources: ["assay:watch.c", "assay:afl_driver.c", "assay:afl_mutations.c"]
    link: ["{afl_runtime}"]
  # For CmpLog, which gives up on short strings when AddressSanitizer guards their ends.
  comparer:
    sanitizers: false
    compile:
      - -fsanitize-coverage=trace-pc-guard,trace-cmp
      - -fno-builtin-memcmp
      - -fno-builtin-bcmp
      - -fno-builtin-strcmp
      - -fno-builtin-strncmp
      - -fno-builtin-strcasecmp
      - -fno-builtin-strncasecmp
    sources:
      ["assay:watch.c", "assay:afl_driver.c", "assay:afl_mutations.c", "assay:afl_comparisons.c"]
    link:
      - "{afl_runtime}"
      - -Wl,--wrap=memcmp,--wrap=bcmp,--wrap=strcmp,--wrap=strncmp
      - -Wl,--wrap=strcasecmp,--wrap=strncasecmp
  hook:
    shared_library: true
    sources: ["assay:afl_hook.c"]
run:
  when_new: [[-i, seeds]]
  when_resumed: [[-i, "-"]]
  arguments:
    - "{afl_fuzz}"
    - [-o, output]
    - [-s, "{seed}"]
    - [-V, "{seconds}"]
    - [-t, "{timeout_ms}"]
    - [-m, none]
    - [-G, "{max_length}"]
    - [-x, "{dictionary}"]
    - [-c, "{comparer}"]
    - "{arguments}"
    - ["--", "{program}"]
  env:
    AFL_CUSTOM_MUTATOR_LIBRARY: "{hook}"
    AFL_FORKSRV_INIT_TMOUT: "600000"
    AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES: "1"
    AFL_NO_AFFINITY: "1"
    AFL_NO_UI: "1"
    AFL_SKIP_CPUFREQ: "1"
    ASAN_OPTIONS: abort_on_error=1:detect_leaks=0:malloc_context_size=0
    LSAN_OPTIONS: abort_on_error=1:detect_leaks=0
    MSAN_OPTIONS: abort_on_error=1:exit_code=86
    TSAN_OPTIONS: abort_on_error=1
    UBSAN_OPTIONS: abort_on_error=1
    ASSAY_ALLOCATION_MB: "{allocation_mb}"
    ASSAY_FIXES_UP: "{has_fix_up}"
    ASSAY_MAX_LENGTH: "{max_length}"
    ASSAY_MEMORY_MB: "{memory_mb}"
    ASSAY_MUTATES: "{has_mutator}"
    ASSAY_PROGRAM: "{program}"
    ASSAY_TAKE_CORE: "1"
    ASSAY_TIMEOUT: "{timeout_seconds}"
mutators: true
comparisons: true
comparisons_off_with: [-n, -c-]
output:
  crashes: ["crashes*/id[:_]*"]
  hangs: ["hangs*/id[:_]*"]
  corpus:
    - ["queue/id[:_]*", "_resume/id[:_]*"]
  found: id*src*
  time_in_name: ",time:"
metrics:
  file: fuzzer_stats
  markers:
    executions: execs_done
    edges: edges_found
    bitmap_cvg: bitmap_cvg
    corpus_count: corpus_count
    corpus_favored: corpus_favored
    cycles_done: cycles_done
    cycles_wo_finds: cycles_wo_finds
    execs_per_sec: execs_per_sec
    max_depth: max_depth
    pending_favs: pending_favs
    pending_total: pending_total
    saved_crashes: saved_crashes
    saved_hangs: saved_hangs
    stability: stability
