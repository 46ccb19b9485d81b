// The files that were read, with the means to tell what a name in them stands for.
#pragma once

#include "engine/api/library.h"
#include "engine/lift/usage_reader.h"

namespace assay::usage {

struct RoutineInFile {
    const File* file = nullptr;
    const Routine* routine = nullptr;
};

// A call of the API, with the position among the node's parts of each parameter's argument.
struct ApiCall {
    const Function* function = nullptr;
    std::vector<std::size_t> positions;
};

class Index {
public:
    // Both must outlive it. Definitions of the API's own functions are left out.
    Index(const Library& library, const std::vector<File>& files);

    const Library& library() const { return m_library; }
    const std::vector<File>& files() const { return m_files; }
    const std::vector<RoutineInFile>& routines() const { return m_routines; }

    // The function that it calls, and then the API's macro that it was written with, if any.
    std::vector<ApiCall> apiCallsOf(const Node& call) const;

    // The file's own, or else another file's. Null if there is none.
    const RoutineInFile* helperFor(const Node& call, const File& caller) const;

    // The first assignment to a global of what the API returns. Null if there is none.
    const Node* setUpOf(const Node& variable, const File& file) const;

    // By the API's name for it, if it was written with that.
    Value valueOfNumber(const Node& number) const;

private:
    void addRoutinesOf(const File& file);
    const Function* functionFor(const Node& call) const;

    const Library& m_library;
    const std::vector<File>& m_files;
    std::vector<RoutineInFile> m_routines;
    std::multimap<std::string, std::size_t> m_routineNamed;
    std::multimap<std::string, const Function*> m_functions; // by symbol and by link name
    std::map<std::string, std::int64_t> m_constants;
    std::map<std::pair<const File*, std::string>, const Node*> m_setUps;
};

// The node and all inside it, a parent first.
void forEachNode(const Node& node, const std::function<void(const Node&)>& visit);

// Whether its contract pairs the buffer with a length or an end.
bool isMeasured(const Contract& contract, std::string_view buffer);

} // namespace assay::usage
