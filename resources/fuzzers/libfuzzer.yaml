format: 1
name: libfuzzer
title: libFuzzer
build:
  program:
    compile: [-fsanitize=fuzzer-no-link]
    sources: ["assay:watch.c", "assay:libfuzzer.c"]
    link:
      - -fsanitize=fuzzer
      - -Wl,--wrap=LLVMFuzzerTestOneInput,--wrap=LLVMFuzzerCustomMutator
run:
  seeds: output/corpus
  ends_at_fault: true
  arguments:
    - "{program}"
    - -seed={seed}
    - -max_len={max_length}
    - -len_control={length_control}
    - -timeout={timeout_seconds}
    - -rss_limit_mb={memory_mb}
    - -malloc_limit_mb={allocation_mb}
    - -detect_leaks={detect_leaks}
    - -dict={dictionary}
    - -artifact_prefix=output/
    - -reload=0
    - -print_funcs=0
    - -close_fd_mask=3
    - "{arguments}"
    - output/corpus
  env:
    ASSAY_SKIP_EMPTY: "{empty_input_crashes}"
mutators: true
comparisons: true
comparisons_off_with: [-use_cmp=0]
output:
  crashes: [crash-*, leak-*, oom-*, crashes/*]
  hangs: [timeout-*]
  ignored: [slow-unit-*, "*.log", "*.dict", "*.options", README*]
  corpus:
    - ["????????????????????????????????????????", corpus*/*, seed*/*]
    - ["*"]
  found: "????????????????????????????????????????"
metrics:
  markers:
    cov: " cov:"
    ft: " ft:"
    corp: " corp:"
    lim: " lim:"
    exec/s: " exec/s:"
    rss_mb: " rss:"
