// The extensions that are still to be tried, and which come next: those that may lead to the most
// code that nothing calls yet.
#pragma once

#include "engine/search/state.h"

#include <list>

namespace assay::search {

// A site, with runs in which its subject exists, and how the plan does in those as it stands.
struct Foothold {
    GraftId graft = 0;
    Site site;
    int depth = 0;
    std::vector<Run> runs;
    Tryout baseline;
};

struct Prospect {
    std::shared_ptr<const Foothold> foothold;
    Rivals<Extension> rivals;

    const std::string& topic() const { return rivals.front().topic; }
    bool setsField() const { return rivals.front().parts.calls().empty(); }
};

class Agenda {
public:
    explicit Agenda(const State& state);

    void add(Prospect prospect);

    // Takes them off the agenda. No two have one topic.
    std::vector<Prospect> next(std::size_t count);

    void noteKept(const Graft& graft);
    void noteFruitless(const std::string& topic);
    bool isUsed(const std::string& topic) const;
    bool hasUntriedTopic() const;

private:
    struct Topic {
        std::list<Prospect> waiting;
        bool used = false;
        int fruitless = 0;
    };

    double promise(const std::string& name, const Topic& topic) const;

    const State& m_state;
    ReachTally m_reach;
    std::map<std::string, Topic> m_topics;
};

} // namespace assay::search
