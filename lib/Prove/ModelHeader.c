// What `apb prove` reads in place of an MPI library's header. The constants are
// enumerators, so that each use is seen by name. Functions that are not
// modelled need no declaration.

#ifndef APB_PROVE_MPI_H
#define APB_PROVE_MPI_H

#include <stddef.h>
#include <stdint.h>

typedef int MPI_Comm, MPI_Datatype, MPI_Errhandler, MPI_File, MPI_Group,
    MPI_Info, MPI_Message, MPI_Op, MPI_Request, MPI_Win;
typedef long MPI_Aint, MPI_Count, MPI_Offset;
typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR;
} MPI_Status;

enum { MPI_SUCCESS = 0, MPI_PROC_NULL = -7001, MPI_COMM_WORLD = 7002 };

// A datatype's last three digits are its bits, and the digit before them is 1
// for signed, 2 for unsigned and 3 for floating-point.
enum {
  MPI_SIGNED_CHAR = 11008,
  MPI_SHORT = 11016,
  MPI_INT = 11032,
  MPI_LONG = 11064,
  MPI_UNSIGNED_CHAR = 12008,
  MPI_UNSIGNED_SHORT = 12016,
  MPI_UNSIGNED = 12032,
  MPI_UNSIGNED_LONG = 12064,
  MPI_FLOAT = 13032,
  MPI_DOUBLE = 13064,
  MPI_CHAR = 21008,
  MPI_LONG_LONG = 21064,
  MPI_LONG_LONG_INT = 21064,
  MPI_UNSIGNED_LONG_LONG = 22064,
  MPI_INT8_T = 31008,
  MPI_INT16_T = 31016,
  MPI_INT32_T = 31032,
  MPI_INT64_T = 31064,
  MPI_UINT8_T = 32008,
  MPI_UINT16_T = 32016,
  MPI_UINT32_T = 32032,
  MPI_UINT64_T = 32064
};

// These are not modelled.
enum {
  MPI_ANY_SOURCE = 100, MPI_ANY_TAG, MPI_UNDEFINED, MPI_ROOT, MPI_TAG_UB,
  MPI_COMM_SELF, MPI_COMM_NULL, MPI_COMM_TYPE_SHARED, MPI_GROUP_NULL,
  MPI_INFO_NULL, MPI_REQUEST_NULL, MPI_DATATYPE_NULL, MPI_WIN_NULL,
  MPI_BYTE, MPI_PACKED, MPI_LONG_DOUBLE, MPI_C_BOOL, MPI_WCHAR, MPI_AINT,
  MPI_C_COMPLEX, MPI_C_DOUBLE_COMPLEX, MPI_2INT, MPI_FLOAT_INT, MPI_DOUBLE_INT,
  MPI_LONG_INT, MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX, MPI_MINLOC, MPI_MAXLOC,
  MPI_LAND, MPI_LOR, MPI_LXOR, MPI_BAND, MPI_BOR, MPI_BXOR, MPI_REPLACE,
  MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED,
  MPI_THREAD_MULTIPLE, MPI_ERRORS_RETURN, MPI_ERRORS_ARE_FATAL, MPI_ERR_OTHER,
  MPI_ORDER_C, MPI_ORDER_FORTRAN, MPI_LOCK_SHARED, MPI_LOCK_EXCLUSIVE,
  MPI_MODE_RDONLY, MPI_MODE_WRONLY, MPI_MODE_RDWR, MPI_MODE_CREATE,
  MPI_BSEND_OVERHEAD, MPI_MAX_PROCESSOR_NAME, MPI_MAX_ERROR_STRING,
  MPI_MAX_LIBRARY_VERSION_STRING
};

extern MPI_Status apb_ignored_status;
#define MPI_STATUS_IGNORE (&apb_ignored_status)
#define MPI_STATUSES_IGNORE (&apb_ignored_status)
#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)1)

int MPI_Init(int *, char ***);
int MPI_Finalize(void);
int MPI_Abort(MPI_Comm, int);
int MPI_Comm_rank(MPI_Comm, int *);
int MPI_Comm_size(MPI_Comm, int *);
double MPI_Wtime(void);
int MPI_Send(const void *, int, MPI_Datatype, int, int, MPI_Comm);
int MPI_Ssend(const void *, int, MPI_Datatype, int, int, MPI_Comm);
int MPI_Recv(void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int MPI_Sendrecv(const void *, int, MPI_Datatype, int, int, void *, int,
                 MPI_Datatype, int, int, MPI_Comm, MPI_Status *);
int MPI_Sendrecv_replace(void *, int, MPI_Datatype, int, int, int, int,
                         MPI_Comm, MPI_Status *);

#endif
