#include "backends/interpreter/code.h"

namespace assay::interpreter {

Word CodeWriter::addList(const std::vector<Word>& items)
{
    if (items.empty())
        return 0;
    const Word list = add(Word{items.size()});
    m_words.insert(m_words.end(), items.begin(), items.end());
    return list;
}

Word CodeWriter::addBytes(std::string_view bytes)
{
    const Word start = add(Word{bytes.size()});
    if (!bytes.empty())
        append(bytes.data(), bytes.size());
    return start;
}

Word CodeWriter::append(const void* bytes, std::size_t size)
{
    const Word start = m_words.size();
    m_words.resize(start + (size + sizeof(Word) - 1) / sizeof(Word));
    std::memcpy(&m_words[start], bytes, size);
    return start;
}

std::string_view CodeReader::take(std::size_t size)
{
    if (size > m_rest.size())
        throw CutShort();
    const std::string_view taken = m_rest.substr(0, size);
    m_rest.remove_prefix(size);
    return taken;
}

} // namespace assay::interpreter
