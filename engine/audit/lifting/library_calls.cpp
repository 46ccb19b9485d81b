// Calls into the library: by their contracts where there are any, and else by their names and by
// what the survey saw the harness do with their results.
#include "engine/api/vocabulary.h"
#include "engine/audit/lifting/walker.h"
#include "engine/static_gates/lifted_marks.h"
#include "model/message/texts/harness_lift.def"

namespace assay::lifting {

Held Walker::callLibrary(const Node& node, Route& route, std::vector<Held> arguments)
{
    const bool constructs = node.callForm == CallForm::Constructor;
    if (constructs && arguments.empty() && node.callee == parsed::Callee::Undeclared)
        return newBuffer(route, {}, node.text);
    // Such as `AS_WIDGET(object)`, which is taken for a cast.
    if (node.callee == parsed::Callee::Undeclared && isInCapitals(node.text) &&
        arguments.size() == 1 && m_world.madeBy(arguments[0]) >= 0 &&
        finalityOf(node.text) == Finality::None && !constructs &&
        !hasWord(node.text, "is has len length size count"))
        return arguments[0];

    Invocation call = begin(node, route, std::move(arguments), node.text);
    if (!call.declared)
        guess(node, text::guessedUndeclared(node.text));
    pass(call);
    guessBuffers(call);
    checkBuffers(call);
    for (const Held& argument : call.arguments)
        checkFields(route, node, argument);
    // No bytes at all, or a stream that is at the end of them, are no input.
    for (const claim::Length& pair : call.function->contract.all<claim::Length>()) {
        const Argument* length = call.call.argument(pair.length);
        const auto feeds = [&](const Held& each) {
            return m_world.taintOf(route, each) == Taint::Bytes;
        };
        if (length && length->value == Value(value::Number{"0"}) && call.declared &&
            call.call.argument(pair.buffer)->value == Value(value::Input{"input"}) &&
            std::ranges::count_if(call.arguments, feeds) == 1)
            call.taint = Taint::None;
    }
    const bool releases = releaseArguments(call);
    m_input.callsLibrary = true;
    if (call.taint == Taint::Bytes && !(releases && call.arguments.size() == 1))
        m_input.reachesLibrary = true;
    else if (!call.arguments.empty())
        call.call.markers.emplace_back(mark::withoutInput);

    const bool explainsFailure = std::ranges::any_of(node.parts, [&](const Node& part) {
        return part.form == Form::Address && isErrorType(typeOf(part.parts[0]).type);
    });
    const bool onlyAllocates =
        soundsNew(node.text) && !soundsLikeParsing(node.text) && !explainsFailure;
    const int status =
        m_world.addTerm({.value = value::ResultOf{call.step.id},
                         .isEnvironmental = call.taint == Taint::None || onlyAllocates});
    const Held result = resultOf(call, status);
    if (!releases)
        useArguments(call);
    for (std::size_t at = 0; at < call.arguments.size(); ++at)
        fillThrough(call, at, releases ? 0 : status);
    m_world.terms[status].siblings = call.made;
    m_world.terms[status].taken = call.taken;
    for (const int term : call.written)
        m_world.terms[term].siblings = call.made;
    for (const int made : call.made)
        m_world.terms[m_world.objects[made].term].siblings = call.made;
    // A constructor that never returns NULL gives a stand-in on failure, which has a status to ask.
    if (call.arguments.size() == 1 && m_world.madeBy(call.arguments[0]) >= 0 &&
        hasWord(node.text, "status"))
        m_world.terms[status].siblings = {call.arguments[0].object};
    record(call);
    for (const Held& argument : call.arguments) {
        if (argument.function)
            readCallback(argument, call);
    }
    if (!m_callbacksRead.empty())
        forgetGlobals(route);
    return result;
}

std::vector<std::size_t> Walker::releasedArguments(const Invocation& call, Finality& finality) const
{
    const std::string& symbol = call.function->symbol;
    const bool isMethod = call.node.callForm == CallForm::Method;
    std::vector<std::size_t> declared;
    std::vector<std::size_t> addressed;
    std::vector<std::size_t> others;
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const int object = objectPassed(call.route, call.arguments[at]);
        if (isFact(call.factOn(at, Property::Released)))
            declared.push_back(at);
        if (object < 0 ||
            (isMethod && at == 0 && (call.arguments.size() > 1 || call.node.parts[0].text != "->")))
            continue;
        const bool isHandleAddress = object != call.arguments[at].object &&
                                     m_world.objects[object].storage != Storage::Inline;
        (isHandleAddress ? addressed : others).push_back(at);
    }
    finality = declared.empty() ? finalityOf(symbol) : Finality::Destroys;
    if (finality == Finality::None && call.arguments.size() == 1 && hasWord(symbol, "detach"))
        finality = Finality::Perhaps;
    if (!declared.empty() || finality == Finality::None ||
        call.node.callForm == CallForm::Constructor ||
        (m_survey && m_survey->notReleasers.contains(symbol)))
        return declared;
    if (!addressed.empty() && (others.empty() || addressed[0] < others[0])) {
        if (hasWord(symbol, "clear"))
            finality = Finality::Destroys;
        return addressed;
    }
    if (others.empty())
        return {};
    const auto likeness = [&](std::size_t at) {
        const Object& object = m_world.objects[objectPassed(call.route, call.arguments[at])];
        return std::pair(
            sharedWords(symbol, object.origin + " " + object.type.name + " " + object.name), at);
    };
    const std::size_t best = *std::ranges::max_element(others, {}, likeness);
    const bool isPlain =
        call.arguments.size() == 1 || (endsWithItsVerb(symbol) && others.size() == 1 && best == 0 &&
                                       !hasWord(symbol, "del delete"));
    const bool isInline =
        m_world.objects[objectPassed(call.route, call.arguments[best])].storage == Storage::Inline;
    if (!isPlain || isMethod || (isInline && !hasWord(symbol, "destroy delete")))
        finality = Finality::Perhaps;
    return {best};
}

