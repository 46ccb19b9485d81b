// A version of an input, described by the parts of the original that it keeps. However many
// versions are being tested, the input's bytes are in memory once.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

enum class CutKind { Remove, Zero };

struct Cut {
    CutKind kind = CutKind::Remove;
    std::size_t offset = 0;
    std::size_t length = 0;

    bool operator==(const Cut&) const = default;
};

class Splice {
public:
    // `original` must outlive it, and all that is made from it.
    Splice(std::string_view original, char zero);

    std::size_t size() const { return m_size; }
    Splice after(const Cut& cut) const;
    bool isChangedBy(const Cut& cut) const; // zeroing changes nothing that is zero already

    std::vector<std::string_view> pieces() const;
    std::string bytes() const;

private:
    struct Stretch {
        std::size_t source = 0; // its offset in the original, or `zeroes`
        std::size_t length = 0;
    };
    static constexpr std::size_t zeroes = std::string_view::npos;

    std::vector<Stretch> between(std::size_t first, std::size_t end) const;
    void append(const Stretch& stretch);

    std::string_view m_original;
    char m_zero;
    std::vector<Stretch> m_stretches;
    std::size_t m_size = 0;
};

} // namespace assay
