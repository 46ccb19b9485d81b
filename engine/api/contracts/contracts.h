// Works out the contracts of a library's public functions, structs and callbacks. A body's evidence
// gives an inferred fact. Without it, names and types give a guess, which is recorded as one.
#pragma once

#include "engine/api/library.h"

namespace assay {

// `callbackFailures` are by signature.
void learnContracts(Library& library, const std::map<std::string, Failure>& callbackFailures);

// Records facts about one function, each with the source that its evidence earns.
class Learner {
public:
    Learner(const Library& library, ApiFunction& subject) : m_library(library), m_subject(subject)
    {
    }

    // `subject` has the record's fields for parameters.
    Learner(const Library& library, ApiFunction& subject, const Record& record)
        : m_library(library), m_subject(subject), m_record(&record)
    {
    }

    const Library& library() const { return m_library; }
    const Function& function() const { return m_subject.function; }
    const BodyEvidence* body() const { return m_library.bodyOf(function()); }
    const Record* record() const { return m_record; }
    const std::string& documentation() const { return m_subject.documentation; }

    // Whether the doc comment holds one of these lower-case phrases.
    bool isDocumentedAs(std::initializer_list<std::string_view> phrases) const;
    std::string documentationOf(const Parameter& parameter) const;

    // Null if the sources say nothing of it.
    const Usage* usageOf(const Parameter& parameter) const;
    bool shows(const Parameter& parameter, Use use) const;
    bool has(const Parameter& parameter, Property property) const
    {
        return function().contract.has(parameter.name, property);
    }

    // Whether it is known to be a buffer, or the size or end of one.
    bool isPaired(const Parameter& parameter) const;

    void infer(Claim claim) { learn(std::move(claim), FactSource::Inferred, m_subject.definedAt); }
    void read(Claim claim) { learn(std::move(claim), FactSource::Documented, declaration()); }
    void declare(Claim claim) { learn(std::move(claim), FactSource::Declared, declaration()); }
    void guess(Claim claim) { learn(std::move(claim), FactSource::Guessed, std::nullopt); }
    void conclude(Claim claim, bool fromBody) { fromBody ? infer(claim) : guess(claim); }

private:
    std::optional<SourceLocation> declaration() const
    {
        return m_record ? std::nullopt : std::optional(m_subject.declaredAt);
    }

    void learn(Claim claim, FactSource source, std::optional<SourceLocation> seenAt)
    {
        m_subject.function.contract.learn({std::move(claim), source, std::move(seenAt)});
    }

    const Library& m_library;
    ApiFunction& m_subject;
    const Record* m_record = nullptr;
};

// The steps, in the order that they depend on one another.
void learnRelease(Learner& learner);
void learnPairs(Learner& learner);
void learnTexts(Learner& learner);
void learnSizes(Learner& learner);
void learnFiles(Learner& learner);
void learnNulls(Learner& learner);
void learnFailure(Learner& learner);
void learnResult(Learner& learner);
void learnArguments(Learner& learner);
void learnChoices(Learner& learner);
void learnRanges(Learner& learner);
void learnCallbackUses(Learner& learner);
void learnExits(Learner& learner);

// What the library promises a callback of this signature.
void learnSignature(Learner& learner);

// For functions that said nothing of failure, the convention that their siblings keep.
void spreadFailureConventions(Library& library);

// A constructor that seems to free its parent has put the new object in the same variable.
bool reusesParameterForResult(const Learner& learner);

// What the steps share about buffers.
bool isByteBuffer(const Learner& learner, const Parameter& parameter);
bool isSetting(const Parameter& parameter); // a string such as an encoding's name
bool soundsLikeLength(const Function& function, const Parameter& parameter);

} // namespace assay
