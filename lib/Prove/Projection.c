// The invariant-preserving projection of an MPI program: one generic process,
// with ghost channels and counters. Wherever the process may have to wait, the
// others take any number of steps, which keep the global invariant. The code
// between two such points is an atomic block, and must keep it too.
//
// Prove it with: frama-c -wp -wp-rte -wp-model real -warn-special-float none

// ---- The model of MPI ------------------------------------------------------

int apb_rank, apb_size, apb_argc;
// MPI_PROC_NULL.
int apb_null;
// The iterations that the communicating loops, from the outermost, have made.
long apb_round_1, apb_round_2, apb_round_3;
// These stand for the three parts of the global state.
double apb_sends, apb_receives, apb_places;

enum { APB_START, APB_SEND, APB_SYNCHRONOUS_SEND, APB_RECEIVE, APB_FINISH };

// A channel goes from process i to process j, and has the tag g. Its messages
// are numbered by k, and their elements by e. The message k is fixed when it is
// sent, so it does not depend on the state.
/*@ axiomatic apb_channels {
      logic integer apb_sent(integer i, integer j, integer g) reads apb_sends;
      logic integer apb_received(integer i, integer j, integer g) reads apb_receives;
      logic integer apb_length(integer i, integer j, integer g, integer k);
      logic integer apb_datatype(integer i, integer j, integer g, integer k);
      logic integer apb_integer_message(integer i, integer j, integer g, integer k, integer e);
      logic real apb_floating_message(integer i, integer j, integer g, integer k, integer e);
    } */

// Where process i waits, for what, and in which round of the loop at depth d.
/*@ axiomatic apb_processes {
      logic integer apb_place(integer i) reads apb_places;
      logic integer apb_action(integer i) reads apb_places;
      logic integer apb_peer(integer i) reads apb_places;
      logic integer apb_tag(integer i) reads apb_places;
      logic integer apb_round(integer i, integer d) reads apb_places;
    } */

// How many messages a channel buffers.
//% buffer

/*@ logic integer apb_unreceived(integer i, integer j, integer g) =
      apb_sent(i, j, g) - apb_received(i, j, g);

    predicate apb_can_move(integer i) = 0 <= i < apb_size && (
      apb_action(i) == APB_START ||
      (apb_action(i) == APB_SEND &&
       apb_unreceived(i, apb_peer(i), apb_tag(i)) <= apb_buffer) ||
      (apb_action(i) == APB_SYNCHRONOUS_SEND &&
       apb_unreceived(i, apb_peer(i), apb_tag(i)) <= 0) ||
      (apb_action(i) == APB_RECEIVE &&
       apb_unreceived(apb_peer(i), i, apb_tag(i)) > 0)); */

// Provers lose their way in `a % n` with a variable n. So they get only what
// is true of it and linear.
/*@ axiomatic apb_remainders {
      logic integer apb_remainder(integer a, integer n);
      axiom apb_remainder_cases: \forall integer a, n; 0 <= a && 0 < n ==>
        0 <= (TRIGGER: apb_remainder(a, n)) < n &&
        (a < n ==> apb_remainder(a, n) == a) &&
        (n <= a < 2 * n ==> apb_remainder(a, n) == a - n) &&
        (2 * n <= a < 3 * n ==> apb_remainder(a, n) == a - 2 * n);
    } */

/*@ requires divides: n != 0 && (n != -1 || a >= -2147483647);
    assigns \nothing;
    ensures \result == apb_remainder(a, n); */
int apb_remainder_int(int a, int n);

/*@ requires divides: n != 0 && (n != -1 || a >= -9223372036854775807);
    assigns \nothing;
    ensures \result == apb_remainder(a, n); */
long apb_remainder_long(long a, long n);

// ---- The program's variables and definitions -------------------------------

//% variables

// Of a floating-point operation it is only known that it is a function.
//% operations

// The recursions of the logic functions end. That is proved before they are used.
//% recursions

//% definitions

// ---- The generated invariants ----------------------------------------------

