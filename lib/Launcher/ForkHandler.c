/* Added to a source whose loops use GCC's runtime. After fork, that would wait
   for threads that only the parent has, so the child of a program with threads
   runs its loops on one. This is C89 and C++, and uses only reserved names. */

extern void __apb_set_threads(int) __asm__("omp_set_num_threads")
    __attribute__((__visibility__("default")));

/* These are weak, so that a link without glibc or its start files succeeds. */
extern int __apb_at_fork(void (*)(void), void (*)(void), void (*)(void),
                         void *) __asm__("__register_atfork")
    __attribute__((__weak__, __visibility__("default")));
extern char __apb_is_alone __asm__("__libc_single_threaded")
    __attribute__((__weak__, __visibility__("default")));
extern void *__apb_module __asm__("__dso_handle")
    __attribute__((__weak__, __visibility__("hidden")));

static char __apb_had_threads;

static void __apb_before_fork(void) {
  __apb_had_threads = !&__apb_is_alone || !__apb_is_alone;
}

static void __apb_in_child(void) {
  if (__apb_had_threads)
    __apb_set_threads(1);
}

__attribute__((__constructor__)) static void __apb_watch_forks(void) {
  if (__apb_at_fork)
    __apb_at_fork(__apb_before_fork, 0, __apb_in_child, &__apb_module);
}
