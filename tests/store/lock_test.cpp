#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "store/fixture.h"

namespace {
int flock_error = 0;
}

/// This program calls it in place of the C library's.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int flock(int file, int operation) noexcept {
  if (flock_error == 0) return static_cast<int>(syscall(SYS_flock, file, operation));
  errno = flock_error;
  return -1;
}

namespace chaosmap {
namespace {

class StoreLocking : public test::StoreTest {
 protected:
  void TearDown() override { flock_error = 0; }
};

TEST_F(StoreLocking, AFileSystemWithoutLocksTakesAStore) {
  for (const int error : {ENOLCK, ENOSYS, EOPNOTSUPP, 524}) {
    flock_error = error;
    Store store = open_to_write();
    store.write({1, 1}, test::noise(header, {1, 1}));
    EXPECT_TRUE(test::holds_noise(store, {1, 1})) << error;
  }
  flock_error = EIO;
  EXPECT_THROW(open_to_write(), std::system_error);
}

}  // namespace
}  // namespace chaosmap