//% bookkeeping

// No more is received than was sent. That is assumed only for a program whose
// annotations count receives, since it slows the provers.
/*@ predicate apb_ordered = apb_counts_receives ==>
      \forall integer i, j, g; 0 <= apb_received(i, j, g) <= apb_sent(i, j, g); */

/*@ predicate apb_counted_at(integer i, integer j, integer g, integer place,
                             integer first, integer second, integer third) =
      apb_sent(i, j, g) == apb_due_sends(i, j, g, place, first, second, third) &&
      apb_received(j, i, g) == apb_due_receives(i, j, g, place, first, second, third);

    predicate apb_counted(integer i, integer j, integer g) =
      apb_counted_at(i, j, g, apb_place(i), apb_round(i, 1), apb_round(i, 2), apb_round(i, 3));

    predicate apb_placed(integer i) =
      apb_placed_at(i, apb_action(i), apb_peer(i), apb_tag(i), apb_place(i),
                    apb_round(i, 1), apb_round(i, 2), apb_round(i, 3));

    predicate apb_accounted =
      (\forall integer i; 0 <= i < apb_size ==> apb_placed(i)) &&
      (\forall integer i, j, g; 0 <= i < apb_size ==> apb_counted(i, j, g)); */

// ---- The steps of a process ------------------------------------------------

// These change only the process's own counters and place. So each process
// keeps apb_accounted if it keeps its own part. They keep apb_ordered, since a
// message is only taken once it is there. And each message is as apb_shape says,
// since its sender has shown that.

/*@ check requires shaped: 0 <= count &&
      apb_shape(apb_rank, peer, tag, apb_sent(apb_rank, peer, tag), count, datatype);
    assigns apb_sends;
    ensures \forall integer i, j, g; apb_sent(i, j, g) == \old(apb_sent(i, j, g)) +
      (i == apb_rank && j == peer && g == tag ? 1 : 0);
    ensures apb_length(apb_rank, peer, tag, \old(apb_sent(apb_rank, peer, tag))) == count;
    ensures apb_datatype(apb_rank, peer, tag, \old(apb_sent(apb_rank, peer, tag))) == datatype; */
void apb_post(int peer, int tag, int count, int datatype);

/*@ assigns apb_receives;
    ensures \forall integer i, j, g; apb_received(i, j, g) == \old(apb_received(i, j, g)) +
      (i == peer && j == apb_rank && g == tag ? 1 : 0); */
void apb_take(int peer, int tag);

// Ends an atomic block. The arguments become the process's action, peer, tag,
// place and rounds, and the other processes run. A send may go on at any time,
// so all but the proof of progress holds for any buffering.
/*@ check requires placed:
      apb_placed_at(apb_rank, action, peer, tag, place, first, second, third);
    check requires counted:
      \forall integer j, g; apb_counted_at(apb_rank, j, g, place, first, second, third);
//% required invariants
    assigns apb_sends, apb_receives;
    ensures \forall integer j, g; apb_sent(apb_rank, j, g) == \old(apb_sent(apb_rank, j, g));
    ensures \forall integer i, g; apb_received(i, apb_rank, g) == \old(apb_received(i, apb_rank, g));
    ensures action == APB_RECEIVE ==>
      \let k = apb_received(peer, apb_rank, tag);
      \let count = apb_length(peer, apb_rank, tag, k);
      0 <= k < apb_sent(peer, apb_rank, tag) && 0 <= count &&
      apb_shape(peer, apb_rank, tag, k, count, apb_datatype(peer, apb_rank, tag, k));
    ensures apb_ordered && apb_invariant; */
void apb_interleave(int action, int peer, int tag, int place, long first, long second, long third);

// What single statements do to memory and to messages.
//% helpers

// ---- The generic process ---------------------------------------------------

/*@ requires apb_assumed && 0 <= apb_rank < apb_size;
    requires \forall integer j, g; apb_sent(apb_rank, j, g) == 0;
    requires \forall integer i, g; apb_received(i, apb_rank, g) == 0;
    requires apb_invariant; */
