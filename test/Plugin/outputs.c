// RUN: rm -rf %t && mkdir -p %t/obj && cd %t

// The object is what it is without the plugin.
// RUN: for flags in -O0 '-O2 -g' '-O2 -fopenmp -Werror -Wall -MD'; do \
// RUN:   %clang $flags -c %s -o obj/foo.o && mv obj/foo.o plain.o && \
// RUN:   %clang $flags -fplugin=%plugin -fplugin-arg-apb-annotate=gpu -fplugin-arg-apb-all -c %s -o obj/foo.o && \
// RUN:   cmp plain.o obj/foo.o || exit 1; done
// RUN: apb annotate --target=gpu --all %s | cmp - obj/foo.apb.c
// RUN: apb compare obj/foo.apb.c obj/foo.apb.json
// RUN: FileCheck %s --check-prefix=GPU < obj/foo.apb.json
// GPU: "name": "target teams distribute parallel for"

// Without `annotate`, the snapshot is of the source as written.
// RUN: %clang -fplugin=%plugin -c %s -o obj/bar.o
// RUN: test ! -e obj/bar.apb.c && apb compare %s obj/bar.apb.json
// RUN: grep -q '"function": "prefix"' obj/bar.apb.json && not grep directive obj/bar.apb.json

// RUN: %clang -fplugin=%plugin -Rpass=apb -Rpass-missed=apb -c %s -o obj/bar.o 2>&1 | FileCheck %s
// RUN: %clang -fplugin=%plugin -Rpass-missed=apb -x c -c - -o obj/bar.o < %s 2>&1 \
// RUN:   | grep remark: | count 1

// RUN: not %clang -fplugin=%plugin -fplugin-arg-apb-annotate=fpga -c %s 2>&1 | grep 'invalid option'
// RUN: not %clang -fplugin=%plugin -Dprefix=+ -c %s -o obj/bad.o && test ! -e obj/bad.apb.json

// A file that cannot be written does not fail the compilation.
// RUN: mkdir obj/stuck.apb.json
// RUN: %clang -Werror -fplugin=%plugin -c %s -o obj/stuck.o 2>&1 | grep 'warning: .*cannot write'

void scale(int n, double *a) {
  // CHECK: outputs.c:[[@LINE+1]]:3: remark: loop is parallel if n >= {{[0-9]+}} [-Rpass=apb]
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}

void prefix(int n, double *a) {
  // CHECK: outputs.c:[[@LINE+1]]:3: remark: loop stays sequential: {{.*}} [dependence] [-Rpass-missed=apb]
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
}
