// Writes and reads the arrays of words that the runtime takes and gives.
#pragma once

#include "resources/runtime/interpreter/code.h"

#include <cstring>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace assay::interpreter {

using Word = std::uint64_t;
using Shape = code_shape;

class CodeWriter {
public:
    // Leaves room at word 1 for the node that the runtime starts from.
    explicit CodeWriter(std::size_t rootBytes) : m_words(1 + rootBytes / sizeof(Word)) {}

    template <class Node>
    Word add(const Node& node)
    {
        return append(&node, sizeof(node));
    }

    Word addList(const std::vector<Word>& items);
    Word addBytes(std::string_view bytes);

    template <class Node>
    std::string withRoot(const Node& root)
    {
        std::memcpy(&m_words[1], &root, sizeof(root));
        return {reinterpret_cast<const char*>(m_words.data()), m_words.size() * sizeof(Word)};
    }

private:
    Word append(const void* bytes, std::size_t size);

    std::vector<Word> m_words;
};

// The library may have scribbled on what the runtime wrote, so nothing in it is trusted.
class CodeReader {
public:
    struct CutShort : std::exception {};

    explicit CodeReader(std::string_view bytes) : m_rest(bytes) {}

    template <class Node>
    Node next()
    {
        Node node{};
        std::memcpy(&node, take(sizeof(node)).data(), sizeof(node));
        return node;
    }

private:
    std::string_view take(std::size_t size);

    std::string_view m_rest;
};

} // namespace assay::interpreter
