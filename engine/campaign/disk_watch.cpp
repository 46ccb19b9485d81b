#include "engine/campaign/disk_watch.h"

#include "model/message/texts/campaign.def"

namespace assay {
namespace {

constexpr std::size_t leastFree = 16 * mebibyte;
constexpr std::size_t reserved = 2 * mebibyte;

} // namespace

DiskWatch::DiskWatch(Path folder) : m_folder(std::move(folder))
{
    check();
    writeFile(m_reserve.emplace(m_folder / "cache") / "reserve", std::string(reserved, 'r'));
}

bool DiskWatch::isNearlyFull() const
{
    std::error_code unknown;
    return std::filesystem::space(m_folder, unknown).available < leastFree;
}

bool DiskWatch::isFull() const
{
    try {
        writeFile(ScratchFolder(m_folder / "cache") / "probe", std::string(reserved, 'p'));
        return isNearlyFull();
    } catch (const Error&) {
        return true;
    }
}

void DiskWatch::check() const
{
    if (isNearlyFull())
        throw failure();
}

Error DiskWatch::failure() const
{
    return {ErrorKind::CannotRun, text::campaignDiskFull(m_folder, leastFree / mebibyte)};
}

} // namespace assay