void apb_process(void) {
//% process
}

/*@ requires apb_assumed;
    requires \forall integer i, j, g; apb_sent(i, j, g) == 0 && apb_received(i, j, g) == 0;
    requires \forall integer i; apb_place(i) == 0 && apb_action(i) == APB_START; */
void apb_initially(void) {
//% initially
}

// ---- Freedom from deadlock -------------------------------------------------

// Of the processes at a place, those in the earliest round come first, and of
// them the lowest rank or the highest.
/*@ predicate apb_precedes(integer i, integer j, integer lowest) =
      apb_round(i, 1) != apb_round(j, 1) ? apb_round(i, 1) < apb_round(j, 1) :
      apb_round(i, 2) != apb_round(j, 2) ? apb_round(i, 2) < apb_round(j, 2) :
      apb_round(i, 3) != apb_round(j, 3) ? apb_round(i, 3) < apb_round(j, 3) :
      lowest != 0 ? i < j : i > j;

    predicate apb_yields(integer i, integer first, integer place, integer lowest) =
      apb_place(i) == place ==> apb_place(first) == place && !apb_precedes(i, first, lowest); */

/*@ assigns \nothing;
    ensures \result != 0 <==> apb_yields(i, first, place, lowest); */
int apb_test_yields(int i, int first, int place, int lowest);

/*@ requires 0 < apb_size;
    assigns \nothing;
    ensures 0 <= \result < apb_size;
    ensures \forall integer i; 0 <= i < apb_size ==> apb_yields(i, \result, place, lowest); */
int apb_least(int place, int lowest) {
  int first = 0;
  /*@ loop invariant 0 <= next <= apb_size && 0 <= first < apb_size;
      loop invariant \forall integer i; 0 <= i < next ==> apb_yields(i, first, place, lowest);
      loop assigns next, first;
      loop variant apb_size - next; */
  for (int next = 0; next < apb_size; next++)
    if (!apb_test_yields(next, first, place, lowest))
      first = next;
  return first;
}

// The invariant at process i and at the neighbour that it waits for.
/*@ predicate apb_waits(integer i) = 0 <= i < apb_size &&
      apb_action(i) != APB_START && apb_action(i) != APB_FINISH;

    predicate apb_instance(integer i) = 0 <= i < apb_size && apb_placed(i) &&
      (apb_waits(i) ==> apb_placed(apb_peer(i)) &&
        apb_counted(i, apb_peer(i), apb_tag(i)) && apb_counted(apb_peer(i), i, apb_tag(i)));

    predicate apb_first(integer first, integer i, integer place, integer lowest) =
      apb_yields(i, first, place, lowest) &&
      (apb_waits(i) ==> apb_yields(apb_peer(i), first, place, lowest));

    predicate apb_pair_moves(integer i) = apb_can_move(i) || apb_can_move(apb_peer(i)); */

/*@ requires 0 < apb_size && apb_accounted;
    assigns \nothing;
    ensures apb_instance(\result);
    ensures \forall integer i; apb_instance(i) ==> apb_first(\result, i, place, lowest); */
int apb_witness(int place, int lowest) { return apb_least(place, lowest); }

// The argument without quantifiers: u is unfinished, and each other parameter
// is a first process at some place.
//% cases

// If some process is unfinished, then some unfinished process can move.
/*@ requires apb_assumed && apb_accounted;
    requires 0 <= u < apb_size && apb_action(u) != APB_FINISH;
    ensures \exists integer i; apb_can_move(i); */
void apb_progress(int u) {
//% progress
}

// When all have finished, no message is left.
/*@ requires apb_assumed && 0 <= i < apb_size && 0 <= j < apb_size;
    requires apb_action(i) == APB_FINISH && apb_placed(i) && apb_counted(i, j, g);
    requires apb_action(j) == APB_FINISH && apb_placed(j) && apb_counted(j, i, g);
    ensures apb_unreceived(i, j, g) == 0; */
void apb_finally(int i, int j, int g) {}
