#include "model/api/contract.h"

#include "model/match.h"
#include "model/message/texts/api.def"

#include <fmt/format.h>

namespace assay {
namespace {

// Claims with the same question are rival answers: a result is owned or borrowed, not both.
std::string questionOf(const Claim& claim)
{
    return match(
        claim,
        [](const claim::Has& has) {
            Property asked = has.property;
            if (asked == Property::Nullable)
                asked = Property::NonNull;
            if (asked == Property::TakenOnSuccess)
                asked = Property::TakenOver;
            return std::string(wordFor(asked)) + " " + has.parameter;
        },
        [](const claim::Length& pair) { return "size " + pair.buffer; },
        [](const claim::Capacity& pair) { return "size " + pair.buffer; },
        [](const claim::Range& range) { return "range " + range.parameter; },
        [](const claim::ReturnsOwned&) { return std::string("owner"); },
        [](const claim::ReturnsBorrowed&) { return std::string("owner"); },
        [](const claim::FailsWith&) { return std::string("failure"); },
        [](const claim::Internal&) { return std::string("internal"); },
        [](const claim::MalformedPair&) { return std::string("malformed"); },
        [](const claim::End& pair) { return "size " + pair.buffer; },
        [](const claim::SizedBy& sized) { return "size " + sized.buffer; },
        [](const claim::Among& among) { return "values " + among.parameter; },
        [](const claim::CallsBack& calls) { return "use " + calls.parameter; },
        [](const claim::MayJump&) { return std::string("jump"); },
        [](const claim::NeedsState&) { return std::string("state"); },
        [](const claim::Offset& pair) { return "start " + pair.buffer; },
        [](const claim::Throws& thrown) { return "throws " + thrown.exception; });
}

Message describeProperty(const claim::Has& has)
{
    switch (has.property) {
    case Property::NulTerminated:
        return text::claimNulTerminated(has.parameter);
    case Property::NonNull:
        return text::claimNonNull(has.parameter);
    case Property::Nullable:
        return text::claimNullable(has.parameter);
    case Property::TakenOver:
        return text::claimTakenOver(has.parameter);
    case Property::Released:
        return text::claimReleased(has.parameter);
    case Property::Retained:
        return text::claimRetained(has.parameter);
    case Property::Filled:
        return text::claimFilled(has.parameter);
    case Property::FilePath:
        return text::claimFilePath(has.parameter);
    case Property::Format:
        return text::claimFormat(has.parameter);
    case Property::TakenOnSuccess:
        return text::claimTakenOnSuccess(has.parameter);
    case Property::Referenced:
        return text::claimReferenced(has.parameter);
    case Property::Descriptor:
        return text::claimDescriptor(has.parameter);
    case Property::Overwritten:
        return text::claimOverwritten(has.parameter);
    case Property::Output:
        return text::claimOutput(has.parameter);
    }
    return {};
}

Message describeCallback(const claim::CallsBack& calls)
{
    switch (calls.use) {
    case CallbackUse::Observe:
        return text::claimObserver(calls.parameter);
    case CallbackUse::Supply:
        return text::claimSupplier(calls.parameter);
    case CallbackUse::Allocate:
    case CallbackUse::Reallocate:
        return text::claimAllocator(calls.parameter);
    case CallbackUse::Release:
        return text::claimReleaser(calls.parameter);
    case CallbackUse::Escape:
        return text::claimEscape(calls.parameter);
    }
    return {};
}

Message describeChoices(const claim::Among& among)
{
    const std::string names = fmt::format("{}", fmt::join(among.constants, ", "));
    return among.areFlags ? text::claimFlags(among.parameter, names)
                          : text::claimAmong(among.parameter, names);
}

Message describeFailure(Failure failure)
{
    switch (failure) {
    case Failure::Null:
        return text::claimFailsNull();
    case Failure::Negative:
        return text::claimFailsNegative();
    case Failure::Zero:
        return text::claimFailsZero();
    case Failure::NonZero:
        return text::claimFailsNonZero();
    }
    return {};
}

Message describeSource(FactSource source)
{
    switch (source) {
    case FactSource::Guessed:
        return text::sourceGuessed();
    case FactSource::Stated:
        return text::sourceStated();
    case FactSource::Documented:
        return text::sourceDocumented();
    case FactSource::Tested:
        return text::sourceTested();
    case FactSource::Inferred:
        return text::sourceInferred();
    case FactSource::Measured:
        return text::sourceMeasured();
    case FactSource::Declared:
        return text::sourceDeclared();
    case FactSource::User:
        return text::sourceUser();
    }
    return {};
}

} // namespace

const Fact* Contract::find(const Claim& wanted) const
{
    const auto found = std::ranges::find(facts, wanted, &Fact::claim);
    return found == facts.end() ? nullptr : &*found;
}

const Fact* Contract::find(std::string_view parameter, Property property) const
{
    for (const Fact& fact : facts) {
        const auto* has = std::get_if<claim::Has>(&fact.claim);
        if (has && has->property == property && has->parameter == parameter)
            return &fact;
    }
    return nullptr;
}

bool Contract::has(std::string_view parameter, Property property) const
{
    return find(parameter, property) != nullptr;
}

std::optional<Failure> Contract::failure() const
{
    const Fact* fact = first<claim::FailsWith>();
    return fact ? std::optional(std::get<claim::FailsWith>(fact->claim).failure) : std::nullopt;
}

void Contract::learn(Fact fact)
{
    const auto rival = std::ranges::find(facts, questionOf(fact.claim),
                                         [](const Fact& known) { return questionOf(known.claim); });
    if (rival == facts.end())
        facts.push_back(std::move(fact));
    else if (fact.source >= rival->source)
        *rival = std::move(fact);
}

std::string subjectOf(const Claim& claim)
{
    return match(claim, [](const auto& each) -> std::string {
        if constexpr (requires { each.parameter; })
            return each.parameter;
        if constexpr (requires { each.buffer; })
            return each.buffer;
        return {};
    });
}

Message describe(const Claim& claim)
{
    return match(
        claim, [](const claim::Has& has) { return describeProperty(has); },
        [](const claim::Length& pair) { return text::claimLength(pair.length, pair.buffer); },
        [](const claim::Capacity& pair) { return text::claimCapacity(pair.capacity, pair.buffer); },
        [](const claim::Range& range) {
            return text::claimRange(range.parameter, range.min, range.max);
        },
        [](const claim::ReturnsOwned& owned) {
            return owned.releasedBy.empty() ? text::claimOwned()
                                            : text::claimOwnedReleasedBy(owned.releasedBy);
        },
        [](const claim::ReturnsBorrowed&) { return text::claimBorrowed(); },
        [](const claim::FailsWith& fails) { return describeFailure(fails.failure); },
        [](const claim::Internal&) { return text::claimInternal(); },
        [](const claim::MalformedPair& pair) { return text::claimMalformed(pair.names.size()); },
        [](const claim::End& pair) { return text::claimEnd(pair.end, pair.buffer); },
        [](const claim::SizedBy& sized) { return text::claimSizedBy(sized.buffer, sized.query); },
        [](const claim::Among& among) { return describeChoices(among); },
        [](const claim::CallsBack& calls) { return describeCallback(calls); },
        [](const claim::MayJump&) { return text::claimMayJump(); },
        [](const claim::NeedsState&) { return text::claimNeedsState(); },
        [](const claim::Offset& pair) { return text::claimOffset(pair.offset, pair.buffer); },
        [](const claim::Throws& thrown) { return text::claimThrows(thrown.exception); });
}

Message describeSource(const Fact& fact)
{
    if (!fact.seenAt)
        return describeSource(fact.source);
    const std::filesystem::path file = fact.seenAt->file;
    return text::sourceAt(describeSource(fact.source), file.filename(), fact.seenAt->line);
}

} // namespace assay
