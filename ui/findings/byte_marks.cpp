#include "ui/findings/byte_marks.h"

#include "ui/findings/finding_words.h"
#include "ui/theme/wording.h"

#include <array>
#include <map>
#include <set>

namespace assay::ui {

Colour tintOf(Controlled what)
{
    constexpr std::array tints{Colour::Warning, Colour::Resource, Colour::Call,
                               Colour::Fail,    Colour::Input,    Colour::Warning};
    static_assert(tints.size() == wordsOf(Controlled()).size());
    return tints.at(static_cast<std::size_t>(what));
}

ByteMarks byteMarksOf(const ByteControl& control)
{
    std::set<std::int64_t> edges;
    for (const ControllingBytes& bytes : control.bytes)
        edges.insert({bytes.offset, bytes.offset + bytes.length});
    std::map<std::int64_t, std::set<Controlled>> fromEdge;
    for (const ControllingBytes& bytes : control.bytes) {
        for (auto edge = edges.find(bytes.offset); *edge < bytes.offset + bytes.length; ++edge)
            fromEdge[*edge].insert(bytes.what);
    }
    ByteMarks marks;
    for (const auto& [start, kinds] : fromEdge) {
        QStringList names;
        for (const Controlled what : kinds)
            names << translated(assay::nameOf(what));
        marks.ranges.push_back({FindingWords::tr("controls %1").arg(names.join(", ")).toStdString(),
                                static_cast<std::size_t>(start),
                                static_cast<std::size_t>(*edges.upper_bound(start) - start)});
        marks.tints.push_back(tintOf(*kinds.rbegin()));
    }
    return marks;
}

} // namespace assay::ui
