format: 1
name: jazzer
title: Jazzer
language: java
needs:
  java: {find: [$JAVA, $JAVA_HOME/bin/java, java], package: default-jdk-headless}
build:
  program: {}
run:
  seeds: output/corpus
  ends_at_fault: true
  arguments:
    - "{program}"
    - -seed={seed}
    - -max_len={max_length}
    - -len_control={length_control}
    - -timeout={timeout_seconds}
    - -dict={dictionary}
    - -artifact_prefix=output/
    - -reload=0
    - -print_funcs=0
    - "{arguments}"
    - output/corpus
    # Jazzer adds a -len_control of its own at the end.
    - -ignore_remaining_args=1
  env:
    ASSAY_HEAP_MB: "{heap_mb}"
    ASSAY_SECONDS: "{seconds}"
    ASSAY_FAULTS: output
    ASSAY_TRIAL_CORPUS: output/corpus
comparisons: true
comparisons_off_with: [-use_cmp=0]
output:
  crashes: [crash-*, oom-*]
  hangs: [timeout-*]
  ignored: [slow-unit-*, "*.log", "*.dict", "*.options", "*.java", README*]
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
