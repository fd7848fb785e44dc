/* Each profile compiles this, and its constants are read from the object. */

struct row {
  unsigned char line, size, alignment, is_lock_free;
  char type[60];
};

#define NAME(line) apb_layout_##line
#define ROW_AT(line, text, type)                                               \
  const struct row NAME(line) = {                                              \
      line, sizeof(_Atomic(type)), _Alignof(_Atomic(type)),                    \
      __atomic_always_lock_free(sizeof(_Atomic(type)), 0), text};
#define ROW(type) ROW_AT(__LINE__, "_Atomic(" #type ")", type)
#define BYTES(count)                                                           \
  struct bytes##count {                                                        \
    char a[count];                                                             \
  };                                                                           \
  ROW_AT(__LINE__, "_Atomic struct { char a[" #count "]; }",                   \
         struct bytes##count)

ROW(_Bool)
ROW(char)
ROW(short)
ROW(int)
ROW(long)
ROW(long long)
#ifdef __SIZEOF_INT128__
ROW(__int128)
#endif
ROW(void *)
ROW(float)
ROW(double)
ROW(long double)
ROW(_Complex float)
ROW(_Complex double)
BYTES(1)
BYTES(2)
BYTES(3)
BYTES(4)
BYTES(5)
BYTES(6)
BYTES(7)
BYTES(8)
BYTES(9)
BYTES(12)
BYTES(15)
BYTES(16)
BYTES(17)
BYTES(24)
BYTES(32)

#ifdef __clang__
const char apb_is_clang = 1;
#endif
