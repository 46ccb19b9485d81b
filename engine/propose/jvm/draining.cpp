#include "engine/propose/jvm/draining.h"

#include "engine/ordering.h"
#include "engine/propose/jvm/java_words.h"
#include "model/api/java_types.h"

namespace assay {
namespace {

// A few bytes may expand without end, and that is no defect.
constexpr int mostReads = 16;
constexpr int mostEntries = 16;
constexpr int mostSteps = 256;

Condition resultIs(const JavaOutcome& outcome, Comparison comparison)
{
    return condition::Compare{value::ResultOf{outcome.step}, comparison, value::Number{"0"}};
}

JavaStyle styleOn(const JavaObject& object)
{
    return {.objects = {{0, object}}};
}

std::vector<const JavaCallable*> methodsOn(const JavaCatalogue& catalogue, const Type& type)
{
    constexpr std::array<std::size_t, 1> receiver{0};
    std::vector<const JavaCallable*> methods;
    for (const auto& [callable, parameter] : catalogue.usesOf(type)) {
        if (callable->isMethod() && parameter == 0 && !callable->reachesOut && !callable->input &&
            catalogue.canCall(*callable, receiver))
            methods.push_back(callable);
    }
    moveToFront(methods, [](const JavaCallable* method) { return !method->api->deprecated; });
    return methods;
}

bool isReadable(const Type& type)
{
    return offers(type, JdkCall::ReadBytes) || offers(type, JdkCall::ReadChars);
}

bool isIteration(const Type& type)
{
    return offers(type, JdkCall::HasNext) || offers(type, JdkCall::HasMoreElements) ||
           offers(type, JdkCall::Iterate);
}

// The ways in which an object's class lets it be read.
struct Outlets {
    const JavaCallable* next = nullptr;   // moves on to an entry, and gives null after the last
    const JavaCallable* read = nullptr;   // its own `int read(byte[])`
    const JavaCallable* list = nullptr;   // gives all its entries
    const JavaCallable* opener = nullptr; // gives a stream for one of those
};

Type elementOf(const JavaCatalogue& catalogue, const Type& iteration)
{
    const std::vector<std::string> arguments = javaTypeArguments(iteration);
    if (arguments.size() == 1 && isJdkClass(iteration.resolved))
        return catalogue.typeNamed(arguments.front());
    for (const JavaCallable* method : methodsOn(catalogue, iteration)) {
        const Function& function = method->function();
        const std::string_view name = lastNameOf(function.symbol);
        if (method->arity() == 0 && name == "iterator" && isJdkClass(function.returns.resolved))
            return elementOf(catalogue, function.returns);
        if (method->arity() == 0 && name == "next" && isJavaReference(function.returns))
            return function.returns;
    }
    return catalogue.typeNamed(javaObject);
}

void findListing(const JavaCatalogue& catalogue, const Type& type, Outlets& outlets)
{
    const std::vector<const JavaCallable*> methods = methodsOn(catalogue, type);
    for (const auto& [opener, parameter] : catalogue.usesOf(type)) {
        const Function& function = opener->function();
        if (!opener->isMethod() || parameter != 0 || opener->arity() != 1 ||
            !isReadable(function.returns) || opener->reachesOut ||
            (outlets.opener && outlets.opener->reach() >= opener->reach()))
            continue;
        for (const JavaCallable* list : methods) {
            const Type& listed = list->function().returns;
            if (list->arity() == 0 && isJdkClass(listed.resolved) && isIteration(listed) &&
                isJavaAssignable(elementOf(catalogue, listed), function.parameters[1].type)) {
                outlets.list = list;
                outlets.opener = opener;
                break;
            }
        }
    }
}

Outlets outletsOf(const JavaCatalogue& catalogue, const Type& type)
{
    Outlets outlets;
    for (const JavaCallable* method : methodsOn(catalogue, type)) {
        const Function& function = method->function();
        const std::string_view name = lastNameOf(function.symbol);
        const bool isNext = name.starts_with("next") || name.starts_with("getNext");
        if (!outlets.next && isNext && method->arity() == 0 &&
            javaShapeOf(function.returns) == JavaShape::Object)
            outlets.next = method;
        if (name == "read" && method->arity() == 1 && method->first<supply::Space>() &&
            function.returns.isInteger())
            outlets.read = method;
    }
    if (!isReadable(type) && !outlets.read)
        findListing(catalogue, type, outlets);
    return outlets;
}

void readToEnd(JavaDraft& draft, const JavaObject& stream, const JavaCallable* ownRead = nullptr)
{
    const JavaDraft::Mark start = draft.mark();
    const JdkCall read =
        offers(stream.type, JdkCall::ReadChars) ? JdkCall::ReadChars : JdkCall::ReadBytes;
    const JavaOutcome count =
        isReadable(stream.type) || ownRead == nullptr
            ? draft.call(read, {value::Resource{stream.id},
                                draft.space(jdkFunction(read).parameters.back().type)})
            : draft.call(*ownRead, styleOn(stream));
    draft.stopWhen("atEnd", resultIs(count, Comparison::LessOrEqual));
    draft.loop(start, "eachRead", mostReads);
}

// `visit` is given each element, inside the loop.
template <class Visit>
void iterate(JavaDraft& draft, JavaObject iteration, int mostTurns, Visit visit)
{
    const Type element = elementOf(draft.catalogue(), iteration.type);
    const bool isEnumeration = offers(iteration.type, JdkCall::HasMoreElements);
    if (!isEnumeration && !offers(iteration.type, JdkCall::HasNext))
        iteration = draft.call(JdkCall::Iterate, {value::Resource{iteration.id}})
                        .result.value_or(iteration);

    const JavaDraft::Mark start = draft.mark();
    const Value self = value::Resource{iteration.id};
    const JavaOutcome more =
        draft.call(isEnumeration ? JdkCall::HasMoreElements : JdkCall::HasNext, {self});
    draft.stopWhen("noMore", resultIs(more, Comparison::Equal));
    const bool isObject = javaShapeOf(element) == JavaShape::Object;
    const JavaOutcome next = draft.call(isEnumeration ? JdkCall::NextElement : JdkCall::Next,
                                        {self}, isObject ? std::optional(element) : std::nullopt);
    visit(next.result.value_or(iteration));
    draft.loop(start, "eachElement", mostTurns);
}

void readEachEntry(JavaDraft& draft, const JavaObject& archive, const Outlets& outlets)
{
    const JavaDraft::Mark start = draft.mark();
    if (const auto entry = draft.call(*outlets.next, styleOn(archive)).result)
        draft.stopWhen("noEntry", condition::NotCreated{entry->id});
    readToEnd(draft, archive, outlets.read);
    draft.loop(start, "eachEntry", mostEntries);
}

void openEachEntry(JavaDraft& draft, const JavaObject& archive, const Outlets& outlets)
{
    const auto entries = draft.call(*outlets.list, styleOn(archive)).result;
    iterate(draft, entries.value_or(archive), mostEntries, [&](const JavaObject& entry) {
        if (const auto content =
                draft.call(*outlets.opener, {.objects = {{0, archive}, {1, entry}}}).result)
            readToEnd(draft, *content);
    });
}

// A tree's node may be Iterable too, but has been read already.
bool isLazyIteration(const Type& type)
{
    return isIteration(type) &&
           (isJdkClass(type.resolved) || isAutoCloseable(type) || !offers(type, JdkCall::Iterate));
}

const JavaCallable* moreTestOf(const JavaCatalogue& catalogue, const Type& type)
{
    for (const JavaCallable* method : methodsOn(catalogue, type)) {
        const std::string_view name = lastNameOf(method->function().symbol);
        if (method->arity() == 0 && method->function().returns.base == BaseType::Bool &&
            (name.starts_with("hasNext") || name.starts_with("hasMore")))
            return method;
    }
    return nullptr;
}

} // namespace

bool isDrainable(const JavaCatalogue& catalogue, const Type& type)
{
    if (isReadable(type) || isLazyIteration(type))
        return true;
    const Outlets outlets = outletsOf(catalogue, type);
    return outlets.opener != nullptr || (outlets.next != nullptr && outlets.read != nullptr);
}

void drain(JavaDraft& draft, const JavaObject& object)
{
    const Outlets outlets = outletsOf(draft.catalogue(), object.type);
    if (outlets.next && (isReadable(object.type) || outlets.read))
        readEachEntry(draft, object, outlets);
    else if (isReadable(object.type))
        readToEnd(draft, object);
    else if (outlets.opener)
        openEachEntry(draft, object, outlets);
    else if (isLazyIteration(object.type))
        iterate(draft, object, mostSteps, [](const JavaObject&) {});
}

std::vector<const JavaCallable*> workersOf(const JavaCatalogue& catalogue, const Type& type)
{
    std::vector<const JavaCallable*> workers = methodsOn(catalogue, type);
    std::erase_if(workers, [](const JavaCallable* method) {
        const Function& function = method->function();
        const std::string_view name = lastNameOf(function.symbol);
        const bool builds = says(name, JavaWord::Building) && wordsOfName(name).size() == 1;
        const bool steps = says(name, JavaWord::Stepping) || says(name, JavaWord::Parsing);
        return function.role == Role::Query || says(name, JavaWord::Setting) || !(builds || steps);
    });
    sortStably(workers, [](const JavaCallable* worker) {
        return -worker->reach() / static_cast<int>(1 + worker->arity());
    });
    return workers;
}

void work(JavaDraft& draft, const JavaObject& object, const JavaCallable& worker)
{
    const Function& function = worker.function();
    if (!says(function, JavaWord::Stepping) || says(function, JavaWord::Parsing)) {
        if (const auto result = draft.call(worker, styleOn(object)).result)
            drain(draft, *result);
        return;
    }
    const JavaDraft::Mark start = draft.mark();
    if (const JavaCallable* test = moreTestOf(draft.catalogue(), object.type))
        draft.stopWhen("noMore", resultIs(draft.call(*test, styleOn(object)), Comparison::Equal));
    const JavaOutcome step = draft.call(worker, styleOn(object));
    if (step.result && !function.contract.first<claim::ReturnsOwned>())
        draft.stopWhen("atEnd", condition::NotCreated{step.result->id});
    else if (function.returns.isInteger() && function.returns.base != BaseType::Enum)
        draft.stopWhen("atEnd",
                       resultIs(step, function.returns.base == BaseType::Bool ? Comparison::Equal
                                                                              : Comparison::Less));
    draft.loop(start, "eachStep", mostSteps);
}

} // namespace assay
