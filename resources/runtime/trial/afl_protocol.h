/* How the library inside afl-fuzz asks a copy of the target to run the user's
 * mutator or fix-up, which may so use the harness and the library. A question
 * or an answer is this header and then the bytes. */
#include <errno.h>
#include <sys/socket.h>

enum { largest_input = 1 << 20 }; /* AFL++'s own limit */
enum errand { errand_mutate, errand_fix_up };

struct header {
  uint32_t errand;
  uint32_t size;
  uint32_t most;
  uint32_t seed;
};

static inline int transfer(int socket, void *bytes, size_t size, int sends) {
  for (size_t done = 0; done < size;) {
    char *rest = (char *)bytes + done;
    const ssize_t step = sends ? send(socket, rest, size - done, MSG_NOSIGNAL)
                               : read(socket, rest, size - done);
    if (step > 0)
      done += (size_t)step;
    else if (step == 0 || errno != EINTR)
      return 0;
  }
  return 1;
}

static inline int send_packet(int socket, struct header *header, void *bytes) {
  return transfer(socket, header, sizeof *header, 1) &&
         transfer(socket, bytes, header->size, 1);
}

static inline int read_packet(int socket, struct header *header, void *bytes) {
  return transfer(socket, header, sizeof *header, 0) &&
         header->size <= largest_input &&
         transfer(socket, bytes, header->size, 0);
}
