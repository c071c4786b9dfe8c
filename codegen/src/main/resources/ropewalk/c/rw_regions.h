/* What the loop regions of an imperative program ask of their rank. Rank 0 runs the program and starts each region, and
   the others wait for that. Scalars travel in numbered slots, which are array 0. This includes no other header. */
#ifndef RW_REGIONS_H
#define RW_REGIONS_H

int rw_region_rank(void);
int rw_region_ranks(void);

/* Makes room for the scalars of a region. */
void rw_region_reserve(int count);
void rw_region_set_whole(int slot, long long value);
void rw_region_set_real(int slot, double value);
long long rw_region_whole(int slot);
double rw_region_real(int slot);

/* Rank 0 tells the others to run a region, and gives them the slots. The first few hold its parameters. */
void rw_region_start(int region, int parameters);
void rw_region_dismiss(void);
/* The next region that rank 0 starts, or a negative number when there are no more. */
int rw_region_await(void);
/* Gives an array its number. Its element at offset 0 is at `start` in the buffer. */
void rw_region_bind(int array, const void *buffer, long long start, int bytes);
/* Ends a region, of which this rank has run so many instances. */
void rw_region_finish(long long instances);

/* How many of so many ranks lie along the first of so many axes of the squarest grid. */
int rw_region_side(int ranks, int dimensions);
/* Deals the virtual processors of one axis of a template to its places, whose ranks are `stride` apart: in blocks of
   `cycle`, round and round, or if that is 0 in one block each, balanced for work that grows as a power of the position. */
void rw_region_deal(int axis, long long low, long long high, int cycle, int growth, int places, int stride);
/* The round in which a virtual processor is dealt, and the ends of a rank's block in a round. */
long long rw_region_round(int axis, long long processor);
long long rw_region_first(int axis, int rank, long long round);
long long rw_region_last(int axis, int rank, long long round);

/* An exchange has 2 (ranks - 1) turns, counted from 1. A rank sends in the first half, so none waits too early. */
int rw_region_sender(int turn);
int rw_region_receiver(int turn);
/* Puts consecutive elements into the next message. Both of its ends add the same ones, in any order, even twice. */
void rw_region_add(int array, long long offset, long long count);
/* Sends or receives what has been added, unless that is nothing. The cause is for the statistics. */
void rw_region_move(int sender, int receiver, int cause);
/* Waits until the messages have left. */
void rw_region_flush(void);

#endif
