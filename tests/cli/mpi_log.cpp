// Preloaded into a rank, it writes the length of each message that the rank sends to the file
// sent-by-RANK. MPI's profiling interface exists for this.

#include <mpi.h>

#include <fstream>
#include <string>

// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
int MPI_Isend(const void* bytes, int count, MPI_Datatype type, int to, int tag, MPI_Comm world,
              MPI_Request* request) {
  int rank = 0;
  PMPI_Comm_rank(world, &rank);
  static std::ofstream log("sent-by-" + std::to_string(rank));
  log << count << '\n' << std::flush;
  return PMPI_Isend(bytes, count, type, to, tag, world, request);
}
