#include "app/mcp/root.h"

#include "model/message/texts/tool_server.def"

#include <set>

namespace assay::mcp {

namespace fs = std::filesystem;

Root::Root(const Path& folder)
{
    std::error_code problem;
    m_folder = fs::canonical(folder, problem);
    if (problem || !fs::is_directory(m_folder, problem))
        throw Error(ErrorKind::BadInput, text::mcpRootNotFolder(folder));
}

Path Root::inside(const Path& given) const
{
    if (m_folder.empty())
        throw Refusal(text::mcpNoRoot());
    // Twice, because `missing/../link` comes out of the first as `link`, which it has not followed.
    std::error_code problem;
    Path real = fs::weakly_canonical(m_folder / given, problem);
    if (!problem)
        real = fs::weakly_canonical(real, problem);
    const bool isUnder = std::ranges::mismatch(m_folder, real).in1 == m_folder.end();
    if (problem || !isUnder || given.native().find('\0') != std::string::npos)
        throw Refusal(text::mcpOutsideRoot(given, m_folder));
    return absolutePath(real);
}

Path Root::whollyInside(const Path& given) const
{
    constexpr std::size_t mostEntries = 200'000;
    Path top = inside(given);
    std::set<Path> seen{top};
    std::size_t entries = 0;
    for (std::vector<Path> waiting{top}; !waiting.empty();) {
        const Path folder = std::move(waiting.back());
        waiting.pop_back();
        std::error_code notFolder;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder, notFolder)) {
            if (++entries > mostEntries)
                throw Refusal(text::mcpFolderTooLarge(given, mostEntries));
            std::error_code ignored;
            const Path real = entry.is_symlink(ignored) ? inside(entry.path()) : entry.path();
            if (entry.is_directory(ignored) && seen.insert(real).second)
                waiting.push_back(real);
        }
    }
    return top;
}

} // namespace assay::mcp
