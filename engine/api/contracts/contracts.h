// Works out each public function's contract and role. A body's evidence gives an inferred fact.
// Without it, names and types give a guess, which is recorded as one.
#pragma once

#include "engine/api/library.h"

namespace assay {

void learnContracts(Library& library);

// Records facts about one function, each with the source that its evidence earns.
class Learner {
public:
    Learner(const Library& library, ApiFunction& subject) : m_library(library), m_subject(subject)
    {
    }

    const Library& library() const { return m_library; }
    const Function& function() const { return m_subject.function; }
    const BodyEvidence* body() const { return m_library.bodyOf(function()); }

    // Whether the doc comment holds one of these lower-case phrases.
    bool isDocumentedAs(std::initializer_list<std::string_view> phrases) const;

    bool shows(const Parameter& parameter, Use use) const
    {
        return m_library.shows(function(), parameter, use);
    }

    void infer(Claim claim) { learn(std::move(claim), FactSource::Inferred, m_subject.definedAt); }
    void read(Claim claim)
    {
        learn(std::move(claim), FactSource::Documented, m_subject.declaredAt);
    }
    void declare(Claim claim)
    {
        learn(std::move(claim), FactSource::Declared, m_subject.declaredAt);
    }
    void guess(Claim claim) { learn(std::move(claim), FactSource::Guessed, std::nullopt); }
    void conclude(Claim claim, bool fromBody) { fromBody ? infer(claim) : guess(claim); }

private:
    void learn(Claim claim, FactSource source, std::optional<SourceLocation> seenAt)
    {
        m_subject.function.contract.learn({std::move(claim), source, std::move(seenAt)});
    }

    const Library& m_library;
    ApiFunction& m_subject;
};

// The steps, in the order that they depend on one another.
void learnRelease(Learner& learner);
void learnBuffers(Learner& learner);
void learnNulls(Learner& learner);
void learnOwnership(Learner& learner);
void learnFailure(Learner& learner);

} // namespace assay
