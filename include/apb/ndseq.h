/* Says which results of a parallel program matter, and which of its steps are
   optional, for `apb check`. In any other build it costs nothing.

     APB_FOCUS(lowest);
     #pragma omp parallel for
     for (int i = 0; i < n; i++) {
       if (APB_ND)
         if (lower_bound(i) >= lowest_so_far())
           continue;
       search(i);
     }
*/

#ifndef APB_NDSEQ_H
#define APB_NDSEQ_H

#ifdef APB_CHECKING

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((nothrow)) int __apb_choose(void);
__attribute__((nothrow)) void __apb_focus(const volatile void *, __SIZE_TYPE__);
#ifdef __cplusplus
}
#endif

#define APB_ND (__apb_choose())
#define APB_FOCUS(x) __apb_focus(&(x), sizeof(x))
#define APB_FOCUS_ARRAY(first, count)                                          \
  __apb_focus((first), (count) * sizeof *(first))

#else

/* True. Under `if`, it claims that the program would be right without the body.
 */
#define APB_ND 1
/* Names a variable, a member or a whole array as a result. */
#define APB_FOCUS(x) ((void)sizeof(x))
/* Likewise, for `count` elements from a pointer. */
#define APB_FOCUS_ARRAY(first, count) ((void)sizeof((first)[count]))

#endif

#endif
