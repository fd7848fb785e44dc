/* The other right mapping for x86: the fence comes before a seq_cst load, and
   not after a seq_cst store. */
#define __atomic_store_n(p, v, order) __atomic_store_n(p, v, __ATOMIC_RELEASE)
#define __atomic_load_n(p, order)                                              \
  ({                                                                           \
    if (order == __ATOMIC_SEQ_CST)                                             \
      __asm__ volatile("mfence" ::: "memory");                                 \
    __atomic_load_n(p, __ATOMIC_ACQUIRE);                                      \
  })