bool Walker::releaseArguments(Invocation& call)
{
    Finality finality = Finality::None;
    const std::vector<std::size_t> released = releasedArguments(call, finality);
    for (const std::size_t at : released) {
        const Held& argument = call.arguments[at];
        const int object = objectPassed(call.route, argument);
        if (object < 0)
            call.shown.push_back(call.parameter(at));
        if (object < 0 || m_world.isMissing(call.route, object))
            continue;
        // Releasing what a struct holds leaves it empty, so that doing so again is harmless.
        if (m_world.objects[object].storage == Storage::Inline &&
            call.route.statuses[object].life == Life::Released) {
            call.call.arguments[at].value = value::Out{};
            continue;
        }
        const Claim claim = claim::Has{call.parameter(at), Property::Released};
        if (!isFact(call.function->contract.find(claim)))
            guess(call.node, text::guessedFact(call.function->symbol, describe(claim)));
        call.function->contract.learn({claim, FactSource::Guessed});
        call.function->role = Role::Destroy;
        if (call.route.statuses[object].isTaken)
            call.shown.push_back(call.parameter(at));
        release(call, object, finality);
        // A destructor takes the address of a pointer in order to set that to NULL.
        if (object != argument.object && m_world.objects[object].storage != Storage::Inline)
            call.route.cells[{argument.object, argument.field}] = {
                .sort = Sort::Number, .cleared = finality > Finality::Perhaps ? object : -1};
    }
    // Whatever the struct holds may go with it.
    if (finality != Finality::None) {
        for (const Held& argument : call.arguments) {
            for (const auto& [cell, held] : cellsIn(call.route, argument.object, argument.field))
                keep(call.route, cell.second == argument.field ? Held() : held);
        }
    }
    return !released.empty() ||
           (finality == Finality::Destroys && call.node.callForm == CallForm::Free);
}

// Whether its contract says that the callee takes the object over. One that counts references
// takes one of its own instead, unless it says otherwise.
bool Walker::handOver(Invocation& call, std::size_t at, int object)
{
    const Fact* always = call.factOn(at, Property::TakenOver);
    const Fact* fact = always ? always : call.factOn(at, Property::TakenOnSuccess);
    const bool takes =
        fact && (!fact->isGuess() || hasWord(call.function->symbol, "new take steal") ||
                 !counterOf(m_world.objects[object].type));
    call.route.statuses[object].isTaken = takes;
    if (takes) {
        call.function->contract.learn(*fact);
        call.taken.push_back(object);
    }
    return takes;
}

