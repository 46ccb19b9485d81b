#include "backends/sqlite/claims.h"

#include "backends/process/descriptor.h"
#include "model/message/error.h"
#include "model/message/texts/files.def"

#include <cerrno>
#include <fcntl.h>
#include <system_error>

namespace assay::sqlite {
namespace {

struct HeldByte final : RunClaim {
    Descriptor file;
};

struct flock lockOn(std::int64_t byte)
{
    return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

} // namespace

std::unique_ptr<RunClaim> claimByte(const Path& file, std::int64_t byte)
{
    makeFolder(file.parent_path());
    auto held = std::make_unique<HeldByte>();
    held->file = Descriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    struct flock lock = lockOn(byte);
    if (held->file.isOpen() && fcntl(held->file.number(), F_OFD_SETLK, &lock) == 0)
        return held;
    if (errno == EAGAIN)
        return nullptr;
    throw Error(ErrorKind::CannotRun,
                text::fileUnwritable(file, std::generic_category().message(errno)));
}

bool isByteClaimed(const Path& file, std::int64_t byte)
{
    const Descriptor opened(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct flock lock = lockOn(byte);
    return opened.isOpen() && fcntl(opened.number(), F_OFD_GETLK, &lock) == 0 &&
           lock.l_type != F_UNLCK;
}

} // namespace assay::sqlite
