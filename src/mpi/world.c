#include "world.h"

#include <mpi.h>
#include <sched.h>

/* MPI counts in ints, so a longer message goes in pieces. */
#define PIECE_BYTES ((gsize)1 << 30)
#define TESTS_A_YIELD 16

static Deal deal;

/* MPI's own waits spin, which starves the other ranks if they share a processor. */
static void wait_for(MPI_Request *requests, gsize count) {
  for (gsize i = 0; i < count; i++)
    for (int is_done = FALSE, tests = 1; !is_done; tests = (tests + 1) % TESTS_A_YIELD) {
      MPI_Test(&requests[i], &is_done, MPI_STATUS_IGNORE);
      if (!tests) sched_yield();
    }
}

static void combine(Word *words, gsize count, Combination how) {
  for (gsize done = 0, piece; done < count; done += piece) {
    piece = MIN(count - done, PIECE_BYTES / sizeof(Word));
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, words + done, (int)piece, MPI_UINT64_T,
                   how == COMBINE_SUMS ? MPI_SUM : MPI_BOR, MPI_COMM_WORLD, &request);
    wait_for(&request, 1);
  }
}

static void trade(Word *words) {
  g_autofree Word *sent = g_memdup2(words, deal.count * sizeof(Word));
  MPI_Request request;
  MPI_Ialltoall(sent, 1, MPI_UINT64_T, words, 1, MPI_UINT64_T, MPI_COMM_WORLD, &request);
  wait_for(&request, 1);
}

static void start_parcels(GArray *requests, const Parcel *parcels, gsize count, gboolean sends) {
  for (const Parcel *parcel = parcels; parcel < parcels + count; parcel++)
    for (gsize done = 0; parcel->peer != deal.self && done < parcel->size; done += PIECE_BYTES) {
      char *piece = (char *)parcel->bytes + done;
      int size = (int)MIN(parcel->size - done, PIECE_BYTES), peer = (int)parcel->peer;
      MPI_Request request;
      if (sends)
        MPI_Isend(piece, size, MPI_BYTE, peer, 0, MPI_COMM_WORLD, &request);
      else
        MPI_Irecv(piece, size, MPI_BYTE, peer, 0, MPI_COMM_WORLD, &request);
      g_array_append_val(requests, request);
    }
}

static void swap(const Parcel *out, gsize out_count, const Parcel *in, gsize in_count) {
  g_autoptr(GArray) requests = g_array_new(FALSE, FALSE, sizeof(MPI_Request));
  start_parcels(requests, in, in_count, FALSE);
  start_parcels(requests, out, out_count, TRUE);
  for (const Parcel *sent = out; sent < out + out_count; sent++) {
    if (sent->peer != deal.self || !sent->size) continue;
    while (in->peer != deal.self || !in->size) in++;
    memcpy(in++->bytes, sent->bytes, sent->size);
  }
  wait_for((MPI_Request *)(void *)requests->data, requests->len);
}

void world_join(World *world, int *argc, char ***argv) {
  int provided, self, count, neighbours;
  MPI_Init_thread(argc, argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &self);
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  MPI_Comm machine;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &neighbours);
  MPI_Comm_free(&machine);
  deal = (Deal){self, count};
  *world = (World){{deal, combine, trade, swap, NULL}, neighbours};
}

void world_abort(int status) {
  MPI_Abort(MPI_COMM_WORLD, status);
}

void world_leave(World *world) {
  g_clear_error(&world->peers.failure);
  MPI_Finalize();
}