// Only a const parameter, or a body that was read, shows that a callee leaves an object alone.
bool Walker::mayKeep(const Invocation& call, std::size_t at, const Object& object) const
{
    if (!call.declared || call.factOn(at, Property::Retained))
        return true;
    const Type& type = call.function->parameters[at].type;
    const bool wasRead = m_api.function(call.node.key)->definedAt.has_value();
    return !(type.isConst && type.indirection == 1) && !(wasRead && object.maker == Maker::Library);
}

void Walker::useArguments(Invocation& call)
{
    const std::string& symbol = call.function->symbol;
    const bool constructs = call.node.callForm == CallForm::Constructor;
    const bool creates = constructs || soundsNew(symbol) ||
                         (!call.made.empty() && m_world.objects[call.made[0]].isOwned);
    const bool hasFunction = std::ranges::any_of(call.arguments, [](const Held& each) {
        return each.function || (each.sort == Sort::Number && !each.text.empty() &&
                                 finalityOf(each.text) != Finality::None);
    });
    for (std::size_t at = 0; at < call.arguments.size(); ++at) {
        const Held& argument = call.arguments[at];
        // It may be what checks a size for the harness.
        if (argument.sort == Sort::Number && call.made.empty())
            m_world.blur(call.route, argument.amount.term);
        if (argument.sort == Sort::Pointer &&
            m_world.objects[argument.object].kind == ObjectKind::Buffer)
            call.route.statuses[argument.object].isExposed = true;
        m_input.namesFile =
            m_input.namesFile || (argument.sort == Sort::Text && argument.text.starts_with('/'));
        const int index = objectPassed(call.route, argument);
        if (index < 0)
            continue;
        const Object& object = m_world.objects[index];
        Status& status = call.route.statuses[index];
        const bool isUntested = object.isOwned && index == argument.object && !status.isInDoubt &&
                                !m_world.isPresent(call.route, index) &&
                                object.maker == Maker::Library;
        if (isUntested && object.oftenFails && isFact(call.factOn(at, Property::NonNull)))
            call.shown.push_back(call.parameter(at));
        else if (isUntested && !status.untestedUse && at == 0 &&
                 !call.factOn(at, Property::Nullable))
            status.untestedUse = Place{PlaceKind::Step, call.step.id, call.parameter(at)};
        status.isProven = status.isProven || (status.isInDoubt && !object.isError);
        status.isInDoubt = status.isInDoubt && object.isError;
        status.isExposed = status.isExposed || mayKeep(call, at, object);

        const bool isBytes = object.maker == Maker::Malloc && status.capacity &&
                             !object.type.name.starts_with("struct");
        const bool isFile = object.maker == Maker::Stream || object.maker == Maker::Descriptor;
        const bool isTaken = handOver(call, at, index);
        if (!isTaken && at > 0 && counterOf(object.type) &&
            sameBase(object.type, call.function->parameters[0].type)) {
            status.isShared = true;
            continue;
        }
        const bool mayBeTaken =
            isBytes
                ? speaksOf(symbol, Topic::Adopting) || hasFunction
                : (at > 0 && (soundsLikeAdopting(symbol) || creates)) || hasFunction ||
                      constructs || (isFile && (creates || speaksOf(symbol, Topic::Making))) ||
                      speaksOf(symbol, Topic::Adopting) || (object.maker == Maker::New && at > 0);
        if (!call.made.empty() && (soundsNew(symbol) || hasWord(symbol, "make")) &&
            !soundsLikeParsing(symbol) && !hasWord(symbol, "dup clone"))
            status.wrapper = call.made[0];
        const bool isWrapped = m_survey && m_survey->takers.contains(symbol);
        const bool counts = speaksOf(symbol, Topic::Referencing) && !hasWord(symbol, "lock");
        status.isShared =
            status.isShared || counts ||
            (mayBeTaken && m_survey && m_survey->releases.contains(object.origin) &&
             hasWord(m_survey->releases.at(object.origin).function, "unref decref release"));
        if (object.isOwned || !m_survey) {
            const bool isTemporary =
                at > 0 && (call.node.parts[at].form == Form::New ||
                           (object.name.empty() && object.maker != Maker::Library));
            if (isTaken || counts || isTemporary ||
                ((mayBeTaken || isWrapped) &&
                 !(m_survey && m_survey->notTakers.contains(symbol)))) {
                status.givenTo = symbol;
                if (m_survey)
                    guess(call.node, text::guessedTaken(symbol, m_lift.names[object.id]));
            }
        }
    }
}

} // namespace assay::lifting
