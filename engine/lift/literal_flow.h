// Which literals an expression may hold, through variables, tables, fields and helpers. The order
// of statements is ignored, and a helper's parameter holds what any caller passes.
#pragma once

#include "engine/lift/usage_index.h"

namespace assay::usage {

class LiteralFlow {
public:
    explicit LiteralFlow(const Index& index);

    // Texts, numbers and lists. It follows at most 12 steps.
    std::vector<const Node*> literalsOf(const Node& expression, const File& file) const;

private:
    struct Source {
        const Node* node;
        const File* file;
    };
    using Holder = std::pair<const File*, std::string>; // a variable, `.field` or `routine()`
    using Followed = std::set<Holder>;

    void record(const Node& node, const File& file, const std::string& routine);
    void store(const Node& target, const File& file, Source source);
    void follow(const Holder& holder, Followed& followed, int depth,
                std::vector<Source>& found) const;
    void collect(Source source, Followed& followed, int depth, std::vector<Source>& found) const;
    void collectInside(Source source, Followed& followed, int depth,
                       std::vector<Source>& found) const;

    const Index& m_index;
    std::map<Holder, std::vector<Source>> m_sources;
};

} // namespace assay::usage
