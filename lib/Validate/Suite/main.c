// Runs one of the tests above several times, and prints a line for each run.
// Arguments, all optional: TEST RUNS SECONDS-FOR-EACH GO-ON-AFTER-A-FAILURE

#include "validate.h"

static unsigned argument(int argc, char **argv, int index, unsigned otherwise) {
  return index < argc ? (unsigned)strtoul(argv[index], NULL, 10) : otherwise;
}

int main(int argc, char **argv) {
  static void (*const tests[])(void) = {VALIDATE_TESTS};
  unsigned runs = argument(argc, argv, 2, 10), goes_on = argument(argc, argv, 4, 0);
  int status = 0;
  for (unsigned run = 0; run < runs && (status == 0 || goes_on); run++) {
    failed_line = meeting_arrivals = 0;
    alarm(argument(argc, argv, 3, 10));
    tests[argument(argc, argv, 1, 0)]();
    if (report_failure())
      status = 1;
    else
      puts("validate: passed");
    fflush(stdout);
  }
  puts("validate: done");
  return status;
}
