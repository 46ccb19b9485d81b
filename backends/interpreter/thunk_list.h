// Writes thunks, each once. One whose text from a plan or header is not what it claims to be is
// left out, so that the text cannot change the source around it.
#pragma once

#include "backends/interpreter/thunk.h"

#include <set>

namespace assay::interpreter {

class ThunkList {
public:
    explicit ThunkList(Language language);

    void addCall(const CallShape& call);
    void addType(const Type& type);
    void addConstant(const std::string& expression);
    void addField(const std::string& record, const std::string& field, bool isWritable);
    void addFieldAddress(const std::string& record, const std::string& field, int stars);
    void addCopy(const Type& type);
    void addDestructor(const Type& type);
    void addUpcasts(const Type& type);
    void addCatch(const std::string& exception);
    void addTrampoline(const Function& signature, int index);

    // A thunk's number is its index. The first does nothing.
    std::vector<Thunk> take() { return std::move(m_thunks); }

private:
    bool claim(const std::string& key);
    std::string bodyOf(const CallShape& call) const;
    std::string keeping(const std::string& text, const Type& type) const; // as the result

    Language m_language;
    std::vector<Thunk> m_thunks;
    std::set<std::string> m_keys;
};

} // namespace assay::interpreter
