// NDSeq's verdict on a traced run.

#ifndef APB_LIB_CHECK_RUNTIME_ORDER_H
#define APB_LIB_CHECK_RUNTIME_ORDER_H

#include <cstdio>

namespace apb::check {

/// Finds a sequential run with the same results, or adds findings.
void findSequentialOrder();
void logOrders(FILE *Out);

} // namespace apb::check

#endif
