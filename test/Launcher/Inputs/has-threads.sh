#!/bin/bash
# has-threads.sh N PROGRAM: a build of main.c gives the right sum on N threads.
diff <(OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive "$2") \
  <(printf 'sum 750002750000\nthreads %s\n' "$1")
